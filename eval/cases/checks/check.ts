import type { JsonObject } from '../../core/objects.ts';
import type { Rubric } from '../../judge/rubric.ts';
import type { Data } from '../../source/data.ts';
import type { Check } from '../case.ts';
import type { Patterns } from './pattern.ts';

/** What compiling a check may use. */
export interface CheckContext {
  /** The absolute folder of the case's file. */
  readonly folder: string;
  readonly patterns: Patterns;
  rubric(name: string): Rubric;
}

/** The rest of an expectation's case. */
interface Surroundings {
  readonly expect: Data;
  readonly startingFiles: readonly string[];
}

/** A key of `expect`. The published schema is generated from `schema`, and `compile` gets a value that fits it. */
export interface Expectation {
  readonly schema: JsonObject;
  compile(data: Data, context: CheckContext, around: Surroundings): Check[];
}

/** A `kind` of check on a document. `compile` gets the whole check. */
export interface DocumentCheck {
  readonly schema: { readonly properties: Readonly<Record<string, JsonObject>>; readonly required?: readonly string[] };
  compile(data: Data, context: CheckContext): Check;
}

/** A blank text is in every output, so it would assert nothing. */
export const TEXT_SCHEMA = { type: 'string', pattern: '\\S', patternErrorMessage: 'must not be blank' };

export const TEXTS_SCHEMA = { ...TEXT_SCHEMA, type: ['string', 'array'], items: TEXT_SCHEMA };
