import type { ErrorObject, ValidateFunction } from 'ajv';
import type { Location } from '../core/lint-report.ts';
import { isRecord, lookUp } from '../core/objects.ts';
import { didYouMean } from '../core/suggest.ts';
import { listChoices, plural, quote } from '../core/text.ts';
import type { Data } from './data.ts';
import { formatLocation } from './location.ts';

export interface SchemaProblem {
  /** The value at fault, or the absent one. */
  readonly data: Data;
  readonly at: Location;
  /** The schema keyword that failed. */
  readonly keyword: string;
  readonly message: string;
  /** A "did you mean". */
  readonly hint?: string;
}

/** One line of an error that stops a command. */
export const formatProblem = ({ at, message, hint }: SchemaProblem): string =>
  `${formatLocation(at)}: ${message}${hint ? `; ${hint}` : ''}`;

const TYPE_NAMES = {
  string: 'a string',
  number: 'a number',
  integer: 'a whole number',
  boolean: 'true or false',
  array: 'a list',
  object: 'an object',
  null: 'null',
};

/** Checks a value with a compiled schema and words each error. Write choices with `if`, since `anyOf` words badly. */
export function checkSchema(validate: ValidateFunction, root: Data): SchemaProblem[] {
  if (validate(root.value)) return [];
  const problems = (validate.errors ?? [])
    .filter((error) => error.keyword !== 'if')
    .map((error) => explain(error, root));
  // A value of the wrong type fails its other keywords too; the first says it best.
  const seen = new Set<string>();
  return problems.filter(({ data }) => !seen.has(data.label) && seen.add(data.label));
}

/** Follows an RFC 6901 pointer. */
export const followPointer = (root: Data, pointer: string): Data =>
  pointer
    .split('/')
    .slice(1)
    .map((token) => token.replaceAll('~1', '/').replaceAll('~0', '~'))
    .reduce((data, key) => data.get(Array.isArray(data.value) && /^(0|[1-9]\d*)$/.test(key) ? Number(key) : key), root);

function explain(error: ErrorObject, root: Data): SchemaProblem {
  const data = followPointer(root, error.instancePath);
  const { keyword, params } = error;
  const subject = data.label || 'the top level';
  if (keyword === 'required') {
    const key = String(params.missingProperty);
    return { data: data.get(key), at: data.keyAt, keyword, message: `${subject} lacks ${quote(key)}` };
  }
  if (keyword === 'additionalProperties') {
    const extra = data.get(String(params.additionalProperty));
    const known: unknown = error.parentSchema?.properties;
    const hint = didYouMean(extra.key, isRecord(known) ? Object.keys(known) : []);
    return {
      data: extra,
      at: extra.keyAt,
      keyword,
      message: `${subject} has the unknown key ${quote(extra.key)}`,
      hint,
    };
  }
  const hint =
    keyword === 'enum' ? didYouMean(data.string ?? '', (params.allowedValues as unknown[]).map(String)) : undefined;
  return { data, at: data.at, keyword, message: `${subject} ${demand(error)}, but is ${quote(data.value)}`, hint };
}

function demand({ keyword, params, parentSchema, message }: ErrorObject): string {
  switch (keyword) {
    case 'type':
      return `must be ${listChoices(
        String(params.type)
          .split(',')
          .map((type) => lookUp(TYPE_NAMES, type) ?? type),
      )}`;
    case 'enum':
      return `must be ${listChoices((params.allowedValues as unknown[]).map(quote))}`;
    case 'const':
      return `must be ${quote(params.allowedValue)}`;
    case 'minimum':
    case 'maximum':
    case 'exclusiveMinimum':
    case 'exclusiveMaximum':
      return `must be ${params.comparison} ${params.limit}`;
    case 'minLength':
    case 'minItems':
    case 'minProperties':
      return params.limit === 1 ? 'must not be empty' : `must have at least ${plural(params.limit, 'part')}`;
    default:
      return String(parentSchema?.patternErrorMessage ?? message ?? `must satisfy "${keyword}"`);
  }
}
