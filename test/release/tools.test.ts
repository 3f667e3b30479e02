import { expect, test } from 'vitest';
import { manifestWith } from '../../eval/lint/examples.ts';
import { needingPackage } from '../../eval/lint/rules/install/package-uses.ts';
import { cli } from '../support/cli.ts';
import { standInHost } from '../support/probe.ts';
import { releaseLines, repositoryOf } from '../support/release.ts';
import { serverWith } from '../support/servers.ts';

const tool = (name, properties = {}, required = []) => ({
  name,
  inputSchema: { type: 'object', properties, required },
});
const edit = (actions = ['cut', 'paste'], more = { text: {} }, required = []) =>
  tool('edit', { action: { enum: actions }, ...more }, required);
const at = (version, tools, code) => ({ ...manifestWith({ version }), ...serverWith({ tools, code }) });

async function compare(states, flags = ['--probe', '--no-sandbox']) {
  const { code, report } = await cli(['--release', ...flags, '--format', 'json'], {
    cwd: repositoryOf(...states),
    env: standInHost(),
  });
  const { plugins, notes, skipped } = report.release;
  const cautions = plugins[0].changes.flatMap((change) => change.cautions ?? []);
  return {
    code,
    findings: releaseLines(report.release),
    cautions,
    notes,
    skipped: skipped.map(({ reason }) => reason),
  };
}

const RELEASED = at('1.0.0', [edit(), tool('list')]);
const BROKEN = [edit(['cut'], { body: {} }, ['action'])];
const BREAKS = [
  'in the tool "edit", "action" no longer takes "paste"',
  'in the tool "edit", the parameter "text" is gone',
  'in the tool "edit", the parameter "action" is now required',
  'the tool "list" is gone',
].map((text) => `breaks calls: ${text}`);
const NOTHING = { code: 0, findings: [], cautions: [], notes: [], skipped: [] };

test('a break fails a patch', async () => {
  const { code, findings } = await compare([RELEASED, at('1.0.1', BROKEN)]);
  expect([code, findings.map((line) => line.replace(/^\S+ /, '')).toSorted()]).toEqual([
    1,
    BREAKS.map(
      (text) => `critical breaking-patch: the server "notes" ${text}, but "demo" went only from "1.0.0" to "1.0.1"`,
    ).toSorted(),
  ]);
});

test('under a larger bump it is only told', async () => {
  expect(await compare([RELEASED, at('1.1.0', BROKEN)])).toEqual({ ...NOTHING, cautions: BREAKS });
});

test('what is added breaks nothing, and without --probe no server runs', async () => {
  const grown = [edit(['cut', 'paste', 'undo'], { text: {}, at: {} }), tool('list'), tool('find')];
  expect(await compare([RELEASED, at('1.0.1', grown)])).toEqual(NOTHING);
  expect(await compare([RELEASED, at('1.0.1', BROKEN)], [])).toEqual(NOTHING);
});

test('a server that went without the network may only have listed less', async () => {
  const code =
    "if (method === 'tools/list') return fetch(`${process.env.npm_config_registry}a`).then(() => answer({ tools }));";
  const { findings } = await compare([RELEASED, at('1.0.1', [edit()], code)]);
  expect(findings).toEqual([expect.stringContaining('warning breaking-patch')]);
});

test('a patch may mend a release that never started', async () => {
  expect(await compare([at('1.0.0', [], 'process.exit(1);'), at('1.0.1', BROKEN)])).toEqual({
    ...NOTHING,
    notes: [expect.stringContaining('"notes" were not compared: at the last release, it gives no list of tools')],
  });
});

test("a release runs with the checkout's packages, and a patch has no verdict when they do not serve", async () => {
  const packaged = (files) => ({
    ...needingPackage(),
    'hooks/hooks.json': undefined,
    '.gitignore': 'node_modules\n',
    ...files,
  });
  const released = packaged(at('1.0.0', [tool('list')], "require('dates');"));
  const now = packaged(at('1.0.1', []));
  expect(await compare([released, { ...now, 'node_modules/dates/index.js': '' }])).toMatchObject({
    code: 1,
    cautions: [BREAKS[3]],
  });
  expect(await compare([released, now])).toMatchObject({
    code: 2,
    skipped: [expect.stringContaining('its packages are not here; add --online')],
  });
});
