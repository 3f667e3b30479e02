import { expect, test } from 'vitest';
import { manifestWith, marketplaceOf } from '../../../eval/lint/examples.ts';
import { findingsOf, severitiesOf } from '../../support/lint.ts';

test.each([
  [
    'a space',
    manifestWith({ name: 'my demo' }),
    ['.claude-plugin/plugin.json:2:11 critical invalid-plugin-name: plugin name "my demo" cannot be installed'],
  ],
  [
    'a scope',
    manifestWith({ name: '@team/demo' }),
    ['.claude-plugin/plugin.json:2:11 critical invalid-plugin-name: plugin name "@team/demo" cannot be installed'],
  ],
  [
    'a reserved prefix',
    manifestWith({ name: 'claude-notes' }),
    [
      '.claude-plugin/plugin.json:2:11 warning invalid-plugin-name: plugin name "claude-notes" is reserved for Anthropic, which fails validation',
    ],
  ],
  [
    'capitals',
    manifestWith({ name: 'My_Demo' }),
    [
      '.claude-plugin/plugin.json:2:11 info invalid-plugin-name: plugin name "My_Demo" is not in kebab case, which the Claude.ai marketplace requires',
    ],
  ],
  [
    'a borrowed name',
    manifestWith({ name: 'notes-for-claude' }),
    [
      '.claude-plugin/plugin.json:2:11 info invalid-plugin-name: plugin name "notes-for-claude" reads as one of Anthropic\'s own, which fails strict validation',
    ],
  ],
])('finds: %s', async (_, files, findings) => {
  expect(await findingsOf(files)).toEqual(findings);
});

test.each([
  ['a word that only starts alike', manifestWith({ name: 'claudette' })],
  [
    'a reserved name in a marketplace of Anthropic',
    {
      ...manifestWith({ name: 'claude-notes' }),
      '.claude-plugin/marketplace.json': { name: 'claude-plugins-official', owner: { name: 'Anthropic' }, plugins: [] },
    },
  ],
])('leaves alone: %s', async (_, files) => {
  expect(await findingsOf(files)).toEqual([]);
});

test('a name that the entry repeats has one warning', async () => {
  const files = { ...manifestWith({ name: 'claude-notes' }), ...marketplaceOf({ name: 'claude-notes', source: './' }) };
  expect((await severitiesOf(files)).sort()).toEqual(['info invalid-plugin-name', 'warning invalid-plugin-name']);
});
