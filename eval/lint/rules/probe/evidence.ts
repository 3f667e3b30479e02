// What the probe saw when it ran one plugin. Any text in it that the plugin printed is already bounded and redacted.
import type { Decision } from '../../../core/host/hook-output.ts';
import type { JsonObject } from '../../../core/objects.ts';
import type { StockCall } from '../../../runtime/guard-calls.ts';
import type { DroppedTool } from '../../../runtime/mcp/tools.ts';
import type { NeverRan } from '../../../runtime/never-ran.ts';
import type { SourceFile } from '../../../source/source-file.ts';
import type { Location } from '../../../core/lint-report.ts';
import type { ContextCost, SkipKind } from '../../../core/probe-report.ts';
import type { Hook, Plugin } from '../../../loader/model.ts';
import type { Effect } from '../../../core/host/hook-effect.ts';
import { ROOT_NAME, type Observation } from '../../../runtime/observation.ts';
import type { Command } from '../../../loader/programs/model.ts';
import type { StartFailure } from '../../../runtime/script-failure.ts';
import type { ScriptStart } from '../../../runtime/script-starts.ts';
import type { Data } from '../../../source/data.ts';
import { locate, topOf } from '../../../source/location.ts';
import type { GrantedCommand } from '../../granted-commands.ts';
import type { StageRule } from '../../rule.ts';

export interface Skip {
  readonly kind: SkipKind;
  readonly reason: string;
}

export interface Failure {
  /**
   * A `crash` never reached its own logic, or threw. A `swallowed` one did so and exited 0. An `error` ended by its own
   * choice. A `hang` never ended, and a `late` run ended past its time-out. A `block` is of all harmless input.
   */
  readonly kind: 'crash' | 'swallowed' | 'error' | 'hang' | 'late' | 'slow' | 'block';
  readonly cause?: NeverRan['cause'] | 'thrown';
  /** Completes "the hook …" or "the server …". */
  readonly what: string;
  /** Neither our input nor this machine can be the cause. */
  readonly isCertain: boolean;
  /** What it went without, which may be the cause. */
  readonly doubt?: string;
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
  /** The scripts that it runs and that are reported on, in the order in which it reaches them. */
  readonly scripts?: readonly SourceFile[];
}

/** What the host would make of one run of a hook. */
export interface Answer {
  /** As in `PreToolUse for Bash`. */
  readonly occasion: string;
  /** Names the input within its event, as `Bash` or a quoted command. */
  readonly label?: string;
  /** What a matcher sees. */
  readonly subject: unknown;
  /** What the input was built from. */
  readonly fields: JsonObject;
  readonly effect: Effect;
}

export interface GuardTrial {
  /** One for each dangerous call that reaches it. A call is held when it is blocked, or the user is asked. */
  readonly decisions: readonly { readonly stock: StockCall; readonly decision: Decision; readonly isHeld: boolean }[];
  /** The first other way to write a held call that no guard of the plugin holds. */
  readonly wayRound?: { readonly stock: StockCall; readonly how: string; readonly command: string };
}

/** How a hook that works behaves under another condition. */
export interface Change {
  /** A guard `opens` when it lets a call pass that it held. Any other change of decision `differs`. */
  readonly kind: 'opens' | 'fails' | 'slow' | 'differs';
  /** Completes "the hook …". For `opens`, it only adds the error, if there was one. */
  readonly what: string;
  readonly condition: 'program' | 'subfolder' | 'transcript' | 'write';
  /** As in `without jq`. */
  readonly when: string;
  /** What it answered to the same input before. */
  readonly answer: Answer;
  /** The program that was taken away. */
  readonly program?: string;
  /** The plugin says in its own words that the program is missing. */
  readonly isTold: boolean;
}

export interface HookTrial extends Trial {
  readonly hook: Hook;
  readonly answers: readonly Answer[];
  /** It blocked again and again, though `stop_hook_active` was set. */
  readonly repeats?: boolean;
  readonly guard?: GuardTrial;
  readonly changes?: readonly Change[];
}

export interface ServerTrial extends Trial {
  /** Absent when it did not come to list them. */
  readonly tools?: readonly string[];
  readonly dropped?: readonly DroppedTool[];
  /** The size of their definitions and of its instructions. */
  readonly characters: number;
  /** The first line of its standard output that was no message. */
  readonly noise?: string;
}

/** One inline command of a skill or command, run with no arguments. */
export interface InlineTrial {
  readonly command: Command;
  readonly exitCode?: number | null;
  /** Its last words. */
  readonly said?: string;
  readonly failure?: StartFailure;
  readonly takesArguments?: boolean;
  readonly skip?: Skip;
}

export interface GrantTrial extends GrantedCommand {
  /** Claude Code's reason, when it would ask the user. */
  readonly asks?: string;
}

/** A hooks module, run in Claude Code. `data` is its path in the hooks file. */
export interface ModuleTrial extends Pick<Trial, 'data' | 'skip' | 'milliseconds'> {
  /** Those for which it registered a hook. */
  readonly events: readonly string[];
  /** Why it did not load. */
  readonly refusal?: string;
  /** One for each hook that failed. */
  readonly errors: readonly string[];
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
  /** For each script that a documented command runs, its starts. */
  readonly scripts: readonly (readonly ScriptStart[])[];
  readonly inline: readonly InlineTrial[];
  readonly grants: readonly GrantTrial[];
  readonly module?: ModuleTrial;
  readonly host?: HostLoad;
  readonly context: ContextCost;
}

export type ProbeRule = StageRule<Evidence>;

/** Where a hook or server is declared: its command, if it has one. */
export const placeOfTrial = ({ data }: Pick<Trial, 'data'>): Location =>
  data.get('command').exists ? data.get('command').at : data.at;

/** Where a hook's scripts first have this in their code. Without it, the top of its first script, or its command. */
export function placeInScripts(trial: HookTrial, sign?: RegExp): Location {
  const { scripts = [] } = trial;
  const inCode = sign && new RegExp(String.raw`^(?![ \t]*(?:#|//|/?\*))(.{0,500}?)(${sign.source})`, 'm');
  for (const script of scripts) {
    const match = inCode?.exec(script.text);
    if (match) return locate(script, match.index + (match[1]?.length ?? 0), match.index + match[0].length);
  }
  return scripts[0] ? locate(scripts[0], 0) : placeOfTrial(trial);
}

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
