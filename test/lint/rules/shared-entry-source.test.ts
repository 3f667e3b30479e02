import { expect, test } from 'vitest';
import { manifestWith, marketplaceOf } from '../../../eval/lint/examples.ts';
import { findingsOf, severitiesOf } from '../../support/lint.ts';

const page = (job) => `---\ndescription: Does the job called ${job}.\n---\nGo.\n`;
const market = (source, a, b, ...paths) => ({
  '.claude-plugin/plugin.json': undefined,
  ...marketplaceOf({ name: 'a', source, ...a }, { name: 'b', source, ...b }),
  ...Object.fromEntries(paths.map((path) => [path, page(path)])),
});
const COMMANDS = [{ commands: './commands/a.md' }, { commands: './commands/b.md' }];
const SKILLS = [{ skills: './skills/a' }, { skills: './skills/b' }];

test.each([
  ['commands/b.md', market('./', ...COMMANDS, 'commands/a.md', 'commands/b.md')],
  ['p/skills/b/SKILL.md', market('./p', ...SKILLS, 'p/skills/a/SKILL.md', 'p/skills/b/SKILL.md')],
  ['commands/a.md', market('./', {}, {}, 'commands/a.md')],
  ['commands/a.md and 1 more component', market('./', {}, {}, 'commands/a.md', 'commands/b.md')],
])('both entries install %s', async (path, files) => {
  expect(await findingsOf(files)).toEqual([
    `.claude-plugin/marketplace.json:9:17 warning shared-entry-source: "a" shares its source with another entry, so both install ${path}`,
  ]);
});

test.each([
  ["skills in the marketplace's own folder", market('./', ...SKILLS, 'skills/a/SKILL.md', 'skills/b/SKILL.md')],
  ['a bundle of all skills', market('./', SKILLS[0], {}, 'skills/a/SKILL.md', 'skills/b/SKILL.md')],
])('leaves alone: %s', async (_, files) => {
  expect(await findingsOf(files)).toEqual([]);
});

test('two names for one manifest share nothing by mistake', async () => {
  const files = { ...market('./', {}, {}, 'commands/a.md'), ...manifestWith({ name: 'a' }) };
  expect(await severitiesOf(files)).toEqual(['info mismatched-marketplace-entry']);
});
