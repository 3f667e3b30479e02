import { expect, test } from 'vitest';
import { described, inProject, SKILL } from '../../support/documents.ts';
import { findingsOf } from '../../support/lint.ts';

test('a blank line before the fence', async () => {
  const files = { [SKILL]: `\n${described('')}` };
  expect(await findingsOf(files)).toEqual([
    'skills/ship/SKILL.md:2:1 critical ignored-front-matter: the opening "---" is not at the very start of the file, so every field is lost',
  ]);
});

test('a comment and a title before the fence', async () => {
  const files = { [SKILL]: `<!-- MIT -->\n# Ship\n${described('')}` };
  expect(await findingsOf(files)).toEqual([
    'skills/ship/SKILL.md:3:1 critical ignored-front-matter: the opening "---" is not at the very start of the file, so every field is lost',
  ]);
});

test('a code fence round the whole file', async () => {
  const files = { [SKILL]: '```markdown\n---\nname: ship\n---\nGo.\n```\n' };
  expect(await findingsOf(files)).toEqual([
    'skills/ship/SKILL.md:2:1 critical ignored-front-matter: the opening "---" is not at the very start of the file, so every field is lost',
  ]);
});

test('four hyphens', async () => {
  const files = { 'commands/go.md': `-${described('')}` };
  expect(await findingsOf(files)).toEqual([
    'commands/go.md:1:1 critical ignored-front-matter: the first line is not exactly "---", so every field is lost',
  ]);
});

test('a language after the fence', async () => {
  const files = { [SKILL]: '---yaml\nname: ship\n---\n' };
  expect(await findingsOf(files)).toEqual([
    'skills/ship/SKILL.md:1:1 critical ignored-front-matter: the first line is not exactly "---", so every field is lost',
  ]);
});

test('TOML', async () => {
  const files = { [SKILL]: '+++\nname = "ship"\n+++\n' };
  expect(await findingsOf(files)).toEqual([
    'skills/ship/SKILL.md:1:1 critical ignored-front-matter: the first line is not exactly "---", so every field is lost',
  ]);
});

test('code, which is never run', async () => {
  const files = { [SKILL]: '---js\n{ description: process.exit(7) }\n---\n' };
  expect(await findingsOf(files)).toEqual([
    'skills/ship/SKILL.md:1:1 critical ignored-front-matter: the front matter is code, not YAML, so every field is lost',
  ]);
});

test('no opening fence', async () => {
  const files = { [SKILL]: 'name: ship\n---\nGo.\n' };
  expect(await findingsOf(files)).toEqual([
    'skills/ship/SKILL.md:1:1 critical ignored-front-matter: the fields have no opening "---", so every field is lost',
  ]);
});

test('no closing fence in an agent', async () => {
  const files = { 'agents/a.md': '---\ntools: Read\nReview.\n' };
  expect(await findingsOf(files)).toEqual([
    'agents/a.md:1:1 critical ignored-front-matter: the front matter has no closing "---", so every field is lost, and with them any limit on its tools',
  ]);
});

test('carriage returns alone', async () => {
  const files = { [SKILL]: described('').replaceAll('\n', '\r') };
  expect(await findingsOf(files)).toEqual([
    'skills/ship/SKILL.md:1:1 critical ignored-front-matter: the lines end in a carriage return alone, so every field is lost',
  ]);
});

test('a rule file still loads', async () => {
  const files = inProject({ 'rules/ts.md': '\n---\npaths: src/**\n---\nUse tabs.\n' });
  expect(await findingsOf(files)).toEqual([
    '.claude/rules/ts.md:2:1 warning ignored-front-matter: the opening "---" is not at the very start of the file, so every field is lost, and with them any limit on where it applies',
  ]);
});

test('clean: a command that opens with a rule, or shows front matter as an example', async () => {
  const files = {
    'commands/a.md': '---\n\nTag the release.\n',
    'commands/b.md': 'Start the file with:\n\n---\nname: x\n---\n',
    'commands/c.md': '# Title\n\n---\n\nNote: be brief.\n',
  };
  expect(await findingsOf(files)).toEqual([]);
});

test('clean: a byte-order mark, CRLF and a space after the fence', async () => {
  const files = { [SKILL]: '\uFEFF--- \r\ndescription: Ships.\r\n--- \r\nGo.' };
  expect(await findingsOf(files)).toEqual([]);
});
