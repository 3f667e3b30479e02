import { expect, test } from 'vitest';
import { described, SKILL } from '../../support/documents.ts';
import { manifestWith } from '../../../eval/lint/examples.ts';
import { findingsOf, PAGE, severitiesOf } from '../../support/lint.ts';

test('a folder of skills that is one level off', async () => {
  expect(await findingsOf({ ...manifestWith({ skills: './extra' }), 'extra/skills/a/SKILL.md': PAGE })).toEqual([
    '.claude-plugin/plugin.json:3:13 warning empty-manifest-path: skills path "./extra" holds nothing that Claude Code loads',
  ]);
});

test.each([
  ['a folder of skills', 'extra/a/SKILL.md'],
  ['one skill', 'extra/SKILL.md'],
])('allows %s', async (_, path) => {
  expect(await findingsOf({ ...manifestWith({ skills: './extra' }), [path]: PAGE })).toEqual([]);
});

test('an empty default folder beside a skill is INFO', async () => {
  const files = {
    [SKILL]: described(''),
    'commands/.gitkeep': '',
    '.claude-plugin/plugin.json': { name: 'demo', commands: './commands/' },
  };
  expect(await severitiesOf(files)).toEqual(['info empty-manifest-path']);
});

test.each([
  ['a misplaced file', { 'skills/a.md': PAGE }, 'warning misplaced-component'],
  ['an unreadable file', { 'skills/a/SKILL.md': '\0' }, 'critical unreadable-file'],
  ['nothing, in a plugin with nothing else', { 'skills/.gitkeep': '' }, 'warning empty-manifest-path'],
])('a folder with %s has one finding', async (_, files, finding) => {
  expect(await severitiesOf({ ...manifestWith({ skills: './skills' }), ...files })).toEqual([finding]);
});
