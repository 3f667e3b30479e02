import type { Temperature } from '../core/judge-run.ts';
import type { JsonObject } from '../core/objects.ts';

export interface ModelRequest {
  readonly model: string;
  readonly system: string;
  readonly prompt: string;
  /** A JSON Schema for the reply. The prompt describes the same shape, so a provider may ignore it. */
  readonly schema: JsonObject;
  readonly maxTokens: number;
}

export interface Usage {
  readonly inputTokens: number;
  readonly outputTokens: number;
}

/** Request settings that can move a score, such as the temperature. They go into the record, so never a key. */
export type Settings = Readonly<Record<string, string | number | boolean>>;

export interface ModelReply {
  readonly text: string;
  /** The model that really answered. */
  readonly model?: string;
  /** Without it, the budget counts the most that the call could have used. */
  readonly usage?: Usage;
  /** Why the text must not be read as a verdict, such as a refusal or a cut-off. */
  readonly unusable?: string;
  /** The same request may well get a usable reply, so it is sent again. */
  readonly transient?: boolean;
  /** What the reply shows to be wrong with the set-up. The report gives it once. */
  readonly warning?: string;
  /** What was really sent. */
  readonly settings?: Settings;
  /** What it was sampled at, when that is known. */
  readonly temperature?: Temperature;
}

/** Where a judge runs. */
export interface Provider {
  readonly name: string;
  /** Makes one attempt. Retries, time-outs and the budget are the caller's. Throws `ProviderError` to steer them. */
  complete(request: ModelRequest, signal: AbortSignal): Promise<ModelReply>;
  /** What is missing before any request can be made, such as a key. */
  whyUnavailable?(): Promise<string | undefined>;
  /** The settings that it means to send to this model. A change makes recorded scores stale. */
  settingsFor?(model: string): Settings;
  readonly batches?: Batches;
}

/** Many requests at once, answered later. The keys of `requests` are the caller's ids. */
export interface Batches {
  /** Gives the batch's id. */
  submit(requests: ReadonlyMap<string, ModelRequest>, signal: AbortSignal): Promise<string>;
  collect(
    batch: string,
    requests: ReadonlyMap<string, ModelRequest>,
    signal: AbortSignal,
  ): Promise<ReadonlyMap<string, ModelReply | ProviderError> | 'running' | 'gone'>;
}

/**
 * - `fatal`: every call would fail alike, so the run stops.
 * - `busy`: turned away, as by a 5xx; retried.
 * - `limited`: a rate limit; the whole run slows down, and the call loses no attempt.
 * - `lost`: no whole answer came, and the call may have been billed; retried.
 * - `adjusted`: the server refused a setting, which the provider now leaves out; sent again at once.
 * - `request`: this request alone cannot succeed.
 */
export type FailureKind = 'fatal' | 'busy' | 'limited' | 'lost' | 'adjusted' | 'request';

export class ProviderError extends Error {
  override readonly name = 'ProviderError';

  constructor(
    readonly kind: FailureKind,
    message: string,
    /** How long the server asked us to wait. */
    readonly retryAfterMs?: number,
  ) {
    super(message);
  }
}

export class TimedOut extends ProviderError {
  constructor(seconds: number) {
    super('lost', `timed out after ${seconds} s`);
  }
}

/** Usage from a server's two counts, or undefined when they cannot be true. */
export const usageOf = (inputTokens: unknown, outputTokens: unknown): Usage | undefined =>
  isCount(inputTokens) && isCount(outputTokens) && inputTokens + outputTokens > 0
    ? { inputTokens, outputTokens }
    : undefined;

const isCount = (value: unknown): value is number => Number.isSafeInteger(value) && Number(value) >= 0;

export const CUT_OFF = 'the reply was cut off at the output limit';
export const REFUSED = 'the judge refused';
