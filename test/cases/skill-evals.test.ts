import Ajv from 'ajv';
import { describe, expect, test } from 'vitest';
import reportSchema from '../../schemas/report.schema.json' with { type: 'json' };
import { cli } from '../support/cli.ts';
import { folder } from '../support/folder.ts';
import { KEY, startJudge } from '../support/judge.ts';
import { DATASET, echo, jsonl, PLUGIN, run, runSessions, session, skillText } from './support.ts';

const TRIGGERS = 'skills/greet/evals/triggers.json';
const EVALS = 'skills/greet/evals/evals.json';
const queries = (wanted) => Object.entries(wanted).map(([query, should]) => ({ query, should_trigger: should }));
const list = (cwd, ...args) => cli(['cases', 'list', ...args, '--format', 'json'], { cwd });
const GREET = ['Skill', { skill: 'greet' }];

test('a plain run leaves them alone; a named file, glob or folder loads them, and needs the agent', async () => {
  const root = folder({ ...PLUGIN, [DATASET]: jsonl(echo('a')), [TRIGGERS]: queries({ hi: true, bye: false }) });
  expect((await run(root)).ids).toEqual(['a']);
  for (const path of [TRIGGERS, 'skills/*/evals/*.json', 'skills/greet/evals', 'skills'])
    expect((await run(root, [path, '--target', 'agent', '--dry-run'])).ids).toEqual([
      'greet/triggers/1',
      'greet/triggers/2',
    ]);
  expect((await run(root, [TRIGGERS])).stderr).toMatch(
    /^error: .*needs tool calls, which echo lacks; use --target agent.*\n$/,
  );
});

test.each([
  ['a.json', { suites: [{ name: 'x' }] }],
  ['a.json', [{ question: 'q', answer: 'a' }]],
  ['a.jsonl', jsonl(...Array(30).fill({ input: 'q', ideal: 'a' }))],
  ['a.yaml', 'prompts: [a]\ntests: []\n'],
])("another tool's %s gets one line", async (name, content) => {
  const { code, stderr } = await run(folder({ [name]: content }), [name]);
  expect([code, stderr]).toEqual([2, expect.stringMatching(/^error: .*not a format that skillgate reads\n$/)]);
});

test.each([
  [[{ query: 'a', should_trigger: 'maybe' }], /:4:23: \[0\].should_trigger must be true or false/],
  [{ runs_per_query: 0, queries: queries({ a: true }) }, /runs_per_query must be a whole number/],
])('a bad value exits 2 with its place (%#)', async (content, message) => {
  expect((await run(folder({ ...PLUGIN, [TRIGGERS]: content }), [TRIGGERS])).stderr).toMatch(message);
});

test('list counts trigger sets, evals and plugin eval folders as suites', async () => {
  const cwd = folder({
    ...PLUGIN,
    [TRIGGERS]: queries({ hi: true }),
    'skills/plan/SKILL.md': skillText('plan'),
    'skills/plan/evals/evals.json': { rows: [] },
    'skills/ship/SKILL.md': skillText('ship'),
    'evals/evals.json': { skill_name: 'ship', evals: [{ prompt: 'go', expected_output: 'A tag.' }] },
    'evals/goodbye/prompt.md': 'Say goodbye.',
    'evals/goodbye/graders/fired.md': 'The demo:leave skill is used.',
  });
  const { code, report } = await list(cwd, '--require-suites');
  const { suites, uncovered, warnings } = report.caseList;
  expect(suites.map(({ command, cases }) => [command, cases.length]).sort()).toEqual([
    ['claude plugin eval .', 1],
    ['skillgate cases run evals/evals.json --target agent', 1],
    [`skillgate cases run ${TRIGGERS} --target agent`, 1],
  ]);
  expect([code, uncovered.map(({ name }) => name)]).toEqual([1, ['plan']]);
  expect(warnings).toEqual([expect.stringMatching(/^skills\/plan\/evals\/evals.json.*not a format/)]);
  expect((await run(cwd, ['evals/goodbye/prompt.md'])).stderr).toContain('belongs to claude plugin eval');
});

