import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test, vi } from 'vitest';
import { DATASET, echo, jsonl } from '../cases/support.ts';
import { brokenHooks, soundPlugin } from '../plugin/fixtures.ts';
import { cli } from '../support/cli.ts';
import { folder, writeFiles } from '../support/folder.ts';
import { commitAll } from '../support/git.ts';
import { hook, standInHost } from '../support/probe.ts';

const GATE = { 'config.json': { release_gate: ['probe', 'cases'] } };
const stopCase = (decision) => ({ id: 'stop', input: { event: 'Stop' }, expect: { decision } });
const WORKING = { ...hook('true', 'Stop'), [DATASET]: jsonl(stopCase('none')) };
const WARNED = { 'skills/cut/SKILL.md': '---\ndescription: Cuts #1 off.\n---\nCut.\n' };

const rootOf = (files) => commitAll(folder({ ...soundPlugin, ...files }));
const run = (args, cwd) => cli([...args, '--no-sandbox'], { cwd, env: standInHost() });
const reportOf = async (args, files) => (await run([...args, '--format', 'json'], rootOf(files))).report;
const partsOf = (report) => ['tier1', 'release', 'probe', 'cases', 'tier2'].filter((part) => report[part]);

describe('--all', () => {
  test('passes a sound plugin with no rubrics, and runs none of its code unasked', async () => {
    const report = await reportOf(['--all'], WORKING);
    expect([report.exitCode, partsOf(report)]).toEqual([0, ['tier1', 'release']]);
    expect(report.inapplicable).toEqual([{ part: 'Tier 2', reason: 'there are no rubrics' }]);
  });

  test.each([
    [{ 'calibration/plan/good/a.score-5.md': 'Good.' }],
    [{ 'calibration/record.json': { version: 1, samples: {} } }],
    [{ 'config.json': { judge_models: { default: 'claude-haiku-4-5' } } }],
    [{ 'config.json': { tiers: { tier_2_smoke: { seed: 1 } } } }],
    [{}, '--seed=1'],
  ])('%j %s with no rubrics is an error', async (files, ...flags) => {
    const { errors, exitCode } = await reportOf(['--all', ...flags], files);
    expect([errors, exitCode > 0]).toEqual([[expect.stringMatching(/^Tier 2: found no rubrics/)], true]);
  });

  test('release_gate adds its parts, to --all alone', async () => {
    const report = await reportOf(['--all'], { ...GATE, ...WORKING });
    expect([report.exitCode, partsOf(report)]).toEqual([0, ['tier1', 'release', 'probe', 'cases']]);
    expect(partsOf(await reportOf([], { ...GATE, ...WORKING }))).toEqual(['tier1']);
  });

  test('the gate leaves the last trace alone', async () => {
    const cwd = rootOf({ ...GATE, ...WORKING, '.evals/last-run.jsonl': 'paid for' });
    expect([(await run(['--all'], cwd)).code, readFileSync(join(cwd, '.evals/last-run.jsonl'), 'utf8')]).toEqual([
      0,
      'paid for',
    ]);
  });

  test("a dry run starts none of the plugin's code", async () => {
    const mark = join(folder(), 'ran');
    const report = await reportOf(['--all', '--dry-run'], { ...GATE, ...WORKING, ...hook(`: > ${mark}`, 'Stop') });
    expect([report.inapplicable.map(({ part }) => part), report.cases.plan.cases]).toEqual([['Probe', 'Tier 2'], 1]);
    expect(existsSync(mark)).toBe(false);
  });
});

test('echo and the stub pass nothing in --cases, even when config chooses them', async () => {
  const config = { cases: { target: 'echo' }, judge: { provider: 'stub' } };
  const report = await reportOf(['--cases'], {
    'config.json': config,
    [DATASET]: jsonl(echo('a', 'hi', { contains: ['hi'] })),
  });
  expect([report.exitCode, report.errors]).toEqual([2, [expect.stringContaining('skillgate cases init')]]);
});

