import picomatch from 'picomatch';

/**
 * Matches report paths as .gitignore does: a pattern with no slash matches at any depth, and a folder covers all that
 * is in it. Brackets of the round kind are plain text, so that a pattern cannot smuggle in a regular expression.
 */
export function matchGlobs(patterns: readonly string[]): (path: string) => boolean {
  const globs = patterns.flatMap((pattern) => {
    const plain = pattern.replaceAll('\\', '/').replace(/\/$/, '').replace(/[()!]/g, '\\$&');
    const glob = plain.includes('/') ? plain.replace(/^\.?\//, '') : `**/${plain}`;
    return [glob, `${glob}/**`];
  });
  return matchPaths(globs);
}

/** Matches whole paths, as a shell does. */
export function matchPaths(globs: readonly string[], ignored: readonly string[] = []): (path: string) => boolean {
  const matches = picomatch([...globs], { dot: true, windows: false, ignore: [...ignored] });
  return (path) => matches(path);
}

/** The plain folders that a path starts with, and the glob after them. */
export const splitGlob = (path: string): { base: string; glob: string; isGlob: boolean } => picomatch.scan(path);
