import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { cli, projectRoot } from '../support/cli.ts';
import { folder, writeFiles } from '../support/folder.ts';
import { git } from '../support/git.ts';
import { COMMAND, DATASET, echo, jsonl, run, startService, withCases, withCommand } from './support.ts';

const ARRAY = 'evals/cases/b.json';
const SUITE = 'docs/__tests__/guide.eval.yaml';
const planned = (id, more = {}) => ({ id, user_input: 'hi', planner_proposal: { a: 'é' }, expected_a: 'é', ...more });
const yaml = (check, module = 'docs') => `module: ${module}\nchecks:\n  - { id: c, judge: deterministic, ${check} }\n`;

const ALL = {
  [DATASET]: jsonl(echo('z', 'café'), echo('y', 'one', { equals: 'two' }, { tags: ['slow'] })),
  [ARRAY]: `${JSON.stringify([planned('x', { tags: ['plan'] })], null, 2)}\n`,
  [SUITE]: yaml("kind: regex, target: /body, pattern: '^Één\\nline\\n?$'"),
  'docs/guide.md': '---\ntitle: Guide\n---\nÉén\nline\n',
};

test("the repository's own cases are green with no model, and its skills have suites", async () => {
  const { code, cases } = await run(projectRoot, ['--no-trace']);
  expect([code, cases.passRate, cases.warnings]).toEqual([0, 1, []]);
  expect(new Set(cases.results.map(({ target }) => target))).toEqual(
    new Set(['recorded', 'echo', 'hooks', 'plugin', 'document']),
  );
  expect(cases.results.filter(({ judge }) => judge)).toEqual([]);
  expect((await cli(['cases', 'list', '--require-suites'], { cwd: projectRoot })).code).toBe(0);
});

test('files load in sorted order and cases in file order, and other files are left alone', async () => {
  const others = {
    'evals/greet/case.yaml': '{ not ours',
    'evals/greet/prompt.md': 'Hello',
    'evals/datasets/._a.jsonl': '\0',
    [`node_modules/x/${SUITE}`]: '{',
    [`.claude/worktrees/copy/${SUITE}`]: '{',
  };
  const { cases } = await run(folder({ ...ALL, ...others }));
  expect(cases.results.map(({ id, file, line, status }) => `${id} ${file}:${line} ${status}`)).toEqual([
    `docs/c ${SUITE}:3 pass`,
    `x ${ARRAY}:2 pass`,
    `z ${DATASET}:1 pass`,
    `y ${DATASET}:2 fail`,
  ]);
});

test.each([
  ['a byte-order mark', (text) => `\uFEFF${text}`],
  ['CRLF', (text) => text.replaceAll('\n', '\r\n')],
  ['no final line end', (text) => text.trimEnd()],
  ['UTF-16', (text) => Buffer.from(`\uFEFF${text}`, 'utf16le')],
  ['Windows-1252', (text) => Buffer.from(text, 'latin1')],
  ['blank lines', (text, path) => (path.endsWith('.md') ? text : `\n${text.replaceAll('\n', '\n  \n')}`)],
  ['a mark on each line', (text, path) => (path === DATASET ? text.replace(/^(?=.)/gm, '\uFEFF') : text)],
])('files saved with %s give the same results', async (_, save) => {
  const saved = Object.fromEntries(Object.entries(ALL).map(([path, text]) => [path, save(text, path)]));
  const { outcomes } = await run(folder(saved));
  expect(outcomes).toEqual([['pass'], ['pass'], ['pass'], ['fail', 'equals: expected "two", got "one"']]);
});

const second = (line) => ({ [DATASET]: jsonl(echo('ok')) + (typeof line === 'string' ? line : jsonl(line)) });
const expecting = (expected, more) => second(echo('a', 'x', expected, more));
const checking = (check) => ({ [SUITE]: yaml(check), 'docs/guide.json': {} });

