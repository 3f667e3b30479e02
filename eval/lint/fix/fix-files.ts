import { createTwoFilesPatch } from 'diff';
import { chmodSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { messageOf } from '../../core/errors.ts';
import type { FileFix } from '../../core/lint-report.ts';
import { byCodePoint } from '../../core/text.ts';
import type { SourceFile } from '../../source/source-file.ts';
import { writeWhole } from '../../source/write-whole.ts';
import { planFixes, type Change, type Pass, type Rehearse } from './plan-fixes.ts';

const contentOf = ({ bom, raw }: SourceFile): string => (bom ? `\uFEFF${raw}` : raw);

/** Makes every fix that is safe, or in a dry run only shows them. `notes` say what was left alone, and why. */
export async function fixFiles(
  root: string,
  first: Pass,
  rehearse: Rehearse,
  dryRun: boolean,
): Promise<{ fixes: FileFix[]; notes: string[] }> {
  const realRoot = realpathSync.native(root);
  const notes = new Set<string>();
  const canWrite = (path: string) => {
    const direct = realpathSync.native(join(realRoot, path)) === join(realRoot, path);
    if (!direct) notes.add(`${path} is not fixed: it is reached through a link`);
    return direct;
  };
  const { changes, withheld } = await planFixes(first, rehearse, canWrite);
  for (const path of withheld) notes.add(`${path} is not fixed: that would bring another finding, so mend it by hand`);

  const fixes: FileFix[] = [];
  for (const change of changes.toSorted((a, b) => byCodePoint(a.path, b.path))) {
    try {
      if (!dryRun) write(join(realRoot, change.path), change);
      fixes.push({ file: change.path, rules: change.rules, diff: diffOf(change), written: !dryRun });
    } catch (error) {
      notes.add(`${change.path} is not fixed: ${messageOf(error)}`);
    }
  }
  return { fixes, notes: [...notes] };
}

function write(path: string, { path: name, text, runBit }: Change): void {
  if (text && readFileSync(path, 'utf8') !== contentOf(text.before)) throw new Error('it changed during the run');
  if (text) writeWhole(path, name, contentOf(text.after));
  if (!runBit) return;
  // Whoever may read it may run it.
  const { mode } = statSync(path);
  chmodSync(path, mode | ((mode & 0o444) >> 2));
}

function diffOf({ path, text, runBit }: Change): string {
  const patch = text && createTwoFilesPatch(`a/${path}`, `b/${path}`, contentOf(text.before), contentOf(text.after));
  return [
    `diff --git a/${path} b/${path}\n`,
    runBit ? 'old mode 100644\nnew mode 100755\n' : '',
    patch?.slice(patch.indexOf('--- ')),
  ].join('');
}
