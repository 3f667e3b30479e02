import { expect, test } from 'vitest';
import { hook, skillBody, skillRunning } from '../../../eval/lint/examples.ts';
import { findingsOf, lintFolder, lintPlugin, pluginFolder } from '../../support/lint.ts';
import { fixesOf, ROOT, runs, server, SH, skillHook } from '../../support/programs.ts';
import { git } from '../../support/git.ts';

test.each([
  [
    'a hook',
    { ...runs('', 'a.sh'), 'a.sh (no run bit)': SH },
    ['a.sh:1:1 critical script-not-executable: the script is run directly, but has no run bit'],
  ],
  [
    'a server',
    { ...server(`${ROOT}/a.sh`), 'a.sh (no run bit)': SH },
    ['a.sh:1:1 critical script-not-executable: the script is run directly, but has no run bit'],
  ],
  [
    'in bin',
    { 'bin/a (no run bit)': SH },
    ['bin/a:1:1 warning script-not-executable: the script is in bin/, but has no run bit'],
  ],
  [
    'in bin, and run by name',
    { ...skillRunning('!`a`'), 'bin/a (no run bit)': SH },
    ['bin/a:1:1 critical script-not-executable: the script is run directly, but has no run bit'],
  ],
])('finds: %s', async (_, files, expected) => {
  expect(await findingsOf(files)).toEqual(expected);
});

test.each([
  [
    'after chmod by another hook',
    {
      ...hook(`chmod +x "${ROOT}"/scripts/*.sh`, 'SessionStart'),
      ...skillHook(`'"${ROOT}/scripts/a.sh"'`),
      'scripts/a.sh (no run bit)': SH,
    },
  ],
  ['through an interpreter', { ...runs('sh', 'bin/a'), 'bin/a (no run bit)': SH }],
  ['after chmod', { ...hook(`chmod +x "${ROOT}/a.sh"; "${ROOT}/a.sh"`), 'a.sh (no run bit)': SH }],
  ['other files in bin', { 'bin/README': 'Tools.', 'bin/a.cmd': '@echo off', 'bin/lib.js': '' }],
])('allows: %s', async (_, files) => {
  expect(await findingsOf(files)).toEqual([]);
});

test.each([['the run bit', { ...runs('', 'a.sh'), 'a.sh (no run bit)': SH }, [{ kind: 'run-bit', file: 'a.sh' }]]])(
  'fixes: %s',
  async (_, files, expected) => {
    expect(await fixesOf(files)).toEqual(expected);
  },
);

test('a script that a skill tells the model to run directly', async () => {
  const telling = (line) => ({
    'skills/ship/SKILL.md': `---\ndescription: Ships.\n---\n\`\`\`sh\n${line}\n\`\`\`\n`,
    'skills/ship/tag.sh (no run bit)': SH,
  });
  expect(await findingsOf(telling('"${CLAUDE_SKILL_DIR}/tag.sh" now'))).toEqual([
    'skills/ship/tag.sh:1:1 warning script-not-executable: the script is run directly, but has no run bit',
  ]);
  expect(await findingsOf(telling('sh "${CLAUDE_SKILL_DIR}/tag.sh"'))).toEqual([]);
  expect(await findingsOf(telling('sh \\\n  "${CLAUDE_SKILL_DIR}/tag.sh"'))).toEqual([]);
});

test.each([
  ['bin/audit.mjs', 'info'],
  ['bin/audit', 'warning'],
])('%s is %s', async (path, severity) => {
  const { findings } = await lintPlugin({ [`${path} (no run bit)`]: '#!/usr/bin/env node\n' });
  expect(findings).toMatchObject([{ rule: 'script-not-executable', severity }]);
});

test.each([
  ['says to set the bit', 'Use chmod first.\n\n```sh\nscripts/a.sh\n```'],
  ['shows its output', 'See a.sh.\n\n```sh\nscripts/a.sh:12: a line of its output\n```'],
  ['lists it in another kind of block', '```text\nscripts/a.sh\n```'],
])('leaves alone the script of a skill that %s', async (_, body) => {
  expect(await findingsOf({ ...skillBody(body), 'skills/ship/scripts/a.sh (no run bit)': SH })).toEqual([]);
});

test("where git ignores the disk's run bits, so does a script that git does not track yet", async () => {
  const root = pluginFolder({ ...runs('', 'a.sh'), 'a.sh (no run bit)': SH });
  git(root, 'init');
  expect((await lintFolder(root)).findings.map(({ rule }) => rule)).toEqual(['script-not-executable']);
  git(root, 'config', 'core.fileMode', 'false');
  expect((await lintFolder(root)).findings).toEqual([]);
});
