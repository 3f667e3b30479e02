import { mkdirSync, mkdtempSync, realpathSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { onTestFinished } from 'vitest';

/** Writes path-to-content pairs, by the conventions of `Example` in eval/lint/rule.ts. Undefined writes nothing. */
export function writeFiles(root, files) {
  for (const [name, content] of Object.entries(files)) {
    if (content === undefined) continue;
    if (name === '.git/') {
      writeFiles(root, { '.git/HEAD': 'ref: refs/heads/main\n', '.git/objects/keep': '', '.git/refs/.keep': '' });
      continue;
    }
    const path = join(root, name.replace(/ \(no run bit\)$/, ''));
    const text = typeof content === 'string' ? content : '';
    const bytes =
      typeof content === 'string' || Buffer.isBuffer(content) ? content : `${JSON.stringify(content, null, 2)}\n`;
    mkdirSync(dirname(path), { recursive: true });
    if (text.startsWith('-> ')) symlinkSync(text.slice(3), path);
    else writeFileSync(path, bytes, { mode: text.startsWith('#!') && !name.endsWith('(no run bit)') ? 0o755 : 0o644 });
  }
  return root;
}

/** A temporary folder holding `files`, removed when the test ends. */
export function folder(files = {}) {
  const root = realpathSync(mkdtempSync(join(tmpdir(), 'skillgate-')));
  onTestFinished(() => rmSync(root, { recursive: true, force: true }));
  return writeFiles(root, files);
}
