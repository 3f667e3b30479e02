import type { Rejection } from './failures.ts';
import { ProviderError, type ModelRequest, type Settings } from './provider.ts';

/** How a server's refusal of a setting reads. */
export interface Refusal {
  readonly setting: string;
  readonly says: RegExp;
  /** It refuses this request's schema, and may take another rubric's. */
  readonly ofSchema?: boolean;
}

const keyOf = (setting: string, { model, schema }: ModelRequest, ofSchema = false): string =>
  JSON.stringify([setting, model, ofSchema && schema]);

/** Remembers, for each model, the settings that a server refused. */
export class OptionalSettings {
  readonly #dropped = new Set<string>();

  constructor(private readonly refusals: readonly Refusal[]) {}

  /** Those of `wanted` that are still to be sent. */
  of(request: ModelRequest, wanted: Settings): Settings {
    const isDropped = (name: string) => [false, true].some((each) => this.#dropped.has(keyOf(name, request, each)));
    return Object.fromEntries(Object.entries(wanted).filter(([name]) => !isDropped(name)));
  }

  /** Drops the setting that a rejection names, if it names one that was sent. */
  drop(request: ModelRequest, sent: Settings, { status, detail }: Rejection): ProviderError | undefined {
    const refusal = this.refusals.find(({ setting, says }) => setting in sent && says.test(detail));
    if (!refusal || (status !== 400 && status !== 422)) return undefined;
    this.#dropped.add(keyOf(refusal.setting, request, refusal.ofSchema));
    return new ProviderError('adjusted', `the server refuses the setting "${refusal.setting}", so it is left out`);
  }
}
