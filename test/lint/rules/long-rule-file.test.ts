import { expect, test } from 'vitest';
import { inProject } from '../../support/documents.ts';
import { findingsOf } from '../../support/lint.ts';

test('one character past the default', async () => {
  const files = inProject({ 'rules/a.md': 'x'.repeat(12_001) });
  expect(await findingsOf(files)).toEqual([
    '.claude/rules/a.md:1:1 warning long-rule-file: the rule file has 12,001 characters; the limit is 12,000',
  ]);
});

test('a limit from config', async () => {
  const files = { 'rules/a.md': 'Sign every tag.\n', 'config.json': { limits: { rule_chars: 10 } } };
  expect(await findingsOf(files)).toEqual([
    'rules/a.md:1:1 warning long-rule-file: the rule file has 16 characters; the limit is 10',
  ]);
});

test('clean: an emoji is one character', async () => {
  const files = { 'rules/a.md': '🚀'.repeat(12_000) };
  expect(await findingsOf(files)).toEqual([]);
});
