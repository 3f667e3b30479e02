import { accessSync, constants, statSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { codeOf, UsageError } from '../core/errors.ts';
import type { Format } from '../reporters/registry.ts';
import { writeError } from '../source/write-whole.ts';

/** One rendering of the report. With no file, it goes to a standard stream. */
export interface Output {
  readonly format: Format;
  readonly file?: string;
}

/** `--output` takes the one format that has no file. When every format has a file, the console still gets a report. */
export function planOutputs(asked: readonly Output[], output: string | undefined, cwd: string): Output[] {
  const wanted: readonly Output[] = asked.length > 0 ? asked : [{ format: 'console' }];
  const loose = wanted.filter(({ file }) => file === undefined);
  const piped = loose.filter(({ format }) => format !== 'console');
  if (piped.length > 1) {
    const names = piped.map(({ format }) => format);
    throw new UsageError(
      `${names.join(' and ')} cannot share one output; give each a file, as in --format ${names[1]}=FILE`,
    );
  }
  const main = piped[0] ?? loose[0];
  if (output !== undefined && !main) throw new UsageError('--output is left over: each --format names its own file');

  const outputs = wanted.map((each) => (each === main ? { ...each, file: output } : each));
  const files = outputs.flatMap(({ file }) => file ?? []);
  if (files.includes('')) throw new UsageError('the name of an output file is empty');
  const paths = files.map((file) => resolve(cwd, file));
  const shared = files.find((_, i) => paths.indexOf(paths[i] ?? '') < i);
  if (shared) throw new UsageError(`two reports would be written to ${shared}`);

  const unseen = outputs.every(({ format, file }) => file !== undefined && format !== 'console');
  return unseen ? [{ format: 'console' }, ...outputs] : outputs;
}

/** Creates nothing: asks the file, or else the nearest folder above it that exists. */
export function checkWritable(file: string, cwd: string): void {
  const target = resolve(cwd, file);
  let problem: string;
  try {
    let path = target;
    while (!statSync(path, { throwIfNoEntry: false }) && path !== dirname(path)) path = dirname(path);
    accessSync(path, constants.W_OK);
    const isFolder = statSync(path).isDirectory();
    if (/[\\/]$/.test(file) || (path === target && isFolder)) problem = 'it is a folder';
    else if (path !== target && !isFolder) problem = `${path} is not a folder`;
    else return;
  } catch (error) {
    if (codeOf(error) !== 'ENOTDIR') throw writeError(file, error);
    problem = 'part of its path is not a folder';
  }
  throw new UsageError(`cannot write ${file}: ${problem}`);
}
