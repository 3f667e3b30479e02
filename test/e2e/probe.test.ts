import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { agentWith, manifestWith, marketplaceOf, skill } from '../../eval/lint/examples.ts';
import { RULES } from '../../eval/lint/rules/index.ts';
import { hostLoadError } from '../../eval/lint/rules/probe/host-load-error.ts';
import { unloadedComponent } from '../../eval/lint/rules/probe/unloaded-component.ts';
import { ourPlugin } from '../plugin/fixtures.ts';
import { slash } from '../plugin/slash.ts';
import { cli } from '../support/cli.ts';
import { folder } from '../support/folder.ts';
import { claude, claudeBinary, promptOf, startModel } from '../support/host.ts';
import { linesOf, pluginFolder } from '../support/lint.ts';
import { hook, hookRunning, probed, probeFolder, probePlugin, serverRunning } from '../support/probe.ts';

const env = { SKILLGATE_CLAUDE_BIN: claudeBinary };
const page = (fields) => `---\n${fields}\n---\nDo it.\n`;

test('our own plugin passes', async () => {
  expect(await probeFolder(ourPlugin, { env })).toMatchObject({
    verdict: 'pass',
    findings: [],
    checked: { hooks: 1, hostLoads: 1 },
  });
});

test.each([hostLoadError, unloadedComponent])('the examples of $id hold in the real host', async (rule) => {
  expect(await probed(rule.bad, { env })).toContainEqual(expect.stringContaining(`${rule.severity} ${rule.id}`));
  expect(await probed(rule.good, { env })).toEqual([]);
});

test.each([
  'hidden-commands',
  'invalid-hook',
  'invalid-json',
  'invalid-mcp-server',
  'invalid-monitor',
  'invalid-plugin-name',
  'misplaced-hook-events',
  'missing-command-file',
  'oversized-component',
  'oversized-front-matter',
  'wrong-encoding',
])('what %s foresees is one finding, though the probe sees it too', async (id) => {
  const cwd = pluginFolder(RULES.find((rule) => rule.id === id).bad);
  const { tier1, probe } = (await cli(['--probe', '--format', 'json'], { cwd, env })).report;
  const shown = [...tier1.findings, ...probe.findings].filter(({ severity }) => severity !== 'info');
  expect(shown.map(({ rule }) => rule)).toEqual([id]);
  expect(probe.listedElsewhere).toBeGreaterThan(0);
});

test('we name each kind of component as the host does', async () => {
  const files = {
    ...agentWith(),
    'agents/team/b.md': page('name: other\ndescription: B.'),
    'skills/one/SKILL.md': page('name: alias\ndescription: One.'),
    'skills/a b.c/SKILL.md': page('description: Odd.'),
    'skills/hidden/SKILL.md': page('description: Hidden.\nuser-invocable: false'),
    'skills/bare/SKILL.md': 'Do it.\n',
    'commands/sub/two.md': page('description: Two.'),
    'workflows/w.js': 'export const meta={name:"flow",description:"Flows."};\n',
  };
  expect(await probed(files, { env })).toEqual([]);
});

test('a plugin that needs another, or that only its marketplace declares, still loads', async () => {
  expect(await probed({ ...skill(), ...manifestWith({ dependencies: ['other'] }) }, { env })).toEqual([]);
  const entry = { name: 'demo', source: './', strict: false, skills: ['./extra/ship'] };
  const root = folder({ ...marketplaceOf(entry), 'extra/ship/SKILL.md': page('description: Ships.') });
  expect(await probeFolder(root, { env })).toMatchObject({ verdict: 'pass', findings: [] });
});

test('an error that loses no component is no more than a warning', async () => {
  const severitiesOf = async (path, files) => {
    const { findings, verdict } = await probePlugin(
      { ...skill(), ...files, ...manifestWith({ skills: [path] }) },
      { env },
    );
    return [verdict, findings.map(({ severity }) => severity).includes('critical')];
  };
  expect(await severitiesOf('./skills/ship/SKILL.md')).toEqual(['warn', false]);
  expect((await severitiesOf('./more/a/SKILL.md', { 'more/a/SKILL.md': page('description: A.') }))[0]).toBe('fail');
});

