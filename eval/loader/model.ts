import type { Config } from '../core/config.ts';
import type { Skipped, Unchecked } from '../core/lint-report.ts';
import type { Data, SyntaxProblem } from '../source/data.ts';
import type { Entry } from '../source/file-tree.ts';
import type { FrontMatter } from '../source/front-matter.ts';
import type { Parsed } from '../source/parsed.ts';
import type { SourceFile, Unreadable } from '../source/source-file.ts';
import type { CalibrationSet } from './calibration.ts';
import type { HostView } from './other-hosts/model.ts';
import type { PackageInstall } from './packages.ts';
import type { Programs, ScriptCall } from './programs/model.ts';

// What the host would load from a root. Paths are relative to the root, with forward slashes; the root is ''.
// Values are as the author wrote them, so a rule may not assume their types.

export interface Project {
  readonly config: Config;
  readonly configData?: Data;
  readonly plugins: readonly Plugin[];
  /** The root's own. */
  readonly marketplace?: Marketplace;
  /** The root's own, then those in its subfolders. */
  readonly marketplaces: readonly Marketplace[];
  /** A marketplace at the top of a root that has none where the host looks. */
  readonly misplacedMarketplace?: string;
  /** Each file that was left out on purpose, wholly or in part. */
  readonly unchecked: readonly Unchecked[];
  /** The name of the root's folder. */
  readonly rootName: string;
  readonly readmes: readonly Readme[];
  /** Translated READMEs, install pages and install scripts. */
  readonly installGuides: readonly SourceFile[];
  /** One for each other host in use. */
  readonly otherHosts: readonly HostView[];
  readonly json: readonly JsonFile[];
  /** The other JSON files that plugins bundle. They parse, and their values are too large to keep. */
  readonly validData: readonly string[];
  readonly calibration?: CalibrationSet;
  /** The rubrics that an override may name, ours included. Listed only when config has an override. */
  readonly rubricNames: readonly string[];
  /** Every file that was read, by path. */
  readonly sources: ReadonlyMap<string, SourceFile>;
  readonly unreadable: readonly Unreadable[];
  /** Whether a file or folder exists only in this work tree, since git ignores it and does not track it. */
  readonly isGitIgnored: (path: string) => boolean;
  /** Whether a path lies in a submodule that was not checked out. */
  readonly isUnfetched: (path: string) => boolean;
  /** The links through which something was looked up, with the paths that they name. */
  readonly links: () => ReadonlyMap<string, string>;
  /** Files that were read, but not checked in full. The file `.` stands for the root, and concerns every scope. */
  readonly skipped: readonly Skipped[];
}

/** A plugin's declared parts, before the programs that they run are followed. */
export interface PluginParts {
  /** `project` is a `.claude/` folder; `skills` is one skill or a bare folder of them. */
  readonly kind: 'plugin' | 'project' | 'skills';
  /** The prefix of its components' names. The folder's name when nothing declares one. */
  readonly name: string;
  /** For a project, the folder that holds `.claude/`. */
  readonly folder: string;
  /** plugin.json, when it is there and parses. */
  readonly manifest?: Data;
  /** Its entry in a marketplace. */
  readonly entry?: Data;
  readonly declaredPaths: readonly DeclaredPath[];
  readonly documents: readonly Document[];
  /** The names that its workflow scripts answer to as slash commands. */
  readonly workflows: readonly string[];
  readonly hookSets: readonly HookSet[];
  readonly hooks: readonly Hook[];
  /** One value a server; its `key` is the server's name. */
  readonly mcpServers: readonly Data[];
  /** Those that never start, since a later one has the same name. */
  readonly replacedServers?: readonly Data[];
  readonly lspServers: readonly Data[];
  /** Each should be a list of monitors. */
  readonly monitorLists: readonly Data[];
  /** A plugin's settings.json and manifest `settings`, or a project's two settings files. */
  readonly settings: readonly Data[];
  readonly unloaded: readonly UnloadedFile[];
}

/** With what its skills, commands and agents tell the model. */
export interface InstructedPlugin extends PluginParts {
  readonly pages: readonly Page[];
  readonly documented: readonly DocumentedCommand[];
}

/** A Markdown file that the model reads for a document: its own file, or one that it is sent on to. */
export interface Page {
  readonly document: Document;
  readonly file: SourceFile;
  readonly bodyStart: number;
}

export interface DocumentedCommand extends Page, ScriptCall {}

/** What an install makes of the plugin's files. */
export interface InstallFacts {
  readonly packages?: PackageInstall;
  readonly packageJson?: Data;
  readonly hasNodeModules?: boolean;
  readonly lfsFiles: readonly string[];
}

export interface Plugin extends InstructedPlugin, InstallFacts {
  readonly programs: Programs;
  readonly references: readonly Reference[];
  readonly deadAnchors: readonly DeadAnchor[];
}

