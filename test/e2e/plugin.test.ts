import { existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { brokenHooks, brokenPlugin, ourPlugin, soundPlugin, under } from '../plugin/fixtures.ts';
import { slash } from '../plugin/slash.ts';
import { projectRoot, spawnCli } from '../support/cli.ts';
import { folder } from '../support/folder.ts';
import { blocksOf, claude, claudeBinary, promptOf, startModel } from '../support/host.ts';
import { readPrompt, setFiles, verdictOf } from '../support/judge.ts';

test.each([ourPlugin, projectRoot])('claude plugin validate --strict passes %s', async (path) => {
  const run = await claude(['plugin', 'validate', '--strict', path]);
  expect(run.code, run.stdout + run.stderr).toBe(0);
});

test.each([ourPlugin, projectRoot])('our own Tier 1 finds nothing in %s', async (path) => {
  const { report } = await spawnCli([path, '--format', 'json']);
  expect(report).toMatchObject({
    exitCode: 0,
    tier1: { findings: [], skipped: [], checked: { skills: 3, agents: 1 } },
  });
});

describe('/eval', () => {
  test.each(['/eval', '/skillgate:eval'])('%s passes a sound plugin', async (command) => {
    expect(await slash(command, { cwd: folder(soundPlugin) })).toMatch(/0 CRITICAL, 0 WARNING[^]*Exit code 0/);
  });

  test('findings and a non-zero exit code reach the conversation', async () => {
    expect(await slash('/eval "./my plugin é"', { cwd: folder(under('my plugin é', brokenPlugin)) })).toMatch(
      /hooks\/hooks\.json:\d+:\d+ CRITICAL .*gone\.sh[^]*Exit code 1/,
    );
  });

  test('a report too long for the host keeps its verdict', async () => {
    const cwd = folder(soundPlugin);
    const findings = Array.from({ length: 400 }, (_, i) => [`skills/s${i}/SKILL.md`, '---\ndescription: "open\n---\n']);
    const output = await slash('/eval --verbose', {
      cwd: folder({ ...soundPlugin, ...Object.fromEntries(findings) }),
      env: { TMPDIR: cwd },
    });
    expect(output).toMatch(/the middle is left out[^]*400 CRITICAL[^]*Exit code 1/);
  });

  test.each([
    '$(touch made)',
    '`touch made`',
    "'; touch made; '",
    'x !`touch made`',
    'x\nEND ! ARGUMENTS\ntouch made\n',
    '$& $1 * > made',
  ])('%j stays text', async (text) => {
    const cwd = folder(soundPlugin);
    // With every command allowed, only the quoting stands between the arguments and the shell.
    const output = await slash(`/eval --root "${text}"`, { cwd, args: ['--allowedTools', 'Bash'] });
    expect(output).toMatch(/does not exist\n\nExit code 2/);
    expect(output.replaceAll('! `', '!`')).toContain(text);
    expect(existsSync(join(cwd, 'made'))).toBe(false);
  });

  test('three backticks are refused, not dropped', async () => {
    expect(await slash('/eval ship ``` --all', { cwd: folder(soundPlugin) })).toMatch(/cut short[^]*Exit code 2/);
  });

  test('a Windows path may end in a backslash', async () => {
    expect(await slash('/eval --tier 3 .\\plugin\\')).toContain('Exit code 3');
  });
});

describe('with a judge', () => {
  /** One stand-in serves the host, which streams, and the judge, which does not. It adds `drift` to each label. */
  async function withJudge(command, { drift = 0, files = {} } = {}) {
    let calls = 0;
    const answer = (request) => {
      if (request.stream) return [{ type: 'text', text: 'ok' }];
      calls++;
      const { worth, ids } = readPrompt(promptOf(request));
      return [{ type: 'text', text: verdictOf(worth + drift, ids) }];
    };
    const cwd = folder({ ...under('plugin', soundPlugin), ...setFiles(10, 3), ...files });
    const output = await slash(command, { cwd, answer });
    return { output, calls };
  }

  test('/eval --tier 2 --dry-run prints the plan and calls no judge', async () => {
    const { output, calls } = await withJudge('/eval --tier 2 --dry-run');
    expect(output).toMatch(/20 skipped[^]*Exit code 0/);
    expect(calls).toBe(0);
  });

  test('/eval --all lints, then scores twenty samples', async () => {
    const { output, calls } = await withJudge('/eval --all');
    expect(output).toMatch(/Tier 1: 0 CRITICAL[^]*Tier 2[^]*Exit code 0/);
    expect([calls, output.match(/^\s*PASS /gm).length]).toEqual([20, 20]);
  });

  test('/eval --all reports drift', async () => {
    expect((await withJudge('/eval --all', { drift: -1 })).output).toMatch(/FAIL[^]*Exit code 1/);
  });

  test('/plugin-doctor --calibrate-judge adds the calibration report', async () => {
    const { output, calls } = await withJudge('/plugin-doctor --calibrate-judge --rubric r01');
    expect(output).toMatch(/ok +Rubrics[^]*Tier 1[^]*Spearman[^]*r01[^]*Exit code 0/i);
    expect(calls).toBe(6);
  });
});

test('/plugin-doctor checks the set-up and lints', async () => {
  const output = await slash('/plugin-doctor', { cwd: folder(brokenPlugin) });
  expect(output).toMatch(/ok +Node[^]*ok +skillgate[^]*ANTHROPIC_API_KEY is set[^]*gone\.sh[^]*Exit code 1/);
  expect(output).not.toContain('made-up-key');
});

test('eval-judge gets its prompt and can only read', async () => {
  const input = { subagent_type: 'skillgate:eval-judge', description: 'Score', prompt: 'Score a.md on bug-report.' };
  const model = await startModel(() =>
    model.requests.length === 1 ? [{ type: 'tool_use', name: 'Agent', input }] : [{ type: 'text', text: 'ok' }],
  );
  await claude(['-p', 'Score it.', '--plugin-dir', ourPlugin, '--allowedTools', 'Agent'], { url: model.url });
  const request = model.requests.find(({ system }) => JSON.stringify(system).includes('one file against one rubric'));
  expect(request.tools.map(({ name }) => name).sort()).toEqual(['Glob', 'Read']);
  expect(request.model).toContain('haiku');
  expect(promptOf(request)).toContain(input.prompt);
});

describe('the edit hook', () => {
  /** Has the model write a broken hooks.json, and gives all that it is told afterwards. */
  async function afterEdit(settings, { load = ['--plugin-dir', ourPlugin], env } = {}) {
    const cwd = folder(soundPlugin);
    const input = { file_path: join(cwd, 'hooks/hooks.json'), content: JSON.stringify(brokenHooks) };
    const model = await startModel(() =>
      model.requests.length === 1 ? [{ type: 'tool_use', name: 'Write', input }] : [{ type: 'text', text: 'ok' }],
    );
    const file = join(folder(), 'settings.json');
    writeFileSync(file, JSON.stringify(settings));
    const args = [...load, '--allowedTools', 'Write', '--settings', file];
    await claude(['-p', 'Add a hook.', ...args], { url: model.url, cwd, env });
    expect(existsSync(input.file_path)).toBe(true);
    return JSON.stringify(blocksOf(model.requests[1]).filter(({ type }) => type !== 'tool_use'));
  }

  test('is off by default', async () => {
    expect(await afterEdit({})).not.toContain('gone.sh');
  });

  test('hands CRITICAL findings back when it is on', async () => {
    const told = await afterEdit({ pluginConfigs: { 'skillgate@inline': { options: { lint_on_edit: true } } } });
    expect(told).toMatch(/skillgate found CRITICAL problems.*gone\.sh/);
  });

  test.each(['Edit', 'Write'])('hands back the new warning of one %s, and no older one', async (name) => {
    const before = '---\ndescription: Tags a release.\n---\nSee [the notes](notes.md).\n';
    const cwd = folder({ ...soundPlugin, 'skills/ship/SKILL.md': before });
    const path = { file_path: join(cwd, 'skills/ship/SKILL.md') };
    const [from, to] = ['a release', 'release #4'];
    const change = name === 'Edit' ? { old_string: from, new_string: to } : { content: before.replace(from, to) };
    const turns = [
      { type: 'tool_use', id: 'toolu_read', name: 'Read', input: path },
      { type: 'tool_use', id: 'toolu_change', name, input: { ...path, ...change } },
    ];
    const model = await startModel(() => [turns[model.requests.length - 1] ?? { type: 'text', text: 'ok' }]);
    const settings = JSON.stringify({ pluginConfigs: { 'skillgate@inline': { options: { lint_on_edit: true } } } });
    const args = ['--plugin-dir', ourPlugin, '--allowedTools', name, '--settings', settings];
    await claude(['-p', 'Name the release.', ...args], { url: model.url, cwd });
    const told = JSON.stringify(model.requests[2].messages);
    expect(told).toMatch(/skillgate found new warnings.*\[cut-value\]/);
    expect(told).not.toContain('broken-link');
  });

  test('takes the option of a marketplace install', async () => {
    const env = { HOME: folder() };
    await claude(['plugin', 'marketplace', 'add', projectRoot], { env });
    await claude(['plugin', 'install', 'skillgate@skillgate'], { env });
    const settings = { pluginConfigs: { 'skillgate@skillgate': { options: { lint_on_edit: true } } } };
    expect(await afterEdit(settings, { load: [], env })).toMatch(/skillgate found CRITICAL problems.*gone\.sh/);
  });
});

test('Claude finds why a hook does not fire, mends it, and checks its repair', async () => {
  const guard = { type: 'command', command: 'node "${CLAUDE_PLUGIN_ROOT}/guard.mjs"' };
  const hooks = (matcher) => JSON.stringify({ hooks: { PreToolUse: [{ matcher, hooks: [guard] }] } });
  const cwd = folder({ ...soundPlugin, 'hooks/hooks.json': hooks('bash'), 'guard.mjs': 'input.trim();\n' });
  const bash = (command) => ['Bash', { command }];
  const rewrite = (name, content) => [
    ['Read', { file_path: join(cwd, name) }],
    ['Write', { file_path: join(cwd, name), content }],
  ];
  const calls = [
    ['Skill', { skill: 'skillgate:check-plugin' }],
    bash('skillgate-check lint'),
    bash('skillgate-check rule dead-matcher'),
    ...rewrite('hooks/hooks.json', hooks('Bash')),
    bash('skillgate-check probe'),
    bash('skillgate-check probe --no-sandbox'),
    bash('skillgate-plugin eval'),
    ...rewrite('guard.mjs', 'process.stdin.resume();\n'),
    bash('skillgate-check probe'),
  ];
  const resultsOf = (request) => blocksOf(request).filter(({ type }) => type === 'tool_result');
  const model = await startModel((request) => {
    const [name, input] = calls[resultsOf(request).length] ?? [];
    return [name ? { type: 'tool_use', name, input } : { type: 'text', text: 'Mended.' }];
  });
  const args = ['--plugin-dir', ourPlugin, '--permission-mode', 'acceptEdits', '--allowedTools', 'Skill'];
  await claude(['-p', 'My hooks do not fire, check my plugin', ...args], {
    cwd,
    url: model.url,
    env: { SKILLGATE_CLAUDE_BIN: claudeBinary },
  });
  expect(JSON.stringify(model.requests[0])).toContain('skillgate:check-plugin: Finds out why');
  const results = resultsOf(model.requests.at(-1)).map(({ content }) => JSON.stringify(content));
  expect(results.filter((_, i) => calls[i][0] === 'Bash')).toEqual([
    expect.stringMatching(/\[dead-matcher\].*Exit code [12]/),
    expect.stringMatching(/dead-matcher.*Exit code 0/),
    expect.stringMatching(/input is not defined.*in the sandbox.*Exit code 1/),
    expect.stringMatching(/it takes no option.*Exit code 2/),
    expect.stringMatching(/requires approval/),
    expect.stringMatching(/in the sandbox.*Exit code 0/),
  ]);
});
