import { createTwoFilesPatch } from 'diff';
import { chmodSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { messageOf, UsageError } from '../../core/errors.ts';
import type { FileFix } from '../../core/lint-report.ts';
import { byCodePoint, plural, printable } from '../../core/text.ts';
import { contentOf } from '../../source/source-file.ts';
import { writeError, writeWhole } from '../../source/write-whole.ts';
import { redactorOf } from '../../core/credentials.ts';
import type { Pass } from './harm.ts';
import { planFixes, type Change, type Rehearse } from './plan-fixes.ts';

/**
 * Makes every fix that is safe, or in a dry run only shows them. `notes` say what was left alone, and why. Throws when
 * a file cannot be written, once the others have been tried.
 */
export async function fixFiles(
  root: string,
  first: Pass,
  rehearse: Rehearse,
  dryRun: boolean,
  nameOf: (path: string) => string,
): Promise<{ fixes: FileFix[]; notes: string[] }> {
  const realRoot = realpathSync.native(root);
  const notes = new Set<string>();
  const canWrite = (path: string) => {
    const direct = realpathSync.native(join(realRoot, path)) === join(realRoot, path);
    if (!direct) notes.add(`${path} is not fixed: it is reached through a link`);
    return direct;
  };
  const { changes, withheld } = await planFixes(first, rehearse, canWrite);
  for (const [path, effect] of withheld) notes.add(`${path} is not fixed: that would ${effect}, so mend it by hand`);

  const fixes: FileFix[] = [];
  const failures: string[] = [];
  for (const change of changes.toSorted((a, b) => byCodePoint(a.path, b.path))) {
    try {
      if (!dryRun) write(join(realRoot, change.path), change);
      fixes.push({
        file: change.path,
        rules: change.rules,
        diff: diffOf({ ...change, path: nameOf(change.path) }),
        written: !dryRun,
      });
    } catch (error) {
      failures.push(printable(messageOf(error instanceof UsageError ? error : writeError(change.path, error))));
    }
  }
  if (failures.length === 0) return { fixes, notes: [...notes] };
  const fixed = fixes.map(({ file }) => `\n  ${printable(file)}`).join('');
  throw new UsageError(`${failures.join('\n')}\n--fix changed ${plural(fixes.length, 'other file')}${fixed}`);
}

function write(absolute: string, { path, text, runBit }: Change): void {
  if (text && readFileSync(absolute, 'utf8') !== contentOf(text.before)) throw new Error('it changed during the run');
  if (text) writeWhole(absolute, path, contentOf(text.after));
  if (!runBit) return;
  // Whoever may read it may run it.
  const { mode } = statSync(absolute);
  chmodSync(absolute, mode | ((mode & 0o444) >> 2));
}

/** Quotes an awkward name as git does, so that it stays on its line and `git apply` still finds the file. */
function quoteName(path: string): string {
  const octal = (byte: number) => `\\${byte.toString(8).padStart(3, '0')}`;
  const escaped = path.replace(/[\p{Cc}\u2028\u2029"\\]/gu, (each) => Array.from(Buffer.from(each), octal).join(''));
  return escaped === path ? path : `"${escaped}"`;
}

/** A unified diff, with git's mode lines for a run bit, and with credentials starred out. */
function diffOf({ path, text, runBit }: Change): string {
  const [a, b] = [quoteName(`a/${path}`), quoteName(`b/${path}`)];
  const head = `diff --git ${a} ${b}\n${runBit ? 'old mode 100644\nnew mode 100755\n' : ''}`;
  if (!text) return head;
  const patch = createTwoFilesPatch('', '', contentOf(text.before), contentOf(text.after));
  return `${head}--- ${a}\n+++ ${b}\n${redactorOf(text.before.text)(patch.slice(patch.indexOf('@@')))}`;
}
