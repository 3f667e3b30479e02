import { existsSync, lstatSync, readdirSync, realpathSync, statSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { UsageError } from '../core/errors.ts';
import type { PiiFinding, PiiReport } from '../core/pii-report.ts';
import { byCodePoint } from '../core/text.ts';
import { locate } from '../source/location.ts';
import { isInside, reportPath } from '../source/paths.ts';
import { describeAccessError, readSource } from '../source/source-file.ts';
import { maskText, scanText } from './scan-text.ts';

const MOST_BYTES = 64 * 1024 * 1024;
/** Entered only when named. */
const NOT_COMMITTED = new Set(['.git', 'node_modules']);
/** These hold no text, unlike an archive or a spreadsheet, so one that is met in a folder need not keep it from passing. */
const NOT_TEXT = /\.(?:png|jpe?g|gif|webp|avif|ico|ttf|otf|woff2?|mp[34]|wav|webm|mov|pyc|wasm|DS_Store)$/i;

/** Scans files and folders, given from the absolute folder `cwd`. What it cannot read keeps it from passing. */
export function scanPii(cwd: string, paths: readonly string[]): PiiReport {
  const findings: PiiFinding[] = [];
  const unreadable: PiiReport['unreadable'][number][] = [];
  const skipped: PiiReport['skipped'][number][] = [];
  const seen = new Set<string>();
  let scanned = 0;

  const visit = (absolute: string, named: boolean) => {
    const file = maskText(reportPath(cwd, absolute)) || '.';
    try {
      const real = realpathSync(absolute);
      if (seen.has(real)) return;
      const isFolder = statSync(real).isDirectory();
      if (isFolder && !named && lstatSync(absolute).isSymbolicLink() && !isScanned(real)) {
        unreadable.push({ file, reason: 'it is a link to a folder outside the scan; name it to scan it' });
        return;
      }
      seen.add(real);
      if (!isFolder) return scanFile(real, file, named);
      for (const name of readdirSync(real).sort(byCodePoint))
        if (!NOT_COMMITTED.has(name)) visit(join(absolute, name), false);
    } catch (error) {
      unreadable.push({ file, reason: `it ${describeAccessError(error)}` });
    }
  };
  const scanFile = (absolute: string, file: string, named: boolean) => {
    const source = readSource(absolute, file, MOST_BYTES);
    if ('problem' in source) {
      const harmless = !named && source.cause === 'binary' && NOT_TEXT.test(file);
      return void (harmless ? skipped : unreadable).push({ file, reason: `it ${source.problem}` });
    }
    for (const { kind, offset, masked } of scanText(source.text)) {
      const { line, column } = locate(source, offset);
      findings.push({ kind, file, line, column, masked });
    }
    scanned++;
  };
  const starts = paths.map((path) => resolve(cwd, path));
  const reals = starts.filter((start) => existsSync(start)).map((start) => realpathSync(start));
  const isScanned = (real: string) => reals.some((start) => isInside(start, real));

  for (const start of starts) visit(start, true);
  if (scanned + unreadable.length === 0) throw new UsageError(`no text files to scan in ${maskText(paths.join(', '))}`);
  const verdict = findings.length > 0 ? 'fail' : unreadable.length > 0 ? 'incomplete' : 'pass';
  return { verdict, scanned, findings, unreadable, skipped };
}
