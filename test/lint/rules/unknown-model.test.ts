import { expect, test } from 'vitest';
import { hook } from '../../../eval/lint/examples.ts';
import { described, SKILL } from '../../support/documents.ts';
import { findingsOf, lintPlugin } from '../../support/lint.ts';

test('a slip in an agent', async () => {
  const files = { 'agents/a.md': described('model: sonet') };
  expect(await findingsOf(files)).toEqual([
    'agents/a.md:3:8 warning unknown-model: "sonet" is neither a model alias nor a model id',
  ]);
});

test('a retired model', async () => {
  const files = { [SKILL]: described('model: claude-3-5-sonnet-20241022') };
  expect(await findingsOf(files)).toEqual([
    'skills/ship/SKILL.md:3:8 warning unknown-model: the model "claude-3-5-sonnet-20241022" is retired',
  ]);
});

test.each([
  ['default', 'inherit'],
  ['claude-sonet-4-5', 'claude-sonnet-4-5'],
  ['claude-opus-4.1', 'claude-opus-4-1'],
  ['Sonnet 4.5', 'claude-sonnet-4-5'],
  ['claude-haiku', 'haiku'],
  ['inheirt', 'inherit'],
])('%s suggests %s', async (model, meant) => {
  const { findings } = await lintPlugin({ [SKILL]: described(`model: ${model}`) });
  expect(findings).toMatchObject([{ rule: 'unknown-model', help: `did you mean "${meant}"?` }]);
});

test.each([
  'Sonnet',
  'opus[1m]',
  'inherit',
  'claude-haiku-4-5-20251001',
  'claude-newfamily-7',
  'us.anthropic.claude-opus-4-1-v1:0',
  'claude-opus-4-1@20250805',
])('%s is clean', async (model) => {
  expect(await findingsOf({ [SKILL]: described(`model: ${model}`) })).toEqual([]);
});

test('a slip in a prompt hook', async () => {
  expect(await findingsOf(hook({ type: 'prompt', prompt: 'Done?', model: 'hiaku' }, 'Stop'))).toEqual([
    'hooks/hooks.json:9:22 warning unknown-model: "hiaku" is neither a model alias nor a model id',
  ]);
});
