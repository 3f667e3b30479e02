import { redactorOf } from '../../core/credentials.ts';
import { mapTexts } from '../../core/objects.ts';
import { spellingsOf } from '../../runtime/session.ts';

/** What Claude Code 2.1.358 names at random and tells the model: a long output's file, and a subagent. */
const MADE = /[^\s"]+[\\/]tool-results[\\/][\w.-]*\w|(?<=agentId: )\w+/g;

export function textsIn(value: unknown): string[] {
  const texts: string[] = [];
  mapTexts(value, (text) => (texts.push(text), text));
  return texts;
}

/** Gives names to what differs from one session to the next, and to secrets, so that a text fits any session. */
export class Portable {
  /** Each value, by what stands for it. */
  readonly #values = new Map<string, string>();

  add(name: string, value: string): void {
    this.#values.set(`\${${name}}`, value);
  }

  /** A case may hold a credential on purpose, for a guard to find. */
  addSecretsOf(text: string): void {
    const starred = redactorOf(text)(text);
    for (const { 0: stars, index } of starred.matchAll(/\*{8,}/g)) {
      const value = text.slice(index, index + stars.length);
      if (value !== stars) this.#addNext('secret', value);
    }
  }

  /** Hears the results of calls, in the order in which the model got them. */
  learn(result: string): void {
    for (const [value] of result.matchAll(MADE)) this.#addNext('made', value);
  }

  /** The longest value goes first, since the home holds the other folders. */
  readonly pack = (text: string): string =>
    [...this.#values]
      .toSorted(([, a], [, b]) => b.length - a.length)
      .reduce((rest, [name, value]) => spellingsOf(value).reduce((t, each) => t.split(each).join(name), rest), text);

  readonly unpack = (text: string): string =>
    text.replace(/\$\{(?:case|plugin):[^{}]+\}/g, (name) => this.#values.get(name) ?? name);

  #addNext(kind: string, value: string): void {
    if ([...this.#values.values()].includes(value)) return;
    const count = [...this.#values.keys()].filter((name) => name.startsWith(`\${case:${kind}-`)).length;
    this.add(`case:${kind}-${count + 1}`, value);
  }
}
