// What the probe saw when it ran one plugin. Any text in it that the plugin printed is already bounded and redacted.
import type { Location } from '../../../core/lint-report.ts';
import type { ContextCost, SkipKind } from '../../../core/probe-report.ts';
import type { Hook, Plugin } from '../../../loader/model.ts';
import type { Effect } from '../../../core/host/hook-effect.ts';
import { ROOT_NAME, type Observation } from '../../../runtime/observation.ts';
import type { Data } from '../../../source/data.ts';
import { locate, topOf } from '../../../source/location.ts';
import type { StageRule } from '../../rule.ts';

export interface Skip {
  readonly kind: SkipKind;
  readonly reason: string;
}

export interface Failure {
  /** A `crash` never reached its own logic, or threw. An `error` ended by its own choice. A `hang` never ended. */
  readonly kind: 'crash' | 'error' | 'hang' | 'late';
  /** Completes "the hook …" or "the server …". */
  readonly what: string;
  /** Neither our input nor this machine can be the cause. */
  readonly isCertain: boolean;
}

/** One hook or server, run. */
export interface Trial {
  /** The handler or the server's entry. */
  readonly data: Data;
  readonly failure?: Failure;
  /** What stopped it from running, or from running in full. */
  readonly skip?: Skip;
  /** Of its slowest run. */
  readonly milliseconds: number;
  /** How it failed under a path with a space. The rest of the trial is then that of a path with none. */
  readonly failureOnSpace?: Failure;
  readonly runs: readonly Observation[];
}

export interface HookTrial extends Trial {
  readonly hook: Hook;
  /** What the host would make of each run. `subject` is what a matcher sees; `occasion` is as `PreToolUse for Bash`. */
  readonly answers: readonly { readonly occasion: string; readonly subject: unknown; readonly effect: Effect }[];
  /** It blocked again and again, though `stop_hook_active` was set. */
  readonly repeats?: boolean;
}

export interface ServerTrial extends Trial {
  /** Absent when it did not come to list them. */
  readonly tools?: readonly string[];
  /** The size of their definitions and of its instructions. */
  readonly characters: number;
  /** The first line of its standard output that was no message. */
  readonly noise?: string;
}

/** What Claude Code said of the plugin as it started. Names are without the plugin's prefix. */
export interface HostLoad {
  readonly version: string;
  readonly isLoaded: boolean;
  readonly errors: readonly string[];
  readonly commands: readonly string[];
  readonly agents: readonly string[];
}

export interface Evidence {
  readonly plugin: Plugin;
  readonly hooks: readonly HookTrial[];
  readonly servers: readonly ServerTrial[];
  readonly host?: HostLoad;
  readonly context: ContextCost;
}

export type ProbeRule = StageRule<Evidence>;

/** Where a hook or server is declared: its command, if it has one. */
export const placeOfTrial = ({ data }: Pick<Trial, 'data'>): Location =>
  data.get('command').exists ? data.get('command').at : data.at;

/** The files that it made or changed in the plugin's folder, from there. */
export const writtenIntoPlugin = ({ runs }: Trial): string[] =>
  [...new Set(runs.flatMap(({ written }) => written))].flatMap((path) =>
    path.startsWith(ROOT_NAME) ? path.slice(ROOT_NAME.length + 1) : [],
  );

/** Where a finding about the whole plugin goes. */
export function placeOfPlugin({ manifest, entry, folder }: Plugin): Location {
  const name = (manifest ?? entry)?.get('name');
  return name?.exists ? name.at : manifest ? locate(manifest.file, 0) : topOf(folder);
}
