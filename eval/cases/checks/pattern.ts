import { createContext, Script } from 'node:vm';
import { messageOf } from '../../core/errors.ts';
import { truncate } from '../../core/text.ts';
import { CaseError } from '../case.ts';

const LIMIT_MS = 1000;
/** Cases share patterns, and a second for each of thousands would still be a hang. */
const MOST_TIME_OUTS = 3;
/** Some tens of milliseconds at worst. */
const SAFE_STEPS = 5e7;

let guard: { script: Script; context: { search?: () => boolean } } | undefined;

/** A user's regular expression, which cannot hang the run. */
export class Pattern {
  readonly #regex: RegExp;
  readonly #safeLength: number;
  #timeOuts = 0;

  /** Throws a `SyntaxError` for a bad pattern or flag. */
  constructor(source: string, flags: string) {
    this.#regex = new RegExp(source, flags);
    this.#safeLength = safeLengthOf(source, flags);
  }

  toString(): string {
    return truncate(String(this.#regex), 100);
  }

  /** `search`, unlike `test`, keeps no position between calls under the `g` flag. */
  matches(text: string): boolean {
    const search = () => text.search(this.#regex) >= 0;
    if (this.#timeOuts >= MOST_TIME_OUTS) throw this.#tooSlow(`on ${MOST_TIME_OUTS} earlier cases`);
    try {
      // The time limit starts a thread, which takes far longer than an everyday match.
      if (text.length <= this.#safeLength) return search();
      guard ??= { script: new Script('search()'), context: createContext({}) };
      guard.context.search = search;
      return guard.script.runInContext(guard.context, { timeout: LIMIT_MS }) === true;
    } catch (error) {
      // The time-out's error may belong to the other context, where it is no instance of our `Error`.
      const { code } = error as { code?: string };
      if (code !== 'ERR_SCRIPT_EXECUTION_TIMEOUT') throw new CaseError(`the regex ${this} failed: ${messageOf(error)}`);
      this.#timeOuts++;
      throw this.#tooSlow('on this text');
    }
  }

  #tooSlow(where: string): CaseError {
    return new CaseError(`the regex ${this} took over ${LIMIT_MS / 1000} s ${where}; look for a nested repeat in it`);
  }
}

/**
 * The longest text on which even full backtracking is quick. With no repeated group and no back-reference, the start
 * and each repeat choose among n + 1 positions, and each `?` or `|` at most doubles the paths. Escaped signs are
 * counted too, which only errs towards the time limit.
 */
function safeLengthOf(source: string, flags: string): number {
  if (/\)[*+{]|\\[1-9k]/.test(source) || flags.includes('v')) return -1;
  const count = (signs: RegExp) => source.match(signs)?.length ?? 0;
  const paths = SAFE_STEPS / source.length / 2 ** count(/[?|]/g);
  return paths ** (1 / (count(/[*+{]/g) + 1)) - 1;
}
