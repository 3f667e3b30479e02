import { expect, test } from 'vitest';
import { manifestWith } from '../../../eval/lint/examples.ts';
import { PAGE } from '../../support/lint.ts';
import { releaseFindings } from '../../support/release.ts';

const BEFORE = {
  ...manifestWith({ version: '1.0.0' }),
  'commands/tag.md': PAGE,
  '.mcp.json': { notes: { command: 'notes' } },
};
const after = (version) => ({
  ...manifestWith({ version, userConfig: { key: { type: 'string', required: true } } }),
  'commands/label.md': PAGE,
});

test('what is gone, renamed or newly required under a patch, also in the commit that makes it', async () => {
  const line = (text) =>
    `.claude-plugin/plugin.json:3:14 warning breaking-patch: ${text}, but "demo" went only from "1.0.0" to "1.0.1"`;
  const expected = [
    line('the command "tag" is now "label"'),
    line('the server "notes" is gone'),
    line('the option "key" is now required'),
    expect.stringContaining('info new-required-option'),
  ];
  expect(await releaseFindings(BEFORE, after('1.0.1'))).toEqual(expected);
  expect(await releaseFindings(BEFORE, after('1.0.1'), after('1.0.1'))).toEqual(expected);
});

test('a minor version may do so', async () => {
  expect(await releaseFindings(BEFORE, after('1.1.0'))).toEqual([expect.stringContaining('info new-required-option')]);
});

test('a command that became a skill of its name can still be called', async () => {
  const moved = { 'commands/tag.md': undefined, 'skills/tag/SKILL.md': PAGE };
  expect(await releaseFindings(BEFORE, { ...BEFORE, ...manifestWith({ version: '1.0.1' }), ...moved })).toEqual([]);
});
