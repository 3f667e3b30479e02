import type { Rejection } from './failures.ts';
import { ProviderError, type Settings } from './provider.ts';

/** Remembers, for each model, the settings that a server refused. */
export class OptionalSettings {
  readonly #dropped = new Set<string>();

  /** `namedBy` gives, for each setting, how a refusal of it reads. */
  constructor(private readonly namedBy: Readonly<Record<string, RegExp>>) {}

  /** Those of `wanted` that are still to be sent. */
  of(model: string, wanted: Settings): Settings {
    return Object.fromEntries(Object.entries(wanted).filter(([name]) => !this.#dropped.has(`${name} ${model}`)));
  }

  /** Drops the setting that a rejection names, if it names one that was sent. */
  drop(model: string, sent: Settings, { status, detail }: Rejection): ProviderError | undefined {
    const name = Object.keys(sent).find((each) => this.namedBy[each]?.test(detail));
    if (name === undefined || (status !== 400 && status !== 422)) return undefined;
    this.#dropped.add(`${name} ${model}`);
    return new ProviderError('adjusted', `the server refuses the setting "${name}"`);
  }
}