test.each([
  [second('{"id": "a",}'), /a\.jsonl:2:11: invalid JSON: .*trailing comma/],
  [second('[]'), /a\.jsonl:2:1: the top level must be an object/],
  [{ [DATASET]: [echo('a')] }, /a\.jsonl:1: invalid JSON: each line/],
  [
    second('{"id":"a","input":{"prompt":"\\":"},"expect":{"equals":"","equals" :"b"}}'),
    /:2:\d+: the key "equals" is given twice/,
  ],
  [expecting({ contians: ['x'] }), /:2:\d+: expect has the unknown key "contians"; did you mean "contains"/],
  [
    expecting({ equals: 'x' }, { maxTurn: 2 }),
    /:2:\d+: the top level has the unknown key "maxTurn"; did you mean "maxTurns"/,
  ],
  [expecting({ equals: 'x' }, { tag: 'a' }), /unknown key "tag"; did you mean "tags"/],
  [expecting({ equals: 'x' }, { contains: ['a'] }), /unknown key "contains"; it belongs at another level/],
  [expecting({ equals: 'x' }, { input: { prompt: '', expect: {} } }), /input has the unknown key "expect"/],
  [{ [ARRAY]: [planned('a', { exepcted_b: 1 })] }, /unknown key "exepcted_b"; it looks like an assertion/],
  [{ [ARRAY]: [planned('a', { planner_proposals: 1 })] }, /did you mean "planner_proposal"/],
  [expecting({}), /:2:\d+: expect asserts nothing/],
  [expecting({ contains: [], fileContains: {} }), /expect asserts nothing/],
  [expecting({ notContains: [' '] }), /expect.notContains\[0\] must not be blank/],
  [expecting({ regex: '(' }), /:2:\d+: expect.regex is a bad regex: Unterminated group/],
  [expecting({ custom: 'gone.mjs' }), /expect.custom names "gone.mjs", which does not exist/],
  [expecting({ fileCreated: './a' }, { files: { a: '' } }), /is a starting file, so it asserts nothing/],
  [{ ...second(''), [ARRAY]: [planned('ok')] }, /a\.jsonl:1: duplicate id "ok", first at evals\/cases\/b\.json:2/],
  [{ [ARRAY]: { cases: [] } }, /b\.json:1:1: the top level must be a list/],
  [{ [ARRAY]: [planned('a'), planned('b', { expect_a: 1 })] }, /b\.json:\d+:5: \[1\] has the unknown key "expect_a"/],
  [{ [ARRAY]: [{ id: 'a', user_input: '' }] }, /b\.json:2:3: \[0\] asserts nothing/],
  [{ [ARRAY]: [planned('a', { expected_a_contains: '' })] }, /\[0\].expected_a_contains must not be empty/],
  [{ [SUITE]: 'module: [' }, /guide\.eval\.yaml:1:\d+: invalid YAML/],
  [{ [SUITE]: '- a' }, /the top level must be an object/],
  [{ [SUITE]: 'module: a\nchecks: []' }, /:2:9: checks must not be empty/],
  [checking('kind: regexp, target: ""'), /:3:\d+: checks\[0\].kind must be .*did you mean "regex"/],
  [checking('kind: not_empty, target: "", pattern: a'), /checks\[0\] has the unknown key "pattern"/],
  [checking('kind: not_empty, target: title'), /target must be a JSON pointer/],
  [checking('kind: equals, target: /'), /checks\[0\] lacks "expected"/],
  [checking('kind: array_length, target: /'), /needs "min" or "max"/],
  [checking('kind: array_length, target: /, min: 3, max: 2'), /min \(3\) is above max \(2\)/],
  [checking('kind: regex, target: /, pattern: a, flags: z'), /bad regex: Invalid flags/],
  [{ [SUITE]: ALL[SUITE] }, /there is no guide.yaml, guide.yml, guide.json or guide.md beside __tests__/],
  [{ ...ALL, 'docs/guide.json': {} }, /could be about guide.json or guide.md/],
  [{ ...ALL, 'docs/guide.md': '---\ntitle: "open\n---\n' }, /docs\/guide.md:\d+:\d+: invalid front matter/],
  [{ [DATASET]: '\n', [ARRAY]: [] }, /no cases in evals\/cases\/b.json or evals\/datasets\/a.jsonl/],
  [{}, /no cases in evals\/datasets\/\*.jsonl/],
  [second('x\n'.repeat(1000)), /:21:1: invalid JSON.*\nonly the first 20 problems are shown\n$/],
])('a bad file exits 2 before anything runs, with its place (%#)', async (files, message) => {
  const root = folder({ ...files, 'target.cjs': "require('fs').writeFileSync('ran', 'yes')", ran: 'no' });
  const { code, stdout, stderr } = await run(root, COMMAND);
  expect([code, stdout, readFileSync(join(root, 'ran'), 'utf8')]).toEqual([2, '', 'no']);
  expect(stderr).toMatch(message);
});

