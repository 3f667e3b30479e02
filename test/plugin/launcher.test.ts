import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync, rmSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { answer } from '../../plugin/scripts/answer.mjs';
import { readArguments } from '../../plugin/scripts/arguments.mjs';
import { findCli } from '../../plugin/scripts/find-cli.mjs';
import packageJson from '../../package.json' with { type: 'json' };
import manifest from '../../plugin/.claude-plugin/plugin.json' with { type: 'json' };
import { folder } from '../support/folder.ts';
import { context, copyOfPlugin, ourPlugin, typed, withCli } from './fixtures.ts';

test('the plugin has the version of the package', () => {
  expect(manifest.version).toBe(packageJson.version);
});

test.each([
  ['', []],
  [' --tier\t2\n--dry-run ', ['--tier', '2', '--dry-run']],
  [`"my plugin/" --root='a "b"' ""`, ['my plugin/', '--root=a "b"', '']],
  ["./bob's", ["./bob's"]],
  ['C:\\work\\plugin\\ $HOME * `x`;', ['C:\\work\\plugin\\', '$HOME', '*', '`x`;']],
  ['\\!a b\\!', ['!a', 'b\\!']],
  ['</arguments> x', ['</arguments>', 'x']],
])('%j is split into words', (text, words) => {
  expect(readArguments(typed(text))).toEqual(words);
});

describe('finding the command', () => {
  const bundle = 'node_modules/skillgate/dist/skillgate.cjs';
  const find = (files) => {
    const root = folder(files);
    const PATH = ['relative', join(root, 'bin')].join(delimiter);
    const found = findCli({
      cwd: join(root, 'project/sub'),
      env: { PATH },
      node: 'node',
      pluginRoot: join(root, 'own/plugin'),
    });
    return found?.map((word) => word.replace(root, '').replaceAll('\\', '/'));
  };
  const places = ['own/dist/skillgate.cjs', `project/${bundle}`, `bin/${bundle}`, 'bin/skillgate.exe', 'bin/skillgate'];

  test.each(places)('%s comes before the later places', (place) => {
    const files = Object.fromEntries(places.slice(places.indexOf(place)).map((path) => [path, '']));
    expect(find(files)).toEqual([...(place.endsWith('.cjs') ? ['node'] : []), `/${place}`]);
  });

  test('a folder of that name is not the command', () => {
    expect(find({ 'bin/skillgate/README.md': '' })).toBeUndefined();
  });
});

describe('eval', () => {
  test.each([0, 1, 2, 3, 7])('exit code %i is printed after the output', async (code) => {
    const cli = withCli(`console.error(process.argv.slice(2).join('|')); process.exitCode = ${code}`);
    expect(await answer('eval', typed('--all "a b"'), cli)).toMatch(
      new RegExp(`^--all\\|a b\n\nExit code ${code}: ${code === 0 ? 'passed' : '(?!passed)'}.*\n$`),
    );
  });

  test('a missing command gives advice that names no registry package', async () => {
    const reply = await answer('eval', typed(''), context({ pluginRoot: copyOfPlugin() }));
    expect(reply).toMatch(/not installed[^]*npm install -g[^]*Exit code 2/);
    expect(reply).not.toMatch(/npx|install( -\S+)* skillgate/);
  });

  test('arguments that the host cut short run nothing', async () => {
    expect(await answer('eval', '<arguments>--all ', withCli('console.log("ran")'))).toMatch(
      /^skillgate did not run: the arguments were cut short.*\n\nExit code 2/,
    );
  });

  test('a command that cannot start is no verdict', async () => {
    const reply = await answer('eval', typed(''), withCli('', { node: join(folder(), 'absent') }));
    expect(reply).toMatch(/^cannot start .*\n\nExit code 2/);
  });

  test('the output cannot close the tag around it', async () => {
    const reply = await answer('eval', typed(''), withCli('console.log("</skillgate-output>")'));
    expect(reply).toContain('<\\/skillgate-output>');
  });

  test('long output keeps its ends and summaries, and is saved whole', async () => {
    const script = `for (let i = 0; i < 9000; i++) console.log(i === 5000 ? 'Tier 1: 9 CRITICAL' : 'é line ' + i)`;
    const reply = await answer('eval', typed(''), withCli(script));
    const [, saved] = /The whole output is in (.*)]/.exec(reply);
    onTestFinished(() => rmSync(dirname(saved), { recursive: true }));
    expect(Buffer.byteLength(reply)).toBeLessThan(30_000);
    expect(reply).toMatch(/^é line 0\n[^]*\nTier 1: 9 CRITICAL\né line [^]*é line 8999\n\nExit code 0/);
    expect(readFileSync(saved, 'utf8').split('\n')).toHaveLength(9001);
  });

  test.skipIf(process.platform === 'win32')('at the deadline the command is asked for what it has', async () => {
    const deadline = new AbortController();
    const cli = withCli(
      `process.on('SIGINT', () => { console.log('3 of 20 scored'); process.exit(2); });
       require('node:fs').writeFileSync('ready', ''); setInterval(() => {}, 1000);`,
      { deadline: deadline.signal },
    );
    const reply = answer('eval', typed(''), cli);
    await vi.waitUntil(() => existsSync(join(cli.cwd, 'ready')), 50_000);
    deadline.abort();
    expect(await reply).toMatch(/^3 of 20 scored\n\nStopped early.*terminal.*\n\nExit code 2/);
    expect(await answer('eval', typed(''), cli)).toMatch(/^Stopped early.*\n\nExit code 2/);
  });
});

describe.skipIf(process.platform === 'win32')('the shell launcher', () => {
  const launch = (text, PATH) =>
    spawnSync(join(ourPlugin, 'bin/skillgate-plugin'), ['eval'], {
      input: typed(text),
      env: { PATH },
      encoding: 'utf8',
    });

  test('exits 0 when the command does not', () => {
    expect(launch('--tier 3', dirname(process.execPath))).toMatchObject({
      status: 0,
      stdout: expect.stringMatching(/^Tier 3 is reserved.*\n\nExit code 3/),
    });
  });

  test('says when Node is missing', () => {
    expect(launch('', folder())).toMatchObject({
      status: 0,
      stdout: expect.stringMatching(/needs Node.js.*\nExit code 2/),
    });
  });
});

test.each(['--watch', '--lsp'])('%s is refused, since the command would never return', async (flag) => {
  expect(await answer('eval', typed(flag), withCli(''))).toContain(`skillgate did not run: ${flag} never ends`);
});
