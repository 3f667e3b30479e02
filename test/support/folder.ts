import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { onTestFinished } from 'vitest';

/** Writes path-to-content pairs. A plain object becomes JSON; text that starts with `#!` gets the run bit. */
export function writeFiles(root, files) {
  for (const [name, content] of Object.entries(files)) {
    const bytes =
      typeof content === 'string' || Buffer.isBuffer(content) ? content : `${JSON.stringify(content, null, 2)}\n`;
    mkdirSync(dirname(join(root, name)), { recursive: true });
    writeFileSync(join(root, name), bytes, {
      mode: typeof bytes === 'string' && bytes.startsWith('#!') ? 0o755 : 0o644,
    });
  }
  return root;
}

/** A temporary folder holding `files`, removed when the test ends. */
export function folder(files = {}) {
  const root = realpathSync(mkdtempSync(join(tmpdir(), 'skillgate-')));
  onTestFinished(() => rmSync(root, { recursive: true, force: true }));
  return writeFiles(root, files);
}
