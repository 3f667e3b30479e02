import { expect, test } from 'vitest';
import { answer } from '../../plugin/scripts/answer.mjs';
import { withCli } from './fixtures.ts';

/** What a command with this help text is started with. */
async function startedWith(words, help = '--no-sandbox') {
  const script = `console.log(process.argv[2] === '--help' ? '${help}' : process.argv.slice(2).join(' '))`;
  const context = withCli(script);
  const reply = await answer('check', '', context, words);
  return reply.split('\n')[0].replaceAll(context.cwd, '').replaceAll('\\', '/');
}

test.each([
  [['lint', 'judge', 'record'], '/judge /record'],
  [['probe', 'plugins/a'], '--probe /plugins/a'],
  [['rule', 'dead-matcher'], 'rules dead-matcher'],
])('%j runs %s', async (words, started) => {
  expect(await startedWith(words)).toBe(started);
});

test.each([
  [['probe', '--no-sandbox']],
  [['probe', '.', '--online']],
  [['lint', '--all']],
  [['rule', '--output=x']],
  [['rule']],
  [['cases', 'run']],
  [[]],
])('%j is refused', async (words) => {
  expect(await startedWith(words)).toMatch(/^skillgate did not run: usage/);
});

test('a command from before the sandbox does not probe', async () => {
  expect(await startedWith(['probe'], '--probe')).toContain('has no sandbox');
});
