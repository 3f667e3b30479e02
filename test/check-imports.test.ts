import { join } from 'node:path';
import { expect, test } from 'vitest';
import { projectRoot, start } from './support/cli.ts';
import { folder } from './support/folder.ts';

const importing = (...names) => names.map((name) => `import type { X } from './${name}.ts';\n`).join('');

test.each([
  [importing(), 0, 'imports run downwards in 3 files\n'],
  [
    importing('a'),
    1,
    `imports run in a circle: ${['a', 'b', 'c', 'a'].map((name) => join('core', `${name}.ts`)).join(' → ')}\n`,
  ],
])('two ways to one file are fine, and a circle is refused (%#)', async (last, code, first) => {
  const source = folder({ 'core/a.ts': importing('b', 'c'), 'core/b.ts': importing('c'), 'core/c.ts': last });
  const result = await start(process.execPath, [join(projectRoot, 'scripts/check-imports.js'), source], {});
  expect(result).toMatchObject({ code, stdout: first });
});
