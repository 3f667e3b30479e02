import { execFileSync } from 'node:child_process';
import { chmodSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { described } from '../../support/documents.ts';
import { findingsOf, linesOf, lintFolder, pluginFolder, severitiesOf } from '../../support/lint.ts';
import { runs } from '../../support/programs.ts';

const SKILL = 'skills/ship/SKILL.md';
const finding = (path, problem, kind = 'file') => [`${path}:1:1 critical unreadable-file: the ${kind} ${problem}`];

test.each([
  [SKILL, Buffer.from([0x89, 0x50, 0, 0, 0, 1]), 'holds binary data, not text'],
  [SKILL, '-> SKILL.md', 'is a link that leads back to itself'],
  [SKILL, '-> gone.md', 'is a link to a missing file'],
  ['skills/loop', '-> loop', 'is a link that leads back to itself'],
])('%s that %#', async (path, content, problem) => {
  expect(await findingsOf({ [path]: content })).toEqual(finding(path, problem));
});

test.each([
  ['not checked out', {}, 'info'],
  ['checked out', { 'vendor/notes/README.md': 'Notes.' }, 'critical'],
])('a link to a missing skill in a submodule that is %s, which an agent preloads', async (_, files, severity) => {
  const found = await severitiesOf({
    ...files,
    '.gitmodules': '[submodule "notes"]\n\tpath = vendor/notes\n',
    'skills/ship': '-> ../vendor/notes/ship',
    'agents/a.md': described('skills: ship'),
  });
  expect(found).toEqual([`${severity} unreadable-file`]);
});

test('a 50 MB skill is refused unread, and the rest is still checked', async () => {
  const root = pluginFolder({ [SKILL]: '', '.mcp.json': '{' });
  truncateSync(join(root, SKILL), 50_000_000);
  expect(linesOf(await lintFolder(root))).toEqual([
    '.mcp.json:1:2 critical invalid-json: invalid JSON: expected "}"',
    ...finding(SKILL, 'is too large: it has 50,000,000 bytes; the limit is 2,097,152'),
  ]);
});

test.skipIf(process.platform === 'win32')('a named pipe does not block', async () => {
  const root = pluginFolder({ 'skills/ship/notes.txt': '' });
  execFileSync('mkfifo', [join(root, SKILL)]);
  expect(linesOf(await lintFolder(root))).toEqual(finding(SKILL, 'is a named pipe, not a regular file'));
});

test.skipIf(!process.getuid?.())('a file without read permission', async () => {
  const root = pluginFolder({ [SKILL]: '' });
  chmodSync(join(root, SKILL), 0);
  expect(linesOf(await lintFolder(root))).toEqual(finding(SKILL, 'cannot be read: permission denied'));
});

test('folders nested past the limit', async () => {
  const deep = `commands${'/a'.repeat(65)}`;
  expect(await findingsOf({ [`${deep}/x.md`]: 'Go.' })).toContain(
    finding(deep, 'is nested deeper than the limit of 64 folders', 'folder')[0],
  );
});

test('a binary asset is never read', async () => {
  expect(await findingsOf({ 'assets/logo.png': Buffer.from([0, 1, 2]) })).toEqual([]);
});

test('clean: text that is padded with zero bytes, as the host loads it', async () => {
  expect(await findingsOf({ [SKILL]: described('') + '\0'.repeat(100) })).toEqual([]);
});

test.each([
  ['commands/again', '-> .'],
  ['plugins/demo', '-> ..'],
])('%s %s leads back to a folder above it, and the host loads the plugin all the same', async (path, link) => {
  const { findings, checked } = await lintFolder(pluginFolder({ 'commands/go.md': described(''), [path]: link }));
  expect([findings, checked.commands]).toEqual([[], 1]);
});

test("a hook's script that has no extension and is a broken link", async () => {
  expect(await findingsOf({ ...runs('', 'check'), check: '-> gone' })).toEqual(
    finding('check', 'is a link to a missing file'),
  );
});

test('a folder in the place of a file', async () => {
  expect(await findingsOf({ [`${SKILL}/notes.txt`]: '' })).toEqual(finding(SKILL, 'is a folder, not a regular file'));
});