export type DocumentKind = 'skill' | 'command' | 'agent' | 'outputStyle' | 'rule';

export interface Document {
  readonly kind: DocumentKind;
  /** As the host names it, without the plugin's prefix: a skill's folder, or `sub:name` in a subfolder. */
  readonly name: string;
  /** The folder that holds the file. */
  readonly folder: string;
  readonly file: SourceFile;
  readonly frontMatter: FrontMatter;
  /** `frontMatter.fields`. */
  readonly fields: Data;
}

/** Something written in the body of a Markdown file. */
export interface Passage {
  readonly file: SourceFile;
  readonly bodyStart: number;
  readonly offset: number;
  readonly written: string;
}

/** A path in Markdown that does not lead where it should. */
export interface DeadPath extends Passage {
  /** What it was taken to mean. For an `installed` reference, the plugin's own file of that name. */
  readonly path: string;
  readonly target: Entry;
  /** The names in the folder where it should be. */
  readonly neighbours: readonly string[];
  /** The end of the path, when the file is in a folder of nearly the same name. */
  readonly nearFolder?: { readonly wrong: string; readonly right: string };
}

/** A path in a document, or in a page that it links to, that does not lead to a file of the plugin. */
export interface Reference extends DeadPath {
  readonly document: Document;
  /**
   * `variable` starts with the plugin's or skill's folder, and `grant` is the same in `allowed-tools`. `installed`
   * starts with `.claude/` or a home folder. `checkout` is a script of the plugin, run by its path from the plugin's
   * folder or from the root. `attached` follows an `@`, and is a file of the plugin. `mention` is any other.
   */
  readonly form: 'link' | 'variable' | 'grant' | 'installed' | 'checkout' | 'attached' | 'mention';
  /** Whether the first folder of the path is there. */
  readonly anchored: boolean;
  /** The root has a file at this path, or a skill that the text does not name has. */
  readonly foundElsewhere: boolean;
}

/** The `#…` of a link, for which the page has no heading. */
export interface DeadAnchor extends Passage {
  /** Decoded, in lower case and without the `#`. */
  readonly name: string;
  readonly page: SourceFile;
}

export interface Readme {
  readonly file: SourceFile;
  readonly folder: string;
  /** Whether the repository has a marketplace file, sound or not. It may lie above the root. */
  readonly inMarketplace: boolean;
  readonly deadLinks: readonly DeadPath[];
  readonly deadAnchors: readonly DeadAnchor[];
}

/** A path in a manifest or marketplace entry. */
export interface DeclaredPath {
  /** The manifest field, such as `agents`. */
  readonly field: string;
  readonly data: Data;
  readonly written: string;
  readonly path: string;
  readonly target: Entry;
}

/** One map of events to matcher groups. */
export interface HookSet {
  /** The whole file, for hooks that have a file of their own. */
  readonly file?: Data;
  readonly events: Data;
  /** The skill, command or project agent whose front matter holds it. */
  readonly document?: Document;
}

/** One handler. */
export interface Hook {
  readonly event: string;
  /** The object that holds `matcher` and `hooks`. */
  readonly group: Data;
  readonly handler: Data;
  readonly document?: Document;
}

/** A file that looks like a component, where the host will not find it. */
export interface UnloadedFile {
  readonly path: string;
  /** It is loaded all the same, though not as what its author meant. */
  readonly isChecked?: true;
  readonly reason:
    /** `mayBeDeliberate` when the right place has a file too, or the author seems to have left it out on purpose. */
    | { readonly kind: 'misplaced'; readonly expected: string; readonly mayBeDeliberate?: boolean }
    /** In a default folder that this manifest field replaces. */
    | { readonly kind: 'replaced'; readonly field: Data; readonly mayBeDeliberate: boolean }
    /** A skill.md among commands. `isCertain` when it is at their top, where it cannot be a skill with its own pages. */
    | { readonly kind: 'hides-commands'; readonly hidden: readonly string[]; readonly isCertain: boolean }
    | { readonly kind: 'claude-md'; readonly text: string }
    | { readonly kind: 'no-skill-file' };
}

export interface Marketplace {
  /** The folder that holds `.claude-plugin/`. */
  readonly folder: string;
  readonly data: Data;
  /** Each source that is a path, with the entry that holds it. */
  readonly sources: readonly (DeclaredPath & { readonly entry: Data })[];
  /** The sources that are missing from `folder`, and are there when read from the root. */
  readonly sourcesAtRoot: readonly DeclaredPath[];
}

export interface JsonFile {
  /** `host` files are read by Claude Code, `schema` files are `*.schema.json`, and `data` is any other. */
  readonly role: 'host' | 'schema' | 'data';
  readonly file: SourceFile;
  readonly parsed: Parsed | SyntaxProblem;
}
