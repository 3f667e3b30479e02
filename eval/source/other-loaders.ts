import { messageOf } from '../core/errors.ts';
import type { SyntaxProblem } from './data.ts';
import { lineStarts, locate } from './location.ts';
import type { SourceFile } from './source-file.ts';

/**
 * Why gray-matter, which many other skill loaders use, refuses a file's front matter. It has no limits of its own, so
 * check ours first. `end` is where the host ends the front matter.
 */
export function findRejection(file: SourceFile, end: number): SyntaxProblem | undefined {
  // Callers are synchronous, which rules out `import()`. The bundler and vitest both supply `require`.
  const matter = require('gray-matter') as typeof import('gray-matter');
  try {
    // It would run front matter that opens with `---js`. Passing options also turns off its cache, which hides errors.
    matter(file.text.slice(0, end), { engines: { javascript: () => ({}) } });
    return undefined;
  } catch (error) {
    const { reason = messageOf(error), mark } = error as { reason?: string; mark?: { line: number } };
    // A repeated key has a rule of its own.
    if (reason === 'duplicated mapping key') return undefined;
    return { at: locate(file, Math.min(lineStarts(file)[mark?.line ?? 1] ?? end, end - 1)), message: reason };
  }
}