test.each([
  [['--all'], { ...GATE, ...WORKING }, 'Passed (exit 0)'],
  [['--probe'], { 'skills/bad/SKILL.md': '---\ndescription: "open\n---\n' }, 'Failed in Tier 1 (exit 1)'],
  [
    ['--cases'],
    { ...WORKING, ...WARNED, [DATASET]: jsonl(stopCase('deny')) },
    'Failed in Golden cases; warnings in Tier 1 (exit 1)',
  ],
  [[], WARNED, 'Only warnings, in Tier 1 (exit 2)'],
  [['--fail-on', 'critical'], WARNED, 'Passed; warnings in Tier 1 (exit 0)'],
  [
    ['--probe'],
    hook({ type: 'prompt', prompt: 'Done?' }, 'Stop'),
    'No verdict; something went unchecked in Probe (exit 2)',
  ],
  [['--cases'], {}, 'No verdict; a part did not run (exit 2)'],
])('the last line of %j is the verdict of the whole run: %#', async (args, files, verdict) => {
  expect((await run(args, rootOf(files))).stderr.split('\n').slice(-2)).toEqual([`Result: ${verdict}`, '']);
});

test('each part is printed as it ends, and once', async () => {
  const signals = folder();
  const waitFor = `until [ -e ${signals}/$0 ]; do sleep 0.05; done`;
  const waiting = hook({ type: 'command', command: 'sh', args: ['-c', waitFor.replace('$0', '$STEP')] }, 'Stop');
  const config = { release_gate: ['probe', 'cases'], plugin_probe: { env: { STEP: 'probe' } } };
  const cases = jsonl({ ...stopCase('none'), env: { STEP: 'cases' } });
  const running = run(['--all'], rootOf({ ...waiting, 'config.json': config, [DATASET]: cases }));
  const headings = () => running.output.stderr.match(/^(Tier \d|Release|Probe|Cases|Result)(?=:| PASSED)/gm);
  await vi.waitFor(() => expect(headings()).toEqual(['Tier 1', 'Release']), 30_000);
  writeFiles(signals, { probe: '' });
  await vi.waitFor(() => expect(headings()).toEqual(['Tier 1', 'Release', 'Probe']), 30_000);
  writeFiles(signals, { cases: '' });
  await running;
  expect(headings()).toEqual(['Tier 1', 'Release', 'Probe', 'Cases', 'Tier 2', 'Result']);
});

test('a finding that only the probe can add to Tier 1 still reaches the console', async () => {
  const skill = '---\ndescription: Ships.\n---\n<!-- skillgate-disable-file unoffered-tool -->\nShip.\n';
  const { code, stderr } = await run(['--probe'], rootOf({ 'skills/ship/SKILL.md': skill }));
  expect([code, stderr]).toEqual([2, expect.stringContaining('[unused-suppression]')]);
});

test('the page puts what failed first, and has no meter for a run that used no tokens', async () => {
  const cwd = rootOf({ ...GATE, ...WORKING, ...WARNED, [DATASET]: jsonl(stopCase('deny')) });
  await run(['--all', '--format', 'html=page.html'], cwd);
  const page = readFileSync(join(cwd, 'page.html'), 'utf8');
  expect([...page.matchAll(/<section id="(\w+)"/g)].map(([, id]) => id)).toEqual([
    'cases',
    'tier1',
    'release',
    'probe',
  ]);
  expect(page).not.toContain('Tokens against the caps');
});

test.each([
  [{ version: 1, release_date: '2026-01-01' }, 1],
  [{ release_gate: true }, 1],
  [{ name: 'app', release_gate: ['lint'] }, 1],
  [{ name: 'app', release_gate: ['cases'] }, 1, 'cases'],
  [{ judge_models: {}, release_date: '2026-01-01' }, 1],
  [{ relase_gate: ['cases'] }, 2],
])('whose config is %j', async (config, code, part) => {
  const result = await run(
    ['--all', '--format', 'json'],
    rootOf({ 'config.json': config, ...WORKING, 'hooks/hooks.json': brokenHooks }),
  );
  expect([result.code, result.stdout && result.report.cases && 'cases']).toEqual([code, code === 2 ? '' : part]);
});
