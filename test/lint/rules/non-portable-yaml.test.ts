import { expect, test } from 'vitest';
import { described, markdown, SKILL } from '../../support/documents.ts';
import { findingsOf, severitiesOf } from '../../support/lint.ts';

test('a colon in the description', async () => {
  const files = { [SKILL]: markdown('description: Ships: tags and publishes.') };
  expect(await findingsOf(files)).toEqual([
    'skills/ship/SKILL.md:2:14 warning non-portable-yaml: Claude Code reads this front matter, but strict YAML loaders do not: a colon inside an unquoted value starts a new key',
  ]);
});

test('a leading backtick', async () => {
  const files = { [SKILL]: markdown('description: `git tag` for releases.') };
  expect(await findingsOf(files)).toEqual([
    'skills/ship/SKILL.md:2:14 warning non-portable-yaml: Claude Code reads this front matter, but strict YAML loaders do not: plain value cannot start with reserved character `',
  ]);
});

test('tabs', async () => {
  const files = { [SKILL]: described('metadata:\n\towner: release') };
  expect(await findingsOf(files)).toEqual([
    'skills/ship/SKILL.md:4:1 warning non-portable-yaml: Claude Code reads this front matter, but strict YAML loaders do not: a tab cannot indent a line',
  ]);
});

test('a tag that strict loaders do not know', async () => {
  const files = { [SKILL]: described('metadata: !team\n  owner: release') };
  expect(await findingsOf(files)).toEqual([
    'skills/ship/SKILL.md:4:17 warning non-portable-yaml: Claude Code reads this front matter, but strict YAML loaders do not: unknown tag !<!team>',
  ]);
});

test('two hints in a skill', async () => {
  const files = { [SKILL]: described('argument-hint: [a] [b]') };
  expect(await findingsOf(files)).toEqual([
    'skills/ship/SKILL.md:3:20 info non-portable-yaml: Claude Code reads this front matter, but strict YAML loaders do not: text follows a closing quote or bracket',
  ]);
});

test('two hints in a command, as documented', async () => {
  const files = { 'commands/go.md': described('argument-hint: [a] [b]') };
  expect(await findingsOf(files)).toEqual([
    'commands/go.md:3:20 info non-portable-yaml: Claude Code reads this front matter, but strict YAML loaders do not: text follows a closing quote or bracket',
  ]);
});

test('clean: a colon with no space after it, and one hint', async () => {
  const files = { [SKILL]: markdown('description: Ships to https://example.com at 9:30.\nargument-hint: [a]') };
  expect(await findingsOf(files)).toEqual([]);
});

test('no other loader reads an agent', async () => {
  expect(await severitiesOf({ 'agents/a.md': markdown('description: Reviews it: twice.', 'Go.') })).toEqual([
    'info non-portable-yaml',
  ]);
});
