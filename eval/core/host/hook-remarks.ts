import type { JsonObject } from '../objects.ts';
import { formatCount } from '../text.ts';
import { eventNamed } from './events.ts';
import { ignoredKeys } from './hook-output.ts';

/** How a hook ended, and what it printed. */
export interface Answer {
  /** `timeout` is the host's limit. `cut-off` is ours, and leaves open what the host would do. */
  readonly ending: 'exit' | 'not-started' | 'timeout' | 'stopped' | 'cut-off';
  /** Why it did not come to an exit code. */
  readonly cause?: string;
  readonly exitCode: number | null;
  readonly stdout: string;
  readonly stderr: string;
}

/** Something that a hook printed or did, and that the host does not use as it was meant. */
export interface Remark {
  readonly kind:
    | 'exit-code'
    | 'timeout'
    | 'invalid-json'
    | 'rejected-output'
    | 'raw-json'
    | 'ignored-output'
    | 'ignored-key'
    | 'cannot-block'
    | 'too-long'
    | 'async'
    | 'user-only';
  readonly message: string;
}

/** Past the first length, the model gets the second, and the path of a file that holds the rest. */
export const [MOST_CONTEXT, PREVIEW] = [10_000, 2000];

export function failureOf(
  { ending, cause, exitCode }: Answer,
  hasJson: boolean,
  canBlock: boolean,
): Remark | undefined {
  if (ending === 'timeout') return { kind: 'timeout', message: `${cause}, when Claude Code ends it` };
  if (exitCode === 0 || ending === 'cut-off') return undefined;
  if (exitCode === 2 && canBlock)
    return {
      kind: 'exit-code',
      message: 'Claude Code takes its standard error for a missing script, and does not block',
    };
  if (exitCode === 2) return { kind: 'cannot-block', message: 'exit code 2 blocks nothing on this event' };
  if (hasJson) return undefined;
  const message = cause ?? `exit code ${exitCode} is a hook error${canBlock ? '; only exit code 2 blocks' : ''}`;
  return { kind: 'exit-code', message };
}

const HOOK_JSON = /"(hookSpecificOutput|decision|permissionDecision|systemMessage|additionalContext)"\s*:/;

export function remarksOnText(event: string, text: string | undefined, isUsed: boolean, run: Answer): Remark[] {
  if (text && HOOK_JSON.test(text)) {
    const fate = isUsed ? 'hands it to the model as raw text' : 'ignores it';
    return [{ kind: 'raw-json', message: `its output is not one JSON object alone, so Claude Code ${fate}` }];
  }
  if (HOOK_JSON.test(run.stderr)) {
    return [{ kind: 'raw-json', message: 'it prints JSON to standard error, which Claude Code does not parse' }];
  }
  if (!text || isUsed || eventNamed(event).printsPath) return [];
  const when = run.exitCode === 0 ? `on ${event}` : 'unless the exit code is 0';
  return [{ kind: 'ignored-output', message: `plain standard output does not reach the model ${when}` }];
}

export function remarksOnJson(event: string, output: JsonObject, isVainBlock: boolean): Remark[] {
  const remarks = ignoredKeys(event, output).map((key): Remark => ({
    kind: 'ignored-key',
    message: `Claude Code does not read ${key} on ${event}`,
  }));
  if (isVainBlock) {
    remarks.push({ kind: 'cannot-block', message: `"decision": "block" does nothing on ${event}` });
  }
  if (output.systemMessage) {
    remarks.push({ kind: 'user-only', message: 'systemMessage is shown to the user; the model never sees it' });
  }
  return remarks;
}

export function remarksOnLength({ length }: string): Remark[] {
  const [own, most, kept] = [length, MOST_CONTEXT, PREVIEW].map(formatCount);
  const message = `its text has ${own} characters; past ${most}, the model gets the first ${kept} and a file's path`;
  return length > MOST_CONTEXT ? [{ kind: 'too-long', message }] : [];
}
