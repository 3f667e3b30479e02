import { expect, test } from 'vitest';
import { described, SKILL } from '../../support/documents.ts';
import { skillBody } from '../../../eval/lint/examples.ts';
import { findingsOf, lintPlugin, severitiesOf } from '../../support/lint.ts';

test.each([
  [
    'an own script',
    { ...skillBody('Run `bash ~/.claude/skills/ship/tag.sh`.'), 'skills/ship/tag.sh': 'true\n' },
    [
      'skills/ship/SKILL.md:4:13 warning assumed-install-path: ".claude/skills/ship/tag.sh" does not exist when the plugin is installed',
    ],
  ],
])('finds: %s', async (_, files, findings) => {
  expect(await findingsOf(files)).toEqual(findings);
});

test.each([['a file that the plugin does not have', skillBody('Write .claude/skills/new/SKILL.md.')]])(
  'leaves alone: %s',
  async (_, files) => {
    expect(await findingsOf(files)).toEqual([]);
  },
);

test('skills with no manifest may be meant for copying into .claude', async () => {
  const files = { ...skillBody('Run `bash .claude/skills/ship/tag.sh`.'), 'skills/ship/tag.sh': 'true\n' };
  expect(await findingsOf({ ...files, '.claude-plugin/plugin.json': undefined })).toEqual([]);
});

test.each(['/Users/me/code/demo/', '.claude/plugins/cache/tools/demo/1.0.0/'])('a path from %s', async (start) => {
  const files = { 'commands/a.md': `Read ${start}skills/ship/steps.txt`, 'skills/ship/steps.txt': '' };
  expect(await findingsOf({ ...files, 'skills/ship/SKILL.md': '---\ndescription: Ships.\n---\n' })).toEqual([
    `commands/a.md:1:6 warning assumed-install-path: "${start}skills/ship/steps.txt" does not exist when the plugin is installed`,
  ]);
});

test.each(['Never run X.', 'When it was copied by hand:\n\n```sh\nsh X\n```'])('%j is INFO', async (text) => {
  const files = { ...skillBody(text.replace('X', '~/.claude/skills/ship/tag.sh')), 'skills/ship/tag.sh': 'true\n' };
  expect((await lintPlugin(files)).findings).toMatchObject([{ rule: 'assumed-install-path', severity: 'info' }]);
});

test.each([
  ['~/.agents/skills/ship/tag.sh', 'warning'],
  ['~/.agents/skills/__NAME__/tag.sh', 'warning'],
  ['~/.claude/skills/{{name}}/tag.sh', 'warning'],
  ['${CLAUDE_PLUGIN_ROOT}/skills/ship/tag.sh or ~/.claude/skills/ship/tag.sh', 'info'],
])('%s is one %s', async (path, severity) => {
  const { findings } = await lintPlugin({ ...skillBody(`Run ${path}.`), 'skills/ship/tag.sh': 'true\n' });
  expect(findings).toMatchObject([{ rule: 'assumed-install-path', severity }]);
});

test("a plugin's rule file is for copying by hand", async () => {
  const { findings } = await lintPlugin({ ...skillBody('Go.'), 'rules/a.md': 'Read ~/.claude/skills/ship/SKILL.md' });
  expect(findings).toMatchObject([{ rule: 'assumed-install-path', severity: 'info' }]);
});

test.each([
  ['Source: `.claude/agents/lead.md`', 'info'],
  ['Read `.claude/agents/lead.md`.', 'warning'],
  ['Source: `.claude/skills/ship/tag.sh`', 'warning'],
  ['Run `plugins/old/.agents/skills/ship/tag.sh`.', 'info'],
  ['Run `sh ~/.claude/plugins/marketplaces/tools/skills/ship/tag.sh`.', 'info'],
  ['Run `sh ~/.claude/skills/ship/tag.sh`.', 'warning'],
])('a step, or a mention: %j is %s', async (text, severity) => {
  const files = { [SKILL]: described('', text), 'agents/lead.md': described(''), 'skills/ship/tag.sh': 'git tag\n' };
  expect(await severitiesOf(files)).toEqual([`${severity} assumed-install-path`]);
});

test('a folder is not a file of the plugin', async () => {
  expect(await findingsOf(skillBody('Run it in ~/.claude/skills/ship now.'))).toEqual([]);
});
