import type { Location } from '../../core/lint-report.ts';
import type { OtherHost } from '../../core/other-hosts/host.ts';
import type { Data } from '../../source/data.ts';
import type { Entry } from '../../source/file-tree.ts';
import type { FrontMatter } from '../../source/front-matter.ts';
import type { SourceFile } from '../../source/source-file.ts';

/** The root as one other host sees it. */
export interface HostView {
  readonly host: OtherHost;
  readonly marketplace?: Data;
  /** The sources of its marketplace that are folders of the root. */
  readonly sources: readonly (HostPath & { readonly entry: Data })[];
  readonly plugins: readonly ShippedPlugin[];
  readonly skills: readonly ShippedSkill[];
}

export interface ShippedPlugin {
  readonly folder: string;
  /** Whether the folder has any manifest that the host reads, sound or not. */
  readonly hasManifest: boolean;
  /** The one that it reads, which may be Claude Code's. */
  readonly manifest?: Data;
  /** False for Claude Code's manifest, which the other rules check. */
  readonly isOwn: boolean;
  readonly entry?: Data;
  readonly paths: readonly HostPath[];
}

export interface HostPath {
  readonly field: string;
  readonly data: Data;
  readonly path: string;
  readonly target: Entry;
  /** The host passes over a path of this form. */
  readonly isIgnored: boolean;
}

export interface ShippedSkill {
  readonly file: SourceFile;
  /** As Claude Code reads it. */
  readonly frontMatter: FrontMatter;
  /** None when the host loads the skill. */
  readonly refusals: readonly Refusal[];
  /** The host's own setting keeps the model from choosing the skill. */
  readonly isManualOnly: boolean;
}

/** Why a host turns down a skill or a manifest. */
export interface Refusal {
  readonly at: Location;
  /** The same words wherever the habit is the same. */
  readonly cause: string;
  readonly help: string;
}
