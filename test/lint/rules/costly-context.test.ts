import { expect, test } from 'vitest';
import { configured, hook, probed } from '../../support/probe.ts';

const adding = (limit) => ({
  ...hook('echo 0123456789', 'UserPromptSubmit'),
  ...configured({ max_context_chars: limit }),
});

test('one character past the ceiling is too many', async () => {
  expect(await probed(adding(9))).toEqual([
    '.claude-plugin/plugin.json:2:11 warning costly-context: the plugin adds 10 characters to every conversation; the limit is 9',
  ]);
  expect(await probed(adding(10))).toEqual([]);
});
