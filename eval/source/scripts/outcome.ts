/** A defect at an offset of the parsed text. */
export interface OffsetProblem {
  readonly offset: number;
  readonly message: string;
}

/** A parser never throws: it gives what it learnt, the first syntax error, or why it could not tell. */
export type Outcome<Facts> =
  | ({ readonly status: 'parsed' } & Facts)
  | ({ readonly status: 'invalid' } & OffsetProblem)
  | { readonly status: 'skipped'; readonly reason: string };

export const invalid = (offset: number, message: string) => ({ status: 'invalid', offset, message }) as const;

export const skipped = (reason: string) => ({ status: 'skipped', reason }) as const;

export const TOO_DEEP = skipped('syntax was not checked: the code is nested too deeply');
export const TOO_LONG = skipped('syntax was not checked: the code is too long');

/** In one script. */
export const MOST_IMPORTS = 2000;
