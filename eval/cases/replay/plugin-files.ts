import { createHash } from 'node:crypto';
import { readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { MANIFEST_FILE } from '../../core/host/files.ts';
import { keptIn } from '../../core/lists.ts';
import { parseObject } from '../../core/objects.ts';
import { byCodePoint } from '../../core/text.ts';
import type { Installed } from '../../runtime/session.ts';
import { parseFrontMatter } from '../../source/front-matter.ts';
import { readSource } from '../../source/source-file.ts';

/** A Markdown file of a plugin. */
export interface Page {
  readonly path: string;
  readonly body: string;
  /** Its longest stretches that reach the model as they are written. */
  readonly pieces: readonly string[];
}

const MOST_PIECES = 6;
/** A line's end, and what Claude Code replaces in a body: variables, arguments and inline commands. */
const BETWEEN_PIECES = /```![^]*?```|!`[^`]*`|\$\{[^}]*\}|\$\w+(?:\[\d+\])?|\n/;
/** Cases and recordings lie in the plugin's folder too. */
const TESTS = /(^|\/)(evals|\.evals|__tests__)\//;
const FOR_PEOPLE = /^(README|CHANGELOG|LICEN[CS]E)[^/]*$/i;

function oncePerInstall<T extends object | string>(make: (installed: Installed) => T): (installed: Installed) => T {
  const made = new WeakMap<Installed, T>();
  return (installed) => keptIn(made, installed, () => make(installed));
}

export const pagesOf = oncePerInstall(({ folder, files }): Page[] =>
  files.flatMap((path) => {
    const file = /\.md$/i.test(path) && readSource(join(folder, path), path);
    if (!file || 'problem' in file) return [];
    const body = file.text.slice(parseFrontMatter(file).bodyStart).trim();
    const pieces = body.split(BETWEEN_PIECES).flatMap((piece) => piece.trim() || []);
    return { path, body, pieces: pieces.toSorted((a, b) => b.length - a.length).slice(0, MOST_PIECES) };
  }),
);

/** With the line ends of Linux. A link to a folder has no text. */
export function textOf({ folder }: Installed, path: string): string {
  const absolute = join(folder, path);
  return statSync(absolute, { throwIfNoEntry: false })?.isFile()
    ? readFileSync(absolute, 'latin1').replaceAll('\r\n', '\n')
    : '';
}

/** Of all that a plugin's programs may run or print. A new version number alone does not change it. */
export const hashOfFiles = oncePerInstall((installed) => {
  const hash = createHash('sha256');
  for (const path of installed.files
    .filter((each) => !TESTS.test(each) && !FOR_PEOPLE.test(each))
    .toSorted(byCodePoint)) {
    const text = textOf(installed, path);
    hash.update(JSON.stringify([path, path === MANIFEST_FILE ? { ...parseObject(text), version: '' } : text]));
  }
  return hash.digest('hex');
});
