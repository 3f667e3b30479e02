import { expect, test } from 'vitest';
import { skill, skillBody } from '../../../eval/lint/examples.ts';
import { findingsOf } from '../../support/lint.ts';

test('a comment one line too early', async () => {
  expect(await findingsOf(skillBody('<!-- skillgate-disable-next-line broken-link -->\n\n[a](a.md)'))).toEqual([
    'skills/ship/SKILL.md:4:1 warning unused-suppression: the comment silences no broken-link finding',
    'skills/ship/SKILL.md:6:5 warning broken-link: the linked file "a.md" does not exist',
  ]);
});

test('a comment shown as an example is no comment', async () => {
  const comment = '<!-- skillgate-disable-file broken-link -->';
  expect(await findingsOf(skillBody(`Write \`${comment}\`:\n\n~~~\n${comment}\n~~~`))).toEqual([]);
});

test('a comment in a script that could not be checked', async () => {
  const files = { ...skill(), 'skills/ship/scripts/a.py': '# skillgate-disable-file script-syntax-error\ndef\n' };
  expect(await findingsOf(files, { env: {} })).toEqual([]);
});