test.each(['../a', 'a/../../b', '/tmp/a', 'C:a', 'a\\..\\b', 'a/.. /b', '.', 'a\0'])(
  "the path %j cannot be used in a case's folder",
  async (path) => {
    const root = withCases(
      echo('a', 'x', { equals: '' }, { files: { [path]: '' } }),
      echo('b', 'x', { fileCreated: [path] }),
      echo('c', 'x', { fileContains: { [path]: 'x' } }),
    );
    const { code, stderr } = await run(root, COMMAND);
    expect([code, stderr.match(/inside the case's folder/g).length]).toEqual([2, 3]);
  },
);

test.each([
  [[DATASET], ['z', 'y']],
  [['evals/cases', ARRAY], ['x']],
  [['evals'], ['x', 'z', 'y']],
  [['docs'], ['docs/c']],
  [['.'], ['docs/c', 'x', 'z', 'y']],
  [['evals/*/*.jsonl'], ['z', 'y']],
  [
    ['--tags', 'slow,plan'],
    ['x', 'y'],
  ],
  [
    ['--suite', 'a', '--suite', 'docs/guide'],
    ['docs/c', 'z', 'y'],
  ],
  [['--suite', ARRAY], ['x']],
  [
    ['--case', 'c', '--case', 'z'],
    ['docs/c', 'z'],
  ],
  [['--module', 'docs'], ['docs/c']],
  [
    ['--shard', '1/3'],
    ['docs/c', 'y'],
  ],
  [['--shard', '2/3'], ['x']],
  [['--shard', '3/3'], ['z']],
])('%j selects %j', async (args, ids) => {
  expect((await run(folder({ ...ALL, 'package.json': {} }), args)).ids).toEqual(ids);
});

test.each([
  [['gone'], 'gone does not exist'],
  [['evals/*.jsonl'], 'has no case files'],
  [['docs/guide.md'], 'a case file ends in .jsonl'],
  [['--tags', 'slow,plna'], 'no case has the tag "plna"; did you mean "plan"?'],
  [['--case', 'q'], 'no case has the id "q"'],
  [['--tags', 'slow', '--suite', 'b'], 'no cases fit all of the filters'],
  [['--shard', '5/5'], 'no cases are left for shard 5/5'],
  [['--shard', '0/2'], 'Give I/N'],
])('%j exits 2', async (args, message) => {
  expect(await run(folder(ALL), args)).toMatchObject({ code: 2, stderr: expect.stringContaining(message) });
});

test('a folder of cases may be a link, and an empty file draws a warning', async () => {
  const shared = folder({ 'a.jsonl': jsonl(echo('a')), 'empty.jsonl': '' });
  const { ids, cases } = await run(folder({ 'evals/datasets': `-> ${shared}` }));
  expect([ids, cases.warnings]).toEqual([['a'], ['evals/datasets/empty.jsonl has no cases']]);
  expect((await run(folder({ 'data/b.jsonl': jsonl(echo('b')), 'evals/datasets': '-> ../data' }))).ids).toEqual(['b']);
});

test('list shows the skills and modules that have no suite, and --require-suites fails on them', async () => {
  const skill = '---\ndescription: Ships.\n---\n';
  const cwd = folder({
    '.claude-plugin/plugin.json': { name: 'demo' },
    'skills/ship/SKILL.md': skill,
    'skills/ship/__tests__/SKILL.eval.yaml': yaml('kind: not_empty, target: /description', 'ship'),
    '.claude/skills/ship': '-> ../../skills/ship',
    'skills/plan/SKILL.md': skill,
    'modules/billing/rates/__tests__/eu.eval.yaml': yaml('kind: not_empty, target: /', 'billing'),
    'modules/billing/rates/eu.yaml': 'vat: 20',
    'modules/search/index.yaml': 'a: 1',
  });
  const { code, report } = await cli(['cases', 'list', '--module', 'ship', '--format', 'json'], { cwd });
  expect([code, report.caseList.suites.map(({ name }) => name), report.caseList.uncovered]).toEqual([
    0,
    ['ship/SKILL'],
    [
      { kind: 'module', name: 'search/index', path: 'modules/search/index.yaml' },
      { kind: 'skill', name: 'plan', path: 'skills/plan/SKILL.md' },
    ],
  ]);
  const required = await cli(['cases', 'list', '--require-suites'], { cwd });
  expect([required.code, required.stderr]).toEqual([
    1,
    expect.stringMatching(/^FAIL +plan +the skill at skills.plan.SKILL.md has no suite$/m),
  ]);
  expect((await cli(['cases', 'list'])).code).toBe(2);
});

test('--require-suites counts the deep skills that Tier 1 checks, and not those that it leaves out', async () => {
  const places = ['skills/ship', 'teams/legal/review', 'fixtures/a', 'scratch/b', 'imported/c'];
  const cwd = folder({
    '.claude-plugin/plugin.json': { name: 'demo' },
    ...Object.fromEntries(places.map((place) => [`${place}/SKILL.md`, `---\ndescription: Does ${place}.\n---\n`])),
    'skills/ship/__tests__/SKILL.eval.yaml': yaml('kind: not_empty, target: /description', 'ship'),
    '.gitignore': 'scratch/\n',
    'config.json': { ignore: ['imported'] },
  });
  git(cwd, 'init');
  const { code, report } = await cli(['cases', 'list', '--require-suites', '--format', 'json'], { cwd });
  expect([code, report.caseList.uncovered.map(({ path }) => path)]).toEqual([1, ['teams/legal/review/SKILL.md']]);
});

test('validate checks a file that lives anywhere, and runs it only when asked', async () => {
  const away = folder({
    'new cases.jsonl': jsonl(echo('z', 'a', { equals: 'b' })),
    'bad.json': '[{}]',
    'note.eval.yaml': yaml('kind: not_empty, target: /a'),
    'note.yaml': 'a: 1',
  });
  const cwd = folder(ALL);
  const validate = (name, ...args) =>
    cli(['cases', 'validate', join(away, name), ...args], { cwd, env: { EVAL_TAGS: 'slow' } });
  expect(await validate('new cases.jsonl')).toMatchObject({
    code: 0,
    stderr: expect.stringContaining(
      `the id "z" is already used at ${DATASET}:1\nCase suites: Passed (1 valid case in 1 suite, not run)`,
    ),
  });
  const ran = await validate('new cases.jsonl', '--run', '--target', 'echo');
  expect([ran.code, ran.stderr]).toEqual([1, expect.stringMatching(/is already used at .*\nCases FAILED: .*\n$/)]);
  expect((await validate('note.eval.yaml', '--run')).code).toBe(0);
  expect((await validate('bad.json')).code).toBe(2);
  expect(() => readFileSync(join(cwd, '.evals/last-run.jsonl'))).toThrow('ENOENT');
});

test("a YAML candidate is about the document in its module's folder, and with none it is checked but cannot run", async () => {
  const check = 'kind: equals, target: /title, expected: Guide';
  const away = folder({ 'guide.eval.yaml': yaml(check), 'draft.eval.yaml': yaml(check, 'new') });
  const validate = (files, name, ...args) =>
    cli(['cases', 'validate', join(away, name), ...args], { cwd: folder(files) });
  expect((await validate(ALL, 'guide.eval.yaml', '--run')).code).toBe(0);
  expect(await validate({ ...ALL, 'old/docs/guide.md': '' }, 'guide.eval.yaml', '--run')).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('it could be about docs/guide.md or old/docs/guide.md'),
  });
  expect(await validate(ALL, 'draft.eval.yaml')).toMatchObject({
    code: 0,
    stderr: expect.stringContaining('cannot be run'),
  });
  expect((await validate(ALL, 'draft.eval.yaml', '--run')).code).toBe(2);
});

test('with no cases, neither list nor validate passes', async () => {
  const cwd = folder({ 'modules/search/a.txt': '', 'empty.jsonl': '\n' });
  expect(await cli(['cases', 'list'], { cwd })).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('the module at modules/search has no suite'),
  });
  expect(await cli(['cases', 'validate', 'empty.jsonl'], { cwd })).toMatchObject({
    code: 2,
    stderr: 'error: no cases in empty.jsonl\n',
  });
});

