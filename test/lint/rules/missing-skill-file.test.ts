import { expect, test } from 'vitest';
import { skillBody } from '../../../eval/lint/examples.ts';
import { findingsOf } from '../../support/lint.ts';

test.each([
  [
    'notes alone',
    { 'skills/ship/notes.md': 'Go.\n' },
    ['skills/ship:1:1 warning missing-skill-file: this folder has no SKILL.md, so it is not loaded'],
  ],
  [
    'a page that names only itself',
    { 'skills/ship/README.md': 'This is ship/.\n' },
    ['skills/ship:1:1 warning missing-skill-file: this folder has no SKILL.md, so it is not loaded'],
  ],
])('finds: %s', async (_, files, findings) => {
  expect(await findingsOf(files)).toEqual(findings);
});

test.each([
  [
    'files that a skill uses',
    { ...skillBody('Read [the rules](../policy/rules.md).'), 'skills/policy/rules.md': 'Go.\n' },
  ],
  ['a generated folder', { 'skills/generated/notes.md': 'Go.\n' }],
  ['a folder of folders', { 'skills/packs/other-host/notes.md': 'Go.\n' }],
  ['a shared folder', { 'skills/_shared/rules.md': 'Go.\n' }],
])('leaves alone: %s', async (_, files) => {
  expect(await findingsOf(files)).toEqual([]);
});
