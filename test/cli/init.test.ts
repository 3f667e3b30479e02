import { readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { soundPlugin, under } from '../plugin/fixtures.ts';
import { cli } from '../support/cli.ts';
import { folder } from '../support/folder.ts';
import { commitAll } from '../support/git.ts';
import { setFiles } from '../support/judge.ts';
import { hook, standInHost } from '../support/probe.ts';

const WORKFLOW = '.github/workflows/skillgate.yml';
const guarded = { ...soundPlugin, ...hook("if grep -q 'rm -rf'; then echo No. >&2; exit 2; fi", 'PreToolUse', 'Bash') };

const run = (args, cwd) => cli([...args, '--no-sandbox', '--format', 'json'], { cwd, env: standInHost() });
const read = (...path) => readFileSync(join(...path), 'utf8');
const actionsOf = ({ report }) => report.init.files.map(({ action, file }) => `${action} ${file}`);
const contentsOf = (root) =>
  readdirSync(root, { recursive: true })
    .filter((path) => !/^\.git\b(?!i|h)/.test(path) && statSync(join(root, path)).isFile())
    .map((path) => [path, read(root, path)]);
const stepOf = (root, job) => parse(read(root, WORKFLOW)).jobs[job].steps.at(-1);

test('writes a gate that passes, and nothing in a dry run or a second run', async () => {
  const cwd = commitAll(folder(guarded));
  const files = ['evals/datasets/hooks.jsonl', 'config.json', '.gitignore', WORKFLOW];
  const before = contentsOf(cwd);
  const planned = await run(['--init', '--dry-run'], cwd);
  expect([planned.code, contentsOf(cwd)]).toEqual([0, before]);
  const first = await run(['--init'], cwd);
  expect([actionsOf(planned), actionsOf(first)]).toEqual([1, 2].map(() => files.map((file) => `created ${file}`)));
  expect(JSON.parse(read(cwd, 'config.json'))).toEqual({ version: 1, release_gate: ['probe', 'cases'] });
  expect(first.report.init.next.at(-1)).toBe('run the gate with: skillgate --all');

  const written = contentsOf(cwd);
  const second = await run(['--init'], cwd);
  expect([second.code, actionsOf(second), contentsOf(cwd)]).toEqual([0, files.map((file) => `kept ${file}`), written]);
  const { report } = await run(['--all'], commitAll(cwd));
  expect([report.release.verdict, report.cases.verdict, report.probe.verdict]).toEqual(['pass', 'pass', 'pass']);
});

test('adds to files as people save them, and leaves the rest', async () => {
  const cwd = folder({
    ...guarded,
    'config.json': '\uFEFF{\r\n\t"limits": { "skill_chars": 9000 },\r\n\t"theirs": 1.50\r\n}\r\n',
    '.gitignore': 'dist\r\n.evals-old',
    [WORKFLOW]: 'mine',
  });
  await run(['--init'], cwd);
  expect(read(cwd, 'config.json')).toMatch(
    /^\uFEFF\{\r\n\t"limits": \{ "skill_chars": 9000 \},\r\n\t"theirs": 1\.50,\r\n\t"release_gate"/,
  );
  expect([read(cwd, '.gitignore'), read(cwd, WORKFLOW)]).toEqual(['dist\r\n.evals-old\r\n.evals/\r\n', 'mine']);
});

test("leaves another program's config.json alone, and its own is then found", async () => {
  const cwd = folder({ ...guarded, 'config.json': '{"port": 80}' });
  expect(actionsOf(await run(['--init'], cwd))).toContain('created eval/config.json');
  expect([read(cwd, 'config.json'), (await run(['--all'], cwd)).report.cases.verdict]).toEqual([
    '{"port": 80}',
    'pass',
  ]);
});

test('the gate has only what fits, and accepts only what no machine could probe', async () => {
  const servers = { far: { type: 'http', url: 'http://127.0.0.1:9/' }, keyed: { command: 'node', args: ['${KEY}'] } };
  const cwd = folder({ ...soundPlugin, '.mcp.json': servers });
  const { report } = await run(['--init'], cwd);
  const config = { version: 1, release_gate: ['probe'], plugin_probe: { accept_skipped: ['remote'] } };
  expect(JSON.parse(read(cwd, 'config.json'))).toEqual(config);
  expect(report.init.next).toContainEqual(expect.stringContaining('cannot check everything here (secret)'));
  const bare = folder({ 'SKILL.md': soundPlugin['skills/ship/SKILL.md'] });
  expect(actionsOf(await run(['--init'], bare))).toEqual(['created .gitignore', `created ${WORKFLOW}`]);
});

test("keeps the skips that config accepts, finds the user's own cases, and goes online for npx", async () => {
  const servers = { far: { type: 'http', url: 'http://127.0.0.1:9/' }, packed: { command: 'no-such/npx', args: [] } };
  const own = { id: 'own', input: { run: 'true' }, expect: { exitSuccess: true } };
  const cwd = folder({
    ...soundPlugin,
    '.mcp.json': servers,
    'config.json': { plugin_probe: { accept_skipped: ['secret'] } },
    'evals/datasets/own.jsonl': JSON.stringify(own),
  });
  await run(['--init'], cwd);
  const config = { plugin_probe: { accept_skipped: ['secret'] }, release_gate: ['probe', 'cases'] };
  expect([JSON.parse(read(cwd, 'config.json')), stepOf(cwd, 'release').with.args]).toEqual([config, '--all --online']);
});

test('a config that is not UTF-8 is left whole', async () => {
  const cwd = folder(soundPlugin);
  const bytes = Buffer.from('\uFEFF{ "limits": { "skill_chars": 9000 } }', 'utf16le');
  writeFileSync(join(cwd, 'config.json'), bytes);
  const { code, stderr } = await run(['--init'], cwd);
  expect([code, stderr, readFileSync(join(cwd, 'config.json'))]).toEqual([
    2,
    expect.stringContaining('is not UTF-8'),
    bytes,
  ]);
});

test.each([guarded, soundPlugin])('Ctrl-C leaves nothing written: %#', async (files) => {
  const cwd = folder(files);
  const before = contentsOf(cwd);
  const { code, stderr } = await cli(['--init', '--no-sandbox'], {
    cwd,
    env: standInHost(),
    signal: AbortSignal.abort(),
  });
  expect([code, stderr, contentsOf(cwd)]).toEqual([2, expect.stringContaining('nothing was written'), before]);
});

test('the workflow lies at the top, names the repository of skillgate, and keeps the key from a pull request', async () => {
  const manifest = { devDependencies: { skillgate: 'github:team/skillgate#abc123' } };
  const top = commitAll(folder({ ...under('my: plugin', { ...guarded, ...setFiles(1) }), 'package.json': manifest }));
  await run(['--init'], join(top, 'my: plugin'));
  const base = 'origin/${{ github.base_ref }}';
  expect(stepOf(top, 'change')).toEqual({
    uses: 'team/skillgate@abc123',
    with: { root: 'my: plugin', args: `--probe --cases --new-since ${base} --release ${base}` },
  });
  expect(stepOf(top, 'release')).toMatchObject({
    with: { args: '--all' },
    env: { ANTHROPIC_API_KEY: expect.any(String) },
  });
});

test.each([
  [['--init', '--fix'], guarded, '--fix does not go with --init'],
  [['--init'], { 'notes.txt': '' }, 'found no plugin'],
  [['--init'], { ...guarded, 'config.json': {}, 'eval/config.json': {} }, "are another program's"],
])('%j is refused, and writes nothing: %#', async (args, files, message) => {
  const cwd = folder(files);
  const before = contentsOf(cwd);
  const { code, stderr } = await run(args, cwd);
  expect([code, stderr, contentsOf(cwd)]).toEqual([2, expect.stringContaining(message), before]);
});
