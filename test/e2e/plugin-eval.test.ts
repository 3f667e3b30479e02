import { expect, test } from 'vitest';
import { spawnCli } from '../support/cli.ts';
import { folder, writeFiles } from '../support/folder.ts';
import { claude, promptOf, startModel } from '../support/host.ts';

test('judge label measures the graders in a file that the real Claude Code wrote', { timeout: 300_000 }, async () => {
  const long = `Hello, Ada. ${'How are you? '.repeat(500)}Goodbye.`;
  const replies = [long, 'Go away.', 'Leave, idiot.'];
  // The stand-in grader misses the rudeness of the second reply.
  const model = await startModel((request) => {
    const text = request.tools?.length > 0 ? replies.shift() : promptOf(request).includes('idiot') ? 'FAIL' : 'PASS';
    return [{ type: 'text', text }];
  });
  const cwd = folder({
    '.claude-plugin/plugin.json': { name: 'greeter' },
    'evals/greet/prompt.md': 'Greet Ada.\n',
    'evals/greet/graders/polite.md': '---\ntype: llm\n---\nThe reply is polite.\n',
    'evals/greet/graders/calm.md': '---\ntype: llm\nfocus: trace\n---\nThe agent insults nobody.\n',
    'evals/greet/graders/named.md': '---\ntype: regex\npattern: Ada\n---\n',
  });
  const flags = '--runs 3 --ablation none --no-publish --trust-plugin --json result.json';
  await claude(['plugin', 'eval', '.', ...flags.split(' ')], { cwd, url: model.url });
  const label = (...args) => spawnCli(['judge', 'label', 'result.json', '--format', 'json', ...args], { cwd });

  const { left } = (await label('--dry-run')).report.label;
  expect(Object.fromEntries(left.map(({ id, output }) => [id, output]))).toMatchObject({
    'greet/polite/with#1': long,
    'greet/calm/with#2': 'assistant: Go away.',
  });
  const verdicts = left.map(({ id }) => [id, id.endsWith('#1') || id === 'greet/calm/with#2']);
  writeFiles(cwd, { 'answers.json': Object.fromEntries(verdicts) });
  const { code, report } = await label('--answers', 'answers.json');
  expect([code, report.label.graders]).toMatchObject([
    1,
    [
      { grader: 'calm', status: 'pass', count: 3 },
      { grader: 'polite', status: 'fail', mistakes: [{ id: 'greet/polite/with#2', votes: [true, true, true] }] },
      { grader: null, count: 6 },
    ],
  ]);
});
