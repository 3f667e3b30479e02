// The shape of what we know about a host other than Claude Code. Each host's facts are in the file of its name.

export type HostId = 'codex' | 'gemini' | 'copilot' | 'cursor';

export type ValueType = 'string' | 'number' | 'boolean' | 'nothing' | 'strings' | 'list' | 'map';

/** What a field must be, if it is there. */
export interface FieldDemand {
  readonly required?: true;
  readonly types?: readonly ValueType[];
  readonly notEmpty?: true;
  /** In UTF-16 code units. */
  readonly longest?: number;
  readonly pattern?: { readonly regex: RegExp; readonly words: string };
}

export type FieldDemands = Readonly<Record<string, FieldDemand>>;

export interface SkillFormat {
  readonly encodings: readonly ('UTF-8' | 'UTF-16' | 'Windows-1252')[];
  readonly takesBom: boolean;
  /** Matches the start of a file that has front matter. Its first group is the lines between the fences. */
  readonly fences: RegExp;
  /** What it does with invalid YAML: gives up, quotes some values and tries again, or looks for each field's line. */
  readonly onBadYaml: 'drop' | 'quote' | 'scan';
  /** The keys that may not be written twice. */
  readonly uniqueKeys: 'all' | readonly string[];
  readonly fields: FieldDemands;
}

export type Feature = 'inline-commands' | 'variables' | 'arguments' | 'disable-model-invocation';

export interface OtherHost {
  readonly id: HostId;
  readonly name: string;
  /** The version that test/e2e/other-hosts.test.ts holds these facts against. With none, they are from its docs. */
  readonly version?: string;
  /** From a plugin's folder, first choice first. Some hosts fall back on Claude Code's. */
  readonly manifests: readonly string[];
  /** From the root, first choice first. */
  readonly marketplaces: readonly string[];
  /** Whether it refuses a manifest that is not plain JSON with these fields. */
  readonly enforcesManifest: boolean;
  readonly manifestFields: FieldDemands;
  /** Whether a marketplace entry installs only from a folder with a manifest of the entry's name. */
  readonly needsEntryName?: true;
  /** The manifest's fields that hold paths. A dot leads into an object. `skills` replaces the folder `skills/`. */
  readonly pathFields: readonly string[];
  /** It passes over a path that does not match. */
  readonly pathForm?: { readonly regex: RegExp; readonly words: string };
  /** Absent when we do not know which skills it drops. */
  readonly skills?: {
    /** How many folders down it looks for SKILL.md. */
    readonly depth: number;
    /** Whether it goes on looking inside a skill's folder. */
    readonly nests: boolean;
    readonly followsLinks: boolean;
    readonly format: SkillFormat;
    /** What Claude Code does with a skill, and this host does not. */
    readonly lacks: readonly Feature[];
    /** A file in the skill's folder, with the setting that stands in for `disable-model-invocation`. */
    readonly manualOnly?: { readonly file: string; readonly setting: readonly [string, string] };
  };
}

/** Several programs keep a manifest here, so it does not say which hosts are in use. */
export const SHARED_MANIFEST = 'plugin.json';