test('each document at any depth is a module that needs its own suite', async () => {
  const cwd = folder({
    'modules/roles/finance/clerk.yaml': 'a: 1',
    'modules/roles/finance/teller.yaml': 'a: 1',
    'modules/roles/finance/__tests__/clerk.eval.yaml': yaml('kind: not_empty, target: /a', 'clerk'),
    'modules/roles/README.md': 'About roles',
    'modules/roles/role.schema.json': {},
    'modules/top.json': {},
  });
  const { code, report } = await cli(['cases', 'list', '--require-suites', '--format', 'json'], { cwd });
  expect([code, report.caseList.uncovered]).toEqual([
    1,
    [
      { kind: 'module', name: 'roles/finance/teller', path: 'modules/roles/finance/teller.yaml' },
      { kind: 'module', name: 'top', path: 'modules/top.json' },
    ],
  ]);
});

test('a schema beside the cases, a name and an empty description are all accepted', async () => {
  const root = folder({
    [DATASET]: jsonl({ ...echo('a'), name: 'Says hello' }),
    'evals/datasets/case.schema.json': { type: 'object' },
    [ARRAY]: [planned('b', { name: 'Plans' })],
    [SUITE]: `description:\n${yaml('kind: not_empty, target: /a, name: Has a, description: ')}`,
    'docs/guide.json': { a: 1 },
  });
  expect([(await run(root, ['evals/datasets'])).ids, (await run(root)).ids]).toEqual([['a'], ['docs/c', 'b', 'a']]);
});

