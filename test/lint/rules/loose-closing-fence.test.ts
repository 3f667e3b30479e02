import { expect, test } from 'vitest';
import { SKILL } from '../../support/documents.ts';
import { findingsOf } from '../../support/lint.ts';

test('glued to the last value, with a rule further down', async () => {
  const files = { [SKILL]: '---\ndescription: Ships.\nlicense: MIT---\n\n# Ship\n\nGo.\n\n---\n' };
  expect(await findingsOf(files)).toEqual([
    'skills/ship/SKILL.md:3:13 warning loose-closing-fence: the closing "---" is not alone on its line',
  ]);
});

test('glued to the body', async () => {
  const files = { [SKILL]: '---\ndescription: Ships.\n---# Ship\n' };
  expect(await findingsOf(files)).toEqual([
    'skills/ship/SKILL.md:3:1 warning loose-closing-fence: the closing "---" is not alone on its line',
  ]);
});

test('indented', async () => {
  const files = { [SKILL]: '---\ndescription: Ships.\n  ---\nGo.\n' };
  expect(await findingsOf(files)).toEqual([
    'skills/ship/SKILL.md:3:3 warning loose-closing-fence: the closing "---" is not alone on its line',
  ]);
});

test('clean: a fence that ends the file', async () => {
  const files = { 'commands/go.md': '---\ndescription: Ships.\n---' };
  expect(await findingsOf(files)).toEqual([]);
});
