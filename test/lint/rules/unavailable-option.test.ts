import { expect, test } from 'vitest';
import { described, SKILL } from '../../support/documents.ts';
import { findingsOf } from '../../support/lint.ts';

const OPTION = { type: 'string', title: 'Option', description: 'An option.' };
const MANIFEST = {
  '.claude-plugin/plugin.json': { name: 'demo', userConfig: { remote: OPTION, token: { ...OPTION, sensitive: true } } },
};

test('an undeclared key, and a sensitive one', async () => {
  const files = { ...MANIFEST, [SKILL]: described('', 'Push to ${user_config.url} with ${user_config.token}.') };
  expect(await findingsOf(files)).toEqual([
    'skills/ship/SKILL.md:4:9 warning unavailable-option: "${user_config.url}" names no option of this plugin, so it is not replaced',
    'skills/ship/SKILL.md:4:33 warning unavailable-option: the option "token" is sensitive, so the host withholds it here',
  ]);
});

test('clean: a declared key, and an example', async () => {
  const files = {
    ...MANIFEST,
    [SKILL]: described(
      '',
      'Push to ${user_config.remote}. Write ${user_config.KEY}.\n\n```json\n{ "url": "${user_config.url}" }\n```',
    ),
  };
  expect(await findingsOf(files)).toEqual([]);
});