test('entries that share a source each load its default folders', async () => {
  const entry = (name, fields) => ({ name, source: './tools', strict: false, ...fields });
  const paths = ['agents/a', 'agents/b', 'roles/c', 'commands/d', 'commands/sub/e', 'more/f'];
  const root = folder({
    ...marketplaceOf(
      entry('one', { agents: ['./agents/a.md'], commands: ['./commands/d.md'] }),
      entry('two', { agents: ['./roles/c.md'], commands: ['./more/f.md'] }),
    ),
    ...Object.fromEntries(paths.map((path) => [`tools/${path}.md`, page(`description: Does ${path}.`)])),
  });
  expect(await probeFolder(root, { env })).toMatchObject({ findings: [], checked: { hostLoads: 2 } });
});

test('the host checks the hooks that it is told not to run', async () => {
  const report = await probePlugin(hook({ type: 'command' }), { env });
  expect(linesOf(report)).toEqual([expect.stringContaining('critical host-load-error')]);
});

test('the host runs nothing of the plugin, and contacts nothing that it names', async () => {
  const asked = [];
  const server = createServer((request, response) => response.end(void asked.push(request.url)));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const url = `http://127.0.0.1:${server.address().port}`;
  const mark = join(folder(), 'mark');
  // Each names npx, so that the probe does not run it either.
  const handlers = [{ type: 'command', command: `touch ${mark} # npx` }];
  const report = await probePlugin(
    {
      ...manifestWith({ mcpServers: `${url}/bundle.mcpb` }),
      '.mcp.json': { far: { type: 'http', url }, near: { command: 'sh', args: ['-c', handlers[0].command] } },
      'hooks/hooks.json': {
        hooks: { SessionStart: [{ hooks: handlers }], UserPromptSubmit: [{ hooks: [{ type: 'http', url }] }] },
      },
    },
    { env },
  );
  server.close();
  expect(report).toMatchObject({ findings: [], checked: { hooks: 0, mcpServers: 0, hostLoads: 1 } });
  expect([asked, existsSync(mark)]).toEqual([[], false]);
});

test.each([
  ['a sound server', '', 'connected', []],
  ['a noisy server', "console.log('Listening');", 'connected', ['noisy-server']],
  ['a server that throws', "throw new Error('no');", 'failed', ['failing-server']],
])('we agree with the host on %s', async (_, code, status, rules) => {
  const root = pluginFolder(serverRunning(code));
  const { url } = await startModel();
  const { stdout } = await claude(['-p', 'Hi', '--plugin-dir', root, '--output-format', 'stream-json', '--verbose'], {
    url,
  });
  const init = JSON.parse(stdout.split('\n').find((line) => line.includes('"init"')));
  const { findings, plugins } = await probeFolder(root, { env });
  expect(init.mcp_servers).toMatchObject([{ status }]);
  expect(findings.map(({ rule }) => rule)).toEqual(rules);
  expect(plugins[0].servers.flatMap(({ tools }) => tools.map((tool) => `mcp__plugin_demo_notes__${tool}`))).toEqual(
    init.tools.filter((tool) => tool.startsWith('mcp__')),
  );
});

test.each([9000, 40_000])('we count what the model gets of %i characters from a hook', async (length) => {
  const root = pluginFolder(hookRunning(`console.log('§'.repeat(${length}));`));
  const { url, requests } = await startModel();
  await claude(['-p', 'Hi', '--plugin-dir', root], { url });
  const { context } = (await probeFolder(root, { env })).plugins[0];
  expect(context.sessionStart).toBe(promptOf(requests[0]).match(/§{100,}/)[0].length);
});

test('/eval --probe runs inside Claude Code', async () => {
  const cwd = pluginFolder({ ...skill(), ...hook('exit 3', 'Stop'), ...serverRunning() });
  expect(await slash('/eval --probe', { cwd, env })).toMatch(
    /\[hook-error\][^]*Ran 1 hook, 1 MCP server, and loaded 1 plugin in Claude Code \d[^]*Exit code 2/,
  );
});
