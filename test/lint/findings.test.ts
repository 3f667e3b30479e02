import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { hook, skill, skillBody, skillWith } from '../../eval/lint/examples.ts';
import { lintFolder, lintPlugin, pluginFolder } from '../support/lint.ts';

/** As an editor would find it: by lines, and then by UTF-16 units. */
function offsetsOf(text, { line, column, endLine, endColumn }) {
  const lines = text.split(/(?<=\n)/);
  const offsetOf = (row, unit) => lines.slice(0, row - 1).join('').length + unit - 1;
  return [offsetOf(line, column), offsetOf(endLine, endColumn)];
}

test.each([
  ['a key', hook('true', 'OnSave'), '"OnSave"'],
  ['a value', skillWith('model: sonet'), 'sonet'],
  [
    'a value of several lines',
    skill(`description: >\n  ${'Ships it. '.repeat(60)}\n  ${'Tags it. '.repeat(60)}End.`),
    expect.stringMatching(/^>\n.*\n.*End\.$/),
  ],
  ['an entry of a list', skillWith('allowed-tools: Read, Wirte(a b), Grep'), 'Wirte(a b)'],
  ['an object, to the end of its first line', { 'monitors/monitors.json': [{ name: 'a', description: 'b' }] }, '{'],
  ['a path in escaped quotes', hook('sh "${CLAUDE_PLUGIN_ROOT}/a b.sh" now'), '\\"${CLAUDE_PLUGIN_ROOT}/a b.sh\\"'],
  ['a link after an emoji', skillBody('🚀 See [it](docs/a.md).'), 'docs/a.md'],
  ['lost text, with CRLF', { 'commands/a.md': '---\r\ndescription: Ships #1 now\r\n---\r\nGo.' }, '#1 now'],
  ['nothing, for a whole file', { 'CLAUDE.md': 'Tag it.' }, ''],
])('the range covers %s', async (_, files, marked) => {
  const root = pluginFolder(files);
  const finding = (await lintFolder(root)).findings.find(({ file }) => file in files);
  const text = readFileSync(join(root, finding.file), 'utf8');
  expect(text.slice(...offsetsOf(text, finding))).toEqual(marked);
});

test.each([
  ['an event', hook('true', 'stop')],
  ['two variables', { ...hook('cat ${CLAUDE_PLUGIN_ROOT}/a ${CLAUDE_PLUGIN_ROOT}/a'), a: '' }],
  ['a value, with CRLF', { 'commands/a.md': '---\r\nmodel: opus\r\ndescription: 🚀 ships #1\r\n---\r\nGo.' }],
])('the kept fix of %s makes what --fix makes', async (_, files) => {
  const root = pluginFolder(files);
  const [{ fix }] = (await lintFolder(root)).findings;
  const read = () => readFileSync(join(root, fix.file), 'utf8');
  const edited = fix.edits
    .toSorted((a, b) => b.line - a.line || b.column - a.column)
    .reduce((text, edit) => {
      const [start, end] = offsetsOf(text, edit);
      return text.slice(0, start) + edit.text + text.slice(end);
    }, read());
  await lintFolder(root, { fix: true });
  expect(edited).toBe(read());
});

test('a fix that is no edit names its kind and its file', async () => {
  const { findings } = await lintPlugin({
    ...hook('"${CLAUDE_PLUGIN_ROOT}/a.sh"'),
    'a.sh (no run bit)': '#!/bin/sh\n',
  });
  expect(findings.map(({ fix }) => fix)).toEqual([{ kind: 'run-bit', file: 'a.sh' }]);
});
