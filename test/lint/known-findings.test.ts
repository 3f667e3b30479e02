import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { hook, skill, skillBody } from '../../eval/lint/examples.ts';
import { writeKnown } from '../../eval/lint/known-file.ts';
import { cleanEnv, cli } from '../support/cli.ts';
import { writeFiles } from '../support/folder.ts';
import { lintFolder, lintPlugin, PAGE, pluginFolder } from '../support/lint.ts';

const KNOWN = '.skillgate-known.json';
const read = (root) => readFileSync(join(root, KNOWN), 'utf8');
const summary = async (root, options) => {
  const { findings, known, notes } = await lintFolder(root, options);
  return { lines: findings.map(({ line }) => line), known, notes };
};
const accepted = async (files = skillBody('[a](a.md)')) => {
  const root = pluginFolder(files);
  expect((await cli(['--update-known'], { cwd: root })).code).toBe(0);
  return root;
};

/** As the first release wrote it. Later releases must go on reading this text. */
const VERSION_1 = `{
  "version": 1,
  "findings": [
    {"file":"skills/ship/SKILL.md","rule":"broken-link","severity":"warning","message":"the linked file \\"a.md\\" does not exist","fingerprint":"2d9ea37f7738a02b"}
  ]
}
`;
const VERSION_2 = VERSION_1.replace('"version": 1', '"version": 2');

test('writes version 2, and later runs pass and count it', async () => {
  const root = await accepted();
  expect(read(root)).toBe(VERSION_2);
  expect(await cli([], { cwd: root })).toMatchObject({
    code: 0,
    stderr: expect.stringContaining('0 WARNING, 1 known'),
  });
});

test.each([
  ['a moved line', 'Intro.\n\n[a](a.md)', VERSION_1],
  ['an edited line', 'Now see [the page](a.md).', VERSION_1],
  ['a reworded message', '[a](a.md)', VERSION_1.replace('does not exist', 'is missing')],
  ['a BOM and CRLF', '[a](a.md)', `\uFEFF${VERSION_1.replaceAll('\n', '\r\n')}`],
])('an entry survives %s', async (_, body, known) => {
  expect(await summary(pluginFolder({ ...skillBody(body), [KNOWN]: known }))).toEqual({
    lines: [],
    known: 1,
    notes: [],
  });
});

test('a new finding fails, even one just like a known one', async () => {
  const root = writeFiles(await accepted(), skillBody('[b](b.md)\nAlso [a](a.md)\n[a](a.md)'));
  expect(await summary(root)).toEqual({ lines: [4, 5], known: 1, notes: [] });
});

test('an accepted INFO does not excuse a WARNING of its rule on the same line', async () => {
  const root = await accepted(skillBody('Go.\n'.repeat(600)));
  expect(await summary(root)).toEqual({ lines: [], known: 1, notes: [] });
  writeFiles(root, skillBody('Go on. '.repeat(3000)));
  expect((await summary(root)).lines).toEqual([4]);
});

test('a WARNING that has become CRITICAL is new, and the other way round is not', async () => {
  const bundled = { ...skill(), 'skills/ship/scripts/a.sh': 'if true; then\n' };
  const run = hook('sh "${CLAUDE_PLUGIN_ROOT}/skills/ship/scripts/a.sh"');
  const { findings } = await lintFolder(writeFiles(await accepted(bundled), run));
  expect(findings).toMatchObject([{ severity: 'critical', help: expect.stringContaining('only WARNING before') }]);
  const milder = writeFiles(await accepted({ ...bundled, ...run }), hook('true'));
  expect(await summary(milder)).toEqual({ lines: [], known: 1, notes: [] });
});

test('another missing script on an unchanged line is new', async () => {
  const both = hook('sh "${CLAUDE_PLUGIN_ROOT}/a.sh"; sh "${CLAUDE_PLUGIN_ROOT}/b.sh"');
  const known = read(await accepted({ ...both, 'b.sh': 'true\n' }));
  const { findings } = await lintPlugin({ ...both, 'a.sh': 'true\n', [KNOWN]: known });
  expect(findings.map(({ message }) => message)).toEqual(['the hook runs "b.sh", which does not exist']);
});

test('an entry whose finding is gone is noted', async () => {
  const root = writeFiles(await accepted(), skillBody('Go.'));
  expect((await summary(root)).notes).toEqual(['1 known finding is gone; --update-known prunes the file']);
});

test('an update for one skill keeps the entries of the others', async () => {
  const root = writeFiles(await accepted(), { 'skills/tag/SKILL.md': `${PAGE}[b](b.md)\n` });
  await lintFolder(root, { skill: 'tag', updateKnown: true });
  expect(await summary(root)).toEqual({ lines: [], known: 2, notes: [] });
});

test('a dry run writes nothing', async () => {
  const root = pluginFolder(skillBody('[a](a.md)'));
  const { code } = await cli(['--update-known', '--dry-run'], { cwd: root });
  expect([code, existsSync(join(root, KNOWN))]).toEqual([2, false]);
});

test.each([
  ['{ "version": 3 }', 'has version 3, which is newer'],
  ['<<<<<<< HEAD', 'has a merge conflict'],
  ['{ "version": 1, "findings": [{}] }', 'findings[0] lacks "file"'],
])('%s is refused and kept', async (text, message) => {
  const root = pluginFolder({ [KNOWN]: text });
  const { code, stderr } = await cli(['--update-known'], { cwd: root });
  expect([code, stderr, read(root)]).toEqual([2, expect.stringContaining(message), text]);
});

test('a link is never written through', async () => {
  const root = pluginFolder({ 'notes.txt': 'mine', [KNOWN]: '-> notes.txt' });
  expect([(await cli(['--update-known'], { cwd: root })).code, read(root)]).toEqual([2, 'mine']);
});

test('a run without Python keeps the entries of the files that it skipped or never reached, and drops the rest', async () => {
  const root = await accepted({
    ...hook('python3 "${CLAUDE_PLUGIN_ROOT}/a.py"'),
    ...skillBody('[a](a.md)'),
    'a.py': 'import b\nimport not_installed\n',
    'b.py': 'def (\n',
  });
  const filesIn = () => JSON.parse(read(root)).findings.map(({ file }) => file);
  expect(filesIn()).toEqual(['a.py', 'b.py', 'skills/ship/SKILL.md']);
  const env = cleanEnv({ PATH: '' });
  expect((await lintFolder(root, { env })).notes).toEqual([]);
  await lintFolder(writeFiles(root, skillBody('Mended.')), { env, updateKnown: true });
  expect(filesIn()).toEqual(['a.py', 'b.py']);
});

test('what is written can be read again, and a list too large for that leaves the old file', async () => {
  const root = await accepted();
  const [entry] = JSON.parse(read(root)).findings;
  const mebibytes = (count) => Array(count).fill({ ...entry, message: 'a'.repeat(2 ** 20) });
  expect(() => writeKnown(root, mebibytes(64))).toThrow(
    /cannot write .skillgate-known.json: .* the limit is 67,108,864/,
  );
  expect(read(root)).toBe(VERSION_2);
  writeKnown(root, mebibytes(33));
  expect((await lintFolder(root)).known).toBe(1);
});

test('a known-findings file that is not text is refused', async () => {
  await expect(lintPlugin({ ...skill(), '.skillgate-known.json': '\0' })).rejects.toThrow(
    '.skillgate-known.json: the file',
  );
});
