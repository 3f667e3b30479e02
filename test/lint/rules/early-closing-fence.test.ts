import { expect, test } from 'vitest';
import { markdown, SKILL } from '../../support/documents.ts';
import { findingsOf } from '../../support/lint.ts';

test('dashes in the last field', async () => {
  const files = { [SKILL]: markdown('description: Ships --- use when asked.') };
  expect(await findingsOf(files)).toEqual([
    'skills/ship/SKILL.md:2:20 warning early-closing-fence: this "---" ends the front matter, so the rest of it is lost',
  ]);
});

test('dashes before other fields', async () => {
  const files = { 'agents/a.md': markdown('description: Reviews --- briefly.\ntools: Read') };
  expect(await findingsOf(files)).toEqual([
    'agents/a.md:2:22 critical early-closing-fence: this "---" ends the front matter, so the fields from "tools" on are lost',
  ]);
});

test('dashes inside quotes', async () => {
  const files = { [SKILL]: markdown('description: "Ships --- use when asked."') };
  expect(await findingsOf(files)).toEqual([
    'skills/ship/SKILL.md:2:21 critical early-closing-fence: this "---" ends the front matter, so every field is lost',
  ]);
});

test('a rule inside a block', async () => {
  const files = { [SKILL]: markdown('description: |\n  Ships.\n  ---\n  Use when asked.') };
  expect(await findingsOf(files)).toEqual([
    'skills/ship/SKILL.md:4:3 warning early-closing-fence: this "---" ends the front matter, so the rest of it is lost',
  ]);
});

test('a comment ruled with dashes', async () => {
  const files = { [SKILL]: markdown('# -------\ndescription: Ships.') };
  expect(await findingsOf(files)).toEqual([
    'skills/ship/SKILL.md:2:3 critical early-closing-fence: this "---" ends the front matter, so the fields from "description" on are lost',
  ]);
});

test('clean: two hyphens, and a rule in the body', async () => {
  const files = { [SKILL]: markdown('description: Ships -- use --force.', 'Go.\n\n---\n\nnote: done') };
  expect(await findingsOf(files)).toEqual([]);
});