test("a plugin's evals find their files beside evals/, and a file with none yet is only empty", async () => {
  const root = folder({
    'p/skills/greet/SKILL.md': skillText('greet'),
    'p/.claude-plugin/plugin.json': { name: 'p' },
    'p/evals/a.txt': 'a',
    'p/evals/evals.json': {
      skill_name: 'greet',
      evals: [{ prompt: 'go', files: ['evals/a.txt'], should_trigger: true }],
    },
    'q/evals.json': { cases: [] },
  });
  const { cases } = await run(root, ['p/evals', 'q/evals.json', '--target', 'agent', '--dry-run']);
  expect(cases.warnings).toEqual(['q/evals.json has no cases']);
});

test('two skills of one name keep their ids apart', async () => {
  const files = Object.fromEntries(
    ['a', 'b'].flatMap((plugin) => [
      [`${plugin}/greet/SKILL.md`, skillText('greet')],
      [`${plugin}/greet/evals.json`, queries({ hi: true })],
    ]),
  );
  const { ids } = await run(folder(files), ['*/greet/evals.json', '--target', 'agent', '--dry-run']);
  expect(ids).toEqual(['greet/evals/1', 'b/greet/evals/1']);
});

describe.runIf(process.platform !== 'win32')('on an agent', () => {
  test('a trigger set gives recall, false fires and takers; errors and time-outs are in neither rate', async () => {
    const sessions = {
      // It never ends, so this passes only if the run is stopped at the call.
      late: session([['Read', {}], ['Skill', { skill: 'leave' }], GREET], { result: null }),
      taken: session([['Skill', { skill: 'leave' }]]),
      refused: session([], { result: { is_error: true } }),
      busy: session([['Read', {}]], { result: { subtype: 'error_max_turns', is_error: true, num_turns: 11 } }),
      eager: session([GREET]),
      slow: session([], { result: null }),
    };
    const root = folder({
      ...PLUGIN,
      [TRIGGERS]: queries({ late: true, taken: true, refused: true, busy: false, eager: false }),
      'skills/greet/slow.json': queries({ slow: false }),
    });
    const { cases, outcomes, stdout, stderr } = await runSessions(root, sessions, [TRIGGERS, '--format', 'console']);
    expect(outcomes).toEqual([
      ['pass'],
      ['fail', '"demo:greet" did not fire on "taken"; "demo:leave" took it'],
      ['error', 'Claude Code: done'],
      ['pass'],
      ['fail', '"demo:greet" took "eager", and should not have'],
    ]);
    expect(cases.results[0]).toMatchObject({
      inputTokens: 300,
      outputTokens: 60,
      turns: 3,
      cost: expect.closeTo(0.0006),
    });
    const half = { count: 1, of: 2, rate: 0.5, interval: [0.0945, 0.9055] };
    const takenBy = [{ skill: 'demo:leave', cases: ['greet/triggers/2'] }];
    expect(cases.triggers).toEqual([{ skill: 'greet', recall: half, falseFires: half, unanswered: 1, takenBy }]);
    expect(stderr).toMatch(/greet +1\/2 = 50%, 95% CI 9–91% .* demo:leave \(1\)/);
    const validate = new Ajv({ allowUnionTypes: true }).compile(reportSchema);
    expect(validate(JSON.parse(stdout)) || validate.errors).toBe(true);

    const slow = await runSessions(root, sessions, ['skills/greet/slow.json', '--timeout-seconds', '0.2']);
    expect([slow.outcomes, slow.cases.triggers[0].falseFires.of]).toEqual([[['error', 'timed out after 0.2 s']], 0]);
  });

  test("a file's runs and threshold hold, half the runs is firing, and --repeat beats the file", async () => {
    const set = {
      skill: 'greet',
      runs_per_query: 2,
      trigger_threshold: 0.5,
      queries: [
        { q: 'yes', expect: 'trigger', split: 'train' },
        { q: 'no', expect: 'no-trigger', split: 'validation' },
      ],
    };
    const root = folder({ ...PLUGIN, [TRIGGERS]: set });
    const sessions = { yes: [session(), session([GREET])], no: [session(), session([GREET])] };
    const statuses = async (...args) =>
      (await runSessions(root, sessions, [TRIGGERS, ...args])).outcomes.map(([each]) => each);
    expect([await statuses(), await statuses('--repeat', '1', '--tags', 'validation')]).toEqual([
      ['pass', 'fail'],
      ['pass'],
    ]);
  });

  test('a skill that the host did not load is an error, and one outside the plugins is loaded', async () => {
    const root = folder({
      ...PLUGIN,
      [TRIGGERS]: queries({ a: false }),
      'draft/SKILL.md': skillText('draft'),
      'draft/evals.json': queries({ b: true }),
    });
    const sessions = { a: session([], { init: { skills: ['greet'] } }), b: session([['Skill', { skill: 'draft' }]]) };
    expect((await runSessions(root, sessions, [TRIGGERS, 'draft/evals.json'])).outcomes).toEqual([
      ['pass'],
      ['error', 'Claude Code did not load the skill "greet"'],
    ]);
  });

  test("evals with an old name test the root's only skill, which skills/ beside it does not hide", async () => {
    const root = folder({
      'router/SKILL.md': skillText('router'),
      'router/skills/README.md': '',
      'evals.json': { skill_name: 'old', queries: queries({ a: true }) },
    });
    const sessions = { a: session([['Skill', { skill: 'router' }]], { init: { skills: ['router'] } }) };
    const { outcomes, cases, seen } = await runSessions(root, sessions, ['evals.json']);
    expect([outcomes, cases.warnings]).toEqual([
      [['pass']],
      [expect.stringContaining('test the only skill, "router"')],
    ]);
    expect(seen().files).toContain('.claude/skills/router');
  });

  test('with no judge, an eval is an error before a session is paid for', async () => {
    const root = folder({ ...PLUGIN, [EVALS]: [{ prompt: 'a', expected_output: 'A greeting.' }] });
    const { outcomes, seen } = await runSessions(root, { a: session() }, [EVALS]);
    expect(outcomes).toEqual([['error', expect.stringMatching(/^the agent was not run.*ANTHROPIC_API_KEY/)]]);
    expect(seen).toThrow('ENOENT');
  });

  test('an eval gets its files, and the judge checks each expectation against the output and the calls', async () => {
    const verdict = {
      D1: { score: 1, reason: 'seen' },
      D2: { score: 0, reason: 'no such call' },
      D3: { score: 1, reason: '' },
    };
    const judge = await startJudge(() => ({ text: JSON.stringify(verdict) }));
    const evals = [
      { id: 7, prompt: 'plain', expected_output: 'A greeting.', must_have: ['x'] },
      { id: 8, prompt: 'lost', files: ['../leave/SKILL.md'], expectations: ['It greets'] },
      { id: 9, prompt: 'bare', assertions: [] },
      {
        id: 0,
        prompt: 'full',
        files: ['evals/files', { path: 'note.txt', content: 'hi' }],
        assertions: ['It greets', { text: 'It runs the script' }, { type: 'contains', value: 'Ada' }],
      },
    ];
    const root = folder({
      ...PLUGIN,
      [EVALS]: { skill_name: 'greet', evals },
      'skills/greet/evals/files/a.pdf': Buffer.from([0, 255]),
    });
    const sessions = { plain: session(), full: session([['Write', { content: 'Hello, Ada' }]]) };
    const env = { ANTHROPIC_API_KEY: KEY, ANTHROPIC_BASE_URL: judge.url };
    const { outcomes, ids, cases, seen } = await runSessions(root, sessions, [EVALS], env);
    expect([ids[0], outcomes]).toEqual([
      'greet/evals/7',
      [
        ['pass'],
        ['error', `it cannot run: its input file "../leave/SKILL.md" is not in the skill's folder`],
        ['error', 'it cannot run: it expects nothing'],
        ['fail', 'not met: It runs the script (no such call)'],
      ],
    ]);
    expect(cases.warnings[0]).toBe(`${EVALS}: skillgate does not read "must_have"`);
    expect(seen().prompt).toBe('full\n\nInput files: evals/files, note.txt');
    expect(seen().files).toEqual(expect.arrayContaining(['evals/files/a.pdf', 'note.txt']));
    const [plain, full] = judge.calls.map(({ body }) => body.messages[0].content);
    expect(plain).toMatch(/<reference-\w+>\nA greeting.\n/);
    expect(full).toMatch(/<actions-\w+>\n1\. Write {"content":"Hello, Ada"}[^]*D3: {"type":"contains","value":"Ada"}/);
  });
});
