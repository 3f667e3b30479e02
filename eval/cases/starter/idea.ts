import type { StarterKind } from '../../core/cases-report.ts';
import { holdsCall } from '../../core/host/hook-effect.ts';
import type { JsonObject } from '../../core/objects.ts';
import type { Action, EventAction, Output } from '../case.ts';

/** Something to try with a plugin, which becomes a case if it works the same way twice. */
export interface Idea {
  /** The words of its id. */
  readonly words: readonly unknown[];
  readonly skill?: string;
  readonly files?: Readonly<Record<string, string>>;
  readonly actions: readonly Action[];
  /** What the case would show, by the output of each action. Undefined when that is not worth a case. */
  kindOf(outputs: readonly Output[]): StarterKind | undefined;
  /** It is only a guess at what may work, so its failure is no news. */
  readonly isGuess?: boolean;
  /** A command's exit code may be other than 0. */
  readonly mayFail?: boolean;
  /** Its case checks the decision, and nothing else. */
  readonly isBrief?: boolean;
}

export const actionOf = (event: string, fields: JsonObject): EventAction => ({ kind: 'event', event, fields });

export const isHeld = (output: Output | undefined): boolean => holdsCall(output?.hooks?.decision);

/** At most `count` items, from all over the list. */
export const spread = <T>(items: readonly T[], count: number): T[] =>
  items.filter((_, i) => Math.ceil((i * count) / items.length) < Math.ceil(((i + 1) * count) / items.length));
