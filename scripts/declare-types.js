import { execFileSync } from 'node:child_process';
import { cpSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

/** Writes the library's type declarations: its entry's, and those that it refers to. */
export function declareTypes(folder) {
  const compiler = ['node_modules/typescript/bin/tsc', '--project', 'tsconfig.library.json'];
  execFileSync(process.execPath, compiler, { stdio: ['ignore', 2, 2] });
  const files = new Set(['index.d.ts']);
  for (const file of files) {
    const emitted = join('build/types', file);
    cpSync(emitted, join(folder, file));
    for (const [, path] of readFileSync(emitted, 'utf8').matchAll(/['"](\.[^'"]*)\.ts['"]/g))
      files.add(join(dirname(file), `${path}.d.ts`));
  }
}