test("a project's own fields reach the target", async () => {
  const root = writeFiles(withCommand('console.log(JSON.stringify({ os: given.platform_id }))'), {
    [ARRAY]: [{ id: 'a', user_input: 'hi', platform_id: 'darwin', expected_os: 'darwin' }],
    'own.jsonl': jsonl({ ...echo('b'), locale: 'tr', input: { prompt: 'hello', user: 7 } }),
  });
  expect((await run(root, [ARRAY, ...COMMAND])).outcomes).toEqual([['pass']]);
  const { flags, requests } = await startService();
  await run(root, ['own.jsonl', ...flags]);
  expect(requests[0].body).toEqual({ id: 'b', prompt: 'hello', turns: 1, maxOutputTokens: 512, locale: 'tr', user: 7 });
});

test('recorded replies that lack an expected field point to the command target, once', async () => {
  const warningsOf = async (...cases) => (await run(folder({ [ARRAY]: cases }))).cases.warnings;
  expect(await warningsOf(planned('a', { expected_b: 1 }), planned('b', { expected_c: 1 }))).toEqual([
    expect.stringContaining('--target command'),
  ]);
  expect(await warningsOf(planned('a', { expected_a: 'other' }))).toEqual([]);
});

test('list prints each suite, and each case with its tags', async () => {
  const cwd = folder({ [DATASET]: jsonl(echo('first'), echo('second', 'b', undefined, { tags: ['slow', 'net'] })) });
  expect((await cli(['cases', 'list'], { cwd })).stderr).toMatchInlineSnapshot(`
    "      Suites  Cases
          a       2      evals/datasets/a.jsonl

          Cases   Suite
          first   a
          second  a      slow, net

    Case suites: Passed (2 valid cases in 1 suite, not run)
    "
  `);
});
