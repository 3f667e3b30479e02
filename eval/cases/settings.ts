import type { CasesConfig } from '../core/config.ts';
import { readVariable, type Environment } from '../core/environment.ts';
import { UsageError } from '../core/errors.ts';
import { quote, wordsOf } from '../core/text.ts';

interface Kind<T> {
  /** Completes "must be …". */
  readonly demand: string;
  fits(value: T): boolean;
  parse(text: string): T | undefined;
}

const parseNumber = (text: string) => (/^(\d+\.?\d*|\.\d+)$/.test(text) ? Number(text) : undefined);
const number = (demand: string, fits: (value: number) => boolean): Kind<number> => ({
  demand,
  fits,
  parse: parseNumber,
});
const any = () => true;
const TEXT: Kind<string> = { demand: 'a text', fits: (text) => text.trim() !== '', parse: (text) => text };
const COUNT = number('a whole number of 1 or more', (value) => Number.isSafeInteger(value) && value >= 1);
const SECONDS = number('above 0 and at most 86400', (value) => value > 0 && value <= 86_400);
const DOLLARS = number('a number above 0', (value) => value > 0);
/** Other runners take a percentage. Only a bare number up to 1 is a fraction. */
const SHARE: Kind<number> = {
  demand: 'a fraction from 0 to 1, or a percentage up to 100',
  fits: (value) => value >= 0 && value <= 1,
  parse(text) {
    const value = parseNumber(text.replace(/ ?%$/, ''));
    // Moving the point is exact, where 99.9 / 100 is not 0.999.
    return value !== undefined && (value > 1 || text.endsWith('%')) ? Number(`${value}e-2`) : value;
  },
};
const LIST: Kind<readonly string[]> = {
  demand: 'a list',
  fits: any,
  parse: (text) => text.split(',').flatMap((part) => part.trim() || []),
};
const SWITCH: Kind<boolean> = {
  demand: 'true or false',
  fits: any,
  parse: (text) => (/^(1|true|yes|on)$/i.test(text) ? true : /^(0|false|no|off)$/i.test(text) ? false : undefined),
};

/** Each is a flag, a variable and a config key: `--max-turns`, `EVAL_MAX_TURNS` and `cases.max_turns`. */
const KINDS = {
  dataset: LIST,
  target: TEXT,
  targetUrl: TEXT,
  targetCommand: TEXT,
  targetModel: TEXT,
  timeoutSeconds: SECONDS,
  maxOutputTokens: COUNT,
  maxTurns: COUNT,
  maxTotalTokens: COUNT,
  maxCost: DOLLARS,
  maxCases: COUNT,
  minPassRate: SHARE,
  repeat: number('a whole number from 1 to 1000', (value) => COUNT.fits(value) && value <= 1000),
  minCaseRate: SHARE,
  allowedTools: LIST,
  concurrency: COUNT,
  tags: LIST,
  trace: SWITCH,
  tracePath: TEXT,
  failFast: SWITCH,
};

export type Settings = { readonly [Name in keyof typeof KINDS]?: ReturnType<(typeof KINDS)[Name]['parse']> };

/** A flag's number may still be the text that was typed. */
export type GivenSettings = {
  readonly [Name in keyof Settings]: Settings[Name] | (number extends Settings[Name] ? string : never);
};

const variableOf = (name: keyof Settings): string => `EVAL_${wordsOf(name, '_').toUpperCase()}`;

export const targetSetUpBy = ({ targetUrl, targetCommand }: GivenSettings): string | undefined =>
  targetUrl ? 'http' : targetCommand ? 'command' : undefined;

/** What is given beats the environment, which beats config. The code that uses a setting holds its default. */
export function resolveSettings(given: GivenSettings, env: Environment, config: CasesConfig = {}): Settings {
  const entries = (Object.keys(KINDS) as (keyof Settings)[]).map((name) => {
    const key = wordsOf(name, '_') as keyof CasesConfig;
    const [source, value] =
      (
        [
          [`--${wordsOf(name, '-')}`, given[name]],
          [variableOf(name), readVariable(env, variableOf(name))],
          [`cases.${key}`, config[key]],
        ] as const
      ).find(([, each]) => each !== undefined) ?? [];
    if (value === undefined) return [name, undefined];
    const kind = KINDS[name] as Kind<unknown>;
    const parsed = typeof value === 'string' ? kind.parse(value) : value;
    if (parsed === undefined || !kind.fits(parsed))
      throw new UsageError(`${source} must be ${kind.demand}, but is ${quote(value)}`);
    return [name, parsed];
  });
  const settings = Object.fromEntries(entries) as Settings;
  // A variable or a key may be left from another use, but a flag that sets a target up is meant for this run.
  return { ...settings, target: given.target ?? targetSetUpBy(given) ?? settings.target };
}
