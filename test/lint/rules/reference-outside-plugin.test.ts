import { expect, test } from 'vitest';
import { described, SKILL } from '../../support/documents.ts';
import { marketplaceOf, skillBody } from '../../../eval/lint/examples.ts';
import { findingsOf, lintPlugin, PAGE, severitiesOf } from '../../support/lint.ts';

test.each([
  [
    'a file of the marketplace',
    {
      'docs/style.md': 'Go.\n',
      'notes/skills/tag/SKILL.md': `${PAGE}Follow [it](../../../docs/style.md)\n`,
      ...marketplaceOf({ name: 'notes', source: './notes' }),
    },
    [
      'notes/skills/tag/SKILL.md:5:13 warning reference-outside-plugin: "../../../docs/style.md" is outside the plugin, so it is not installed',
    ],
  ],
  [
    'above the plugin root',
    skillBody('Read ${CLAUDE_PLUGIN_ROOT}/../shared/style.md first.'),
    [
      'skills/ship/SKILL.md:4:6 warning reference-outside-plugin: "${CLAUDE_PLUGIN_ROOT}/../shared/style.md" is outside the plugin, so it is not installed',
    ],
  ],
])('finds: %s', async (_, files, findings) => {
  expect(await findingsOf(files)).toEqual(findings);
});

test.each([
  [
    'a project skill that links to its project',
    {
      '.claude-plugin/plugin.json': undefined,
      'docs/style.md': 'Go.\n',
      '.claude/skills/tag/SKILL.md': `${PAGE}[Style](../../../docs/style.md)\n`,
    },
  ],
])('leaves alone: %s', async (_, files) => {
  expect(await findingsOf(files)).toEqual([]);
});

test.each([
  ['Read ${CLAUDE_PLUGIN_ROOT}/../a.txt.', true],
  ['```\ncat ${CLAUDE_PLUGIN_ROOT}/../a.txt\n```', false],
  ['!`cat "${CLAUDE_PLUGIN_ROOT}/../a.txt"`', false],
])('a path from the plugin root in %j is for this rule: %s', async (body, expected) => {
  const { findings } = await lintPlugin(skillBody(body));
  expect(findings.some(({ rule }) => rule === 'reference-outside-plugin')).toBe(expected);
});

test.each([
  ['Origin: [notes](../../../notes.md)', 'info'],
  ['See [notes](../../../notes.md), if present.', 'info'],
  ['See [notes](../../../notes.md).', 'warning'],
])('%j is %s', async (text, severity) => {
  const files = { [SKILL]: described('', text) };
  expect(await severitiesOf(files)).toEqual([`${severity} reference-outside-plugin`]);
});
