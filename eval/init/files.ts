// What `--init` would make of each file. Nothing that a file holds is ever lost.
import { isUtf8 } from 'node:buffer';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { briefly, UsageError } from '../core/errors.ts';
import type { InitFile } from '../core/init-report.ts';
import type { Workspace } from '../loader/workspace.ts';
import { setInJson, type Setting } from '../source/set-in-json.ts';

export interface Draft extends Pick<InitFile, 'holds'> {
  /** Absolute. */
  readonly path: string;
  /** The whole file as it will be. Absent when it stays as it is. */
  readonly content?: string | Buffer;
}

export const newFile = (path: string, holds: string, content: string): Draft =>
  existsSync(path) ? { path, holds: 'it is already there' } : { path, holds, content };

export function draftIgnoreLine(root: string): Draft {
  const path = join(root, '.gitignore');
  const old = read(path);
  const text = old.toString();
  if (/^\uFEFF?(\/|\*\*\/)?\.evals(\/\**)?\s*$/m.test(text)) return { path, holds: 'it already ignores .evals/' };
  const end = text.includes('\r\n') ? '\r\n' : '\n';
  const line = `${/[^\n]$/.test(text) ? end : ''}.evals/${end}`;
  return { path, holds: '.evals/, where traces go', content: Buffer.concat([old, Buffer.from(line)]) };
}

/** Where config.json is another program's, ours goes in eval/. */
export function draftConfig({ root, config, configData }: Workspace, settings: readonly Setting[]): Draft {
  const free = ['config.json', 'eval/config.json'].find((name) => !existsSync(join(root, name)));
  const name = configData?.file.path ?? free;
  const holds = settings.map(([keys, value]) => `${keys.join('.')}: ${JSON.stringify(value)}`).join(', ');
  if (name === undefined) throw new UsageError(`config.json and eval/config.json are another program's; use --config`);
  const path = join(root, name);
  if (config.release_gate) return { path, holds: 'it already has a release_gate' };
  const old = read(path);
  if (!isUtf8(old)) throw new UsageError(`${name} is not UTF-8; save it as that, or add this yourself: ${holds}`);
  const [, mark = '', text = ''] =
    /^(\uFEFF?)(.*)$/s.exec(configData ? old.toString() : '{\n  "version": 1\n}\n') ?? [];
  return { path, holds, content: mark + setInJson(text, settings) };
}

function read(path: string): Buffer {
  try {
    return existsSync(path) ? readFileSync(path) : Buffer.alloc(0);
  } catch (error) {
    throw new UsageError(`cannot read ${path}: ${briefly(error)}`);
  }
}
