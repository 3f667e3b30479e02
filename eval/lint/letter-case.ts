// Names and paths that are right but for their letter case.

/** The known name that differs from `name` in letter case at most. */
export const respellName = (name: string, known: readonly string[]): string | undefined =>
  known.find((each) => each.toLowerCase() === name.toLowerCase());

/**
 * `written`, which leads to `path`, in the letter case of the file that is there. Undefined when there is no such file,
 * or when the part that differs is not written out, as when a variable stands for it.
 */
export function respellPath(
  written: string,
  path: string,
  { spelling }: { readonly kind: string; readonly spelling?: string },
): string | undefined {
  if (spelling === undefined) return undefined;
  const wrong = path.split('/');
  const right = spelling.split('/');
  const parts = written.split('/');
  const skipped = written.endsWith('/') ? 1 : 0;
  for (let back = 1; back <= wrong.length && parts.at(-back - skipped) === wrong.at(-back); back++) {
    parts[parts.length - back - skipped] = right.at(-back) ?? '';
    wrong[wrong.length - back] = right.at(-back) ?? '';
  }
  return wrong.join('/') === spelling ? parts.join('/') : undefined;
}
