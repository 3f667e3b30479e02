import { existsSync, mkdirSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { describe, expect, test } from 'vitest';
import { parse } from 'yaml';
import { UNKNOWN_ACTION, workflowText } from '../../eval/init/workflow.ts';
import { brokenPlugin, soundPlugin, under } from '../plugin/fixtures.ts';
import { projectRoot, start } from '../support/cli.ts';
import { folder } from '../support/folder.ts';
import { git } from '../support/git.ts';
import { demo, releaseIn, repositoryOf } from '../support/release.ts';

const read = (...path) => readFileSync(join(...path), 'utf8');
const action = read(projectRoot, 'action.yml');
const { steps } = parse(action).runs;

/** Points the workflow at our action, so that actionlint checks its inputs and outputs too. */
function actionlint(workflow) {
  const cwd = folder({
    'skillgate/action.yml': action,
    '.github/workflows/example.yml': workflow.replaceAll('uses: OWNER/skillgate@main', 'uses: ./skillgate'),
  });
  mkdirSync(join(cwd, '.git'));
  return start('actionlint', [], { cwd });
}

test.each(readdirSync(join(projectRoot, 'examples/workflows')))('actionlint passes %s', async (name) => {
  const workflow = read(projectRoot, 'examples/workflows', name);
  expect(await actionlint(workflow)).toEqual({ code: 0, stdout: '', stderr: '' });
  expect((await actionlint(workflow.replace('args:', 'flags:'))).stdout).toContain('input "flags" is not defined');
});

const plan = { action: UNKNOWN_ACTION, root: 'my plugin', flags: ['--probe'], isOnline: true, hasJudge: true };

test('actionlint passes the workflow of --init', async () => {
  expect(await actionlint(workflowText(plan))).toEqual({ code: 0, stdout: '', stderr: '' });
});

test.each([
  ['--init', workflowText(plan)],
  ['the example', read(projectRoot, 'examples/workflows/release-gate.yml')],
])("each job of %s allows Claude Code's install script, which npm 12 would skip", (_, workflow) => {
  const installs = Object.values(parse(workflow).jobs).map((job) => job.steps.find(({ run }) => run)?.run);
  const allowed = expect.stringContaining('--allow-scripts=@anthropic-ai/claude-code');
  expect(installs).toEqual([allowed, allowed]);
});

test("actionlint passes the action's own steps, which it reads only in a workflow", async () => {
  const inputs = { root: { type: 'string' }, args: { type: 'string' } };
  const workflow = { on: { workflow_call: { inputs } }, jobs: { action: { 'runs-on': 'ubuntu-latest', steps } } };
  expect(await actionlint(JSON.stringify(workflow))).toEqual({ code: 0, stdout: '', stderr: '' });
});

describe('the action', () => {
  /** Runs its main step as the runner does. */
  async function runAction(files, env) {
    const cwd = folder(files);
    const temp = folder({ output: '', summary: '', 'step.sh': steps.at(-1).run });
    const run = await start('bash', ['--noprofile', '--norc', '-eo', 'pipefail', join(temp, 'step.sh')], {
      cwd,
      env: {
        GITHUB_ACTION_PATH: projectRoot,
        GITHUB_WORKSPACE: cwd,
        GITHUB_OUTPUT: join(temp, 'output'),
        GITHUB_STEP_SUMMARY: join(temp, 'summary'),
        RUNNER_TEMP: temp,
        ROOT: '.',
        ARGS: '',
        ...env,
      },
    });
    const outputs = Object.fromEntries(
      [...read(temp, 'output').matchAll(/^(.+?)=(.*)$/gm)].map((match) => match.slice(1)),
    );
    return { ...run, cwd, outputs, summary: read(temp, 'summary') };
  }

  test('annotates, summarises, keeps the reports and fails', async () => {
    const run = await runAction(under('my plugin', brokenPlugin), { ROOT: 'my plugin', ARGS: '--fail-on\ncritical\n' });
    expect(run).toMatchObject({ code: 1, outputs: { 'exit-code': '1' }, summary: expect.stringContaining('gone.sh') });
    expect(run.stdout).toMatch(/^::stop-commands::(.{36})\n[^]*CRITICAL[^]*\n::\1::\n::error file=my plugin\/hooks\//);
    expect(readdirSync(run.outputs.reports)).toEqual(
      expect.arrayContaining(['report.html', 'report.json', 'report.sarif', 'report.xml']),
    );
  });

  test('fetches the history of a shallow checkout, and goes on without a repository', async () => {
    const [source, cwd] = [repositoryOf(demo('1.0.0'), demo('1.1.0'), {}), folder()];
    git(source, 'tag', 'demo--v1.0.0', 'HEAD~');
    git(cwd, 'clone', '--depth=1', pathToFileURL(source).href, '.');
    const script = ['-eo', 'pipefail', '-c', steps.find(({ name }) => name === 'Fetch the history').run];
    expect(await start('bash', script, { cwd })).toMatchObject({ code: 0 });
    expect((await releaseIn(cwd)).plugins).toMatchObject([{ since: 'demo--v1.0.0' }]);
    expect(await start('bash', script, { cwd: folder() })).toMatchObject({ code: 0 });
  });

  test('passes a sound plugin', async () => {
    expect(await runAction(soundPlugin)).toMatchObject({ code: 0, summary: expect.stringContaining('Passed') });
  });

  test.each([
    ['.', 'scan-pii sub/evals'],
    ['sub', 'scan-pii evals'],
  ])('with the root %s, runs %s', async (ROOT, ARGS) => {
    const run = await runAction({ 'sub/evals/a.txt': 'IBAN DE89370400440532013000\n' }, { ROOT, ARGS });
    expect(run).toMatchObject({ code: 1, stdout: expect.stringContaining('::error file=sub/evals/a.txt,line=1,') });
  });

  test('takes a folder among its arguments', async () => {
    expect(await runAction(under('sub', soundPlugin), { ARGS: 'sub/' })).toMatchObject({ code: 0 });
  });

  test('a refused run is an error with no reports, and its arguments stay text', async () => {
    const run = await runAction(soundPlugin, { ARGS: '$(touch${IFS}made)' });
    expect(run).toMatchObject({ code: 2, stdout: expect.stringContaining('::error title=skillgate::No verdict') });
    expect(run.outputs).toEqual({ 'exit-code': '2' });
    expect(existsSync(join(run.cwd, 'made'))).toBe(false);
  });
});
