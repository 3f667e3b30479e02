// What the agent did, as the real Claude Code reports it. The model and the judge are scripts.
import { existsSync } from 'node:fs';
import { basename } from 'node:path';
import { expect, test } from 'vitest';
import { echo, jsonl, PLUGIN, skillText } from '../cases/support.ts';
import { resultsOf, runAgent as run, say, skillFolderOf, startScripted, use } from '../support/agent.ts';
import { folder } from '../support/folder.ts';
import { promptOf, startModel } from '../support/host.ts';
import { apiError, readPrompt, startJudge } from '../support/judge.ts';

const CASES = 'evals/datasets/a.jsonl';
const TRIGGERS = 'skills/greet/evals/triggers.json';

const skill = (name) => use('Skill', { skill: name });

test('skills are known by folder or front matter, unlisted or not, and can read their own files', async () => {
  const used = { skillUsed: ['greet', 'moved', 'quiet'], skillNotUsed: ['leave', 'manual', 'simplify'] };
  const root = folder({
    ...PLUGIN,
    'skills/greet/words.md': 'Merhaba',
    'skills/moved/SKILL.md': skillText('renamed'),
    'skills/quiet/SKILL.md': skillText('quiet', 'user-invocable: false\n'),
    'skills/manual/SKILL.md': skillText('manual', 'disable-model-invocation: true\n'),
    'skills/simplify/SKILL.md': skillText('simplify'),
    [CASES]: jsonl(echo('a', 'GO', { ...used, toolUsed: { name: 'Read', input: { file_path: 'words.md' } } })),
  });
  const read = (request) => use('Read', { file_path: `${skillFolderOf(request)}/words.md` });
  const model = await startScripted({ GO: [...['greet', 'renamed', 'quiet', 'manual', 'simplify'].map(skill), read] });
  const { outcomes, results, warnings } = await run(root, model.url);
  expect([outcomes, warnings]).toEqual([[['pass']], []]);
  expect(results[0].toolCalls.at(-1).result).toContain('Merhaba');
});

test('a server that dies, however late, and a manifest that is refused are errors', async () => {
  const model = await startModel();
  const cases = { [CASES]: jsonl(echo('a', 'hi', { exitSuccess: true })) };
  const late = { command: process.execPath, args: ['-e', 'setTimeout(() => process.exit(1), 4000)'] };
  const runs = await Promise.all([
    run(folder({ ...PLUGIN, ...cases, '.mcp.json': { mcpServers: { late } } }), model.url),
    run(folder({ ...PLUGIN, ...cases, '.claude-plugin/plugin.json': { name: 'demo', version: 1 } }), model.url),
  ]);
  expect(runs.flatMap(({ outcomes }) => outcomes)).toEqual([
    ['error', 'the server "plugin:demo:late" failed to start'],
    ['error', expect.stringContaining('did not load the plugin')],
  ]);
});

test('a skill fires after other calls, past an installed copy, and the session ends there', async () => {
  const wanted = { LATE: true, TAKEN: true, BUSY: false };
  const root = folder({
    ...PLUGIN,
    [TRIGGERS]: Object.entries(wanted).map(([query, should]) => ({ query, should_trigger: should })),
  });
  const look = use('Bash', { command: 'ls' });
  const model = await startScripted({
    LATE: [look, skill('greet'), ...Array(9).fill(look)],
    TAKEN: [skill('leave')],
    BUSY: Array(9).fill(look),
  });
  const HOME = folder({ '.claude/skills/greet/SKILL.md': '---\ndescription: INSTALLED copy\n---\nGo.\n' });
  const { outcomes, results, triggers } = await run(root, model.url, [TRIGGERS, '--max-turns', '4'], { HOME });
  expect(outcomes).toEqual([
    ['pass'],
    ['fail', '"demo:greet" did not fire on "TAKEN"; "demo:leave" took it'],
    ['pass'],
  ]);
  expect(triggers).toMatchObject([{ recall: { count: 1, of: 2 }, falseFires: { count: 0, of: 1 } }]);
  // A session that ran on would have been stopped by the limit, at its fifth turn.
  expect([results[0].turns < 5, results[0].inputTokens >= 200]).toEqual([true, true]);
  expect(JSON.stringify(model.requests)).not.toContain('INSTALLED');
});

test('a refused key and a time-out are not "did not fire"', async () => {
  const root = folder({ ...PLUGIN, [TRIGGERS]: [{ query: 'hi', should_trigger: false }] });
  const refusing = await startJudge();
  refusing.intercept = () => apiError(401);
  const silent = await startModel(() => new Promise(() => {}));
  const runs = await Promise.all([
    run(root, refusing.url, [TRIGGERS, '--no-trace'], { CLAUDE_CODE_MAX_RETRIES: '0' }),
    run(root, silent.url, [TRIGGERS, '--no-trace', '--timeout-seconds', '3']),
  ]);
  const unanswered = { results: [{ status: 'error' }], triggers: [{ falseFires: { of: 0 }, unanswered: 1 }] };
  expect(runs).toMatchObject([unanswered, unanswered]);
});

test('an eval passes while its skill says what to do, and fails when the body is "Do nothing"', async () => {
  const model = await startModel((request) => {
    if (!request.tools?.length) {
      const prompt = promptOf(request);
      const verdict = { reason: 'read from the calls', score: Number(/Write .*"ADA"/.test(prompt)) };
      return say(JSON.stringify(Object.fromEntries(readPrompt(prompt).ids.map((id) => [id, verdict]))));
    }
    const results = resultsOf(request);
    const name = /(Ada)/.exec(JSON.stringify(results[1] ?? ''))?.[1] ?? '';
    const work = [
      use('Read', { file_path: 'evals/name.txt' }),
      use('Write', { file_path: 'out.txt', content: name.toUpperCase() }),
    ];
    return (
      [skill('shout'), ...(promptOf(request).includes('SHOUT THE NAME') ? work : [])][results.length] ?? say('done')
    );
  });
  const withBody = (body) =>
    folder({
      'SKILL.md': `---\nname: shout\ndescription: Shouts.\n---\n${body}\n`,
      'evals/name.txt': 'Ada',
      'evals/evals.json': {
        skill_name: 'shout',
        evals: [
          { id: 1, prompt: 'Shout it', files: ['evals/name.txt'], expectations: ['The name is written in capitals'] },
        ],
      },
    });
  const runs = await Promise.all(
    ['SHOUT THE NAME', 'Do nothing'].map((body) => run(withBody(body), model.url, ['evals/evals.json'])),
  );
  expect(runs.flatMap(({ outcomes }) => outcomes)).toEqual([
    ['pass'],
    ['fail', 'not met: The name is written in capitals (read from the calls)'],
  ]);
});

test('a skill at the top of a repository fires even when skills/ lies beside it', async () => {
  const root = folder({
    'SKILL.md': skillText('router'),
    'skills/part/SKILL.md': skillText('part'),
    'evals/triggers.json': [{ query: 'GO', should_trigger: true }],
  });
  const model = await startScripted({ GO: [skill(basename(root))] });
  expect((await run(root, model.url, ['evals/triggers.json'])).outcomes).toEqual([['pass']]);
  expect([JSON.stringify(model.requests[0]).includes('router job'), existsSync(`${root}/SKILL.md`)]).toEqual([
    true,
    true,
  ]);
});
