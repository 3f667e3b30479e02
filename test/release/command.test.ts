import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { describe, expect, test } from 'vitest';
import { agentWith, hook, manifestWith, marketplaceOf, skillWith } from '../../eval/lint/examples.ts';
import { under } from '../plugin/fixtures.ts';
import { cli } from '../support/cli.ts';
import { folder, writeFiles } from '../support/folder.ts';
import { git } from '../support/git.ts';
import { setFiles } from '../support/judge.ts';
import { PAGE } from '../support/lint.ts';
import { demo, releaseIn, repositoryOf } from '../support/release.ts';

const run = (cwd, line) => cli([...line.split(' '), '--format', 'json'], { cwd });
const stale = (files) => repositoryOf({ ...demo('1.0.0'), ...files }, { ...demo('1.0.0', 'Push it.'), ...files });

test('--release and --all fail a release that nobody gets, and Tier 1 alone does not look', async () => {
  const root = stale(setFiles(1, 3));
  const failed = { code: 1, report: { tier1: { findings: [] }, release: { verdict: 'fail' } } };
  expect(await run(root, '--release')).toMatchObject(failed);
  expect(await run(root, '--all --dry-run')).toMatchObject(failed);
  expect(Object.keys((await run(root, '--tier 1')).report)).toEqual(['version', 'exitCode', 'tier1']);
});

test('the summary says what changed, as users will meet it', async () => {
  const commands = (text) => Object.fromEntries([...'abcd'].map((name) => [`commands/${name}.md`, `${text} ${name}`]));
  const root = repositoryOf(
    { ...demo('1.0.0'), ...agentWith(), ...commands('Old'), ...hook('true'), 'skills/tag/SKILL.md': PAGE },
    {
      ...manifestWith({ version: '2.0.0', userConfig: { key: { type: 'string', required: true } } }),
      ...skillWith('allowed-tools: Bash'),
      ...commands('New'),
      'skills/label/SKILL.md': PAGE,
      'output-styles/terse.md': PAGE,
      '.mcp.json': { notes: { command: 'notes' } },
      'monitors/monitors.json': [{ name: 'log', command: 'true', description: 'Follows the log.' }],
    },
  );
  git(root, 'tag', 'v1');
  const { stdout } = await cli(['--release', 'v1', '--format', 'markdown'], { cwd: root });
  expect(stdout.slice(stdout.indexOf('### Release'))).toMatchInlineSnapshot(`
    "### Release

    **Passed**: 0 CRITICAL, 0 WARNING, 3 INFO

    - Compared 1 plugin: 1 changed or new

    #### Tell your users

    | Plugin | Notes |
    | --- | --- |
    | demo | The skill ship may now use "Bash" |
    | demo | The hook PreToolUse can no longer block anything |
    | demo | The option key is now required |

    #### What changed

    | Plugin | Version | Since | Always-on characters | Notes |
    | --- | --: | --: | --: | --- |
    | demo | 1.0.0 → 2.0.0 | v1 | 95 (−33) | Removed agent reviewer; hook PreToolUse. Renamed skill tag → label. Added server notes; option key; output style terse; monitor log. Changed skill ship; 4 commands<br>Changed skill ship; commands a, b, c, d |
    "
  `);
  expect((await releaseIn(root)).plugins[0].changes.filter(({ kind }) => kind === 'skill')).toEqual([
    { change: 'added', kind: 'skill', name: 'label', renamedFrom: 'tag' },
    { change: 'changed', kind: 'skill', name: 'ship', cautions: ['may now use "Bash"'] },
    { change: 'removed', kind: 'skill', name: 'tag', renamedTo: 'label' },
  ]);
});

function shallowClone(files) {
  const [source, clone] = [repositoryOf(demo('0.9.0'), files, files), folder()];
  git(clone, 'clone', '--depth=1', pathToFileURL(source).href, '.');
  return clone;
}

const unborn = (files) => {
  const root = folder(files);
  git(root, 'init');
  return root;
};

test.each([
  ['no repository', folder, /no git history.*fetch-depth: 0/, 0],
  ['no commit', unborn, /no git history/, 0],
  ['a shallow clone', shallowClone, /shallow.*git fetch --unshallow/, 2],
])('with %s, --release has no verdict, and --all does not call it a pass', async (_, make, advice, code) => {
  const root = make({ ...demo('1.0.0'), ...setFiles(1, 3) });
  expect(await run(root, '--release')).toMatchObject({
    code: 2,
    report: { tier1: { verdict: 'pass' }, errors: [expect.stringMatching(advice)] },
  });
  const all = await cli(['--all', '--dry-run'], { cwd: root });
  expect([all.code, all.stderr]).toEqual([code, expect.stringMatching(advice)]);
  expect(all.stderr.match(/^Release: .*/gm)).toEqual(
    code === 0 ? ['Release: Not checked (nothing was compared)'] : null,
  );
  await expect(releaseIn(root)).rejects.toThrow(advice);
});

test.each(['--release nowhere', '--release=--output=made', '--release HEAD:skills'])('%s is refused', async (line) => {
  expect(await run(stale(), line)).toMatchObject({
    code: 2,
    report: { errors: [expect.stringContaining('git has no commit named')] },
  });
});

test('--changed narrows the comparison', async () => {
  const both = (a, b) => ({
    ...marketplaceOf({ name: 'a', source: './a' }, { name: 'b', source: './b' }),
    ...under('a', { ...demo('1.0.0', a), ...manifestWith({ name: 'a', version: '1.0.0' }) }),
    ...under('b', { ...demo('1.0.0', b), ...manifestWith({ name: 'b', version: '1.0.0' }) }),
  });
  const { report } = await run(
    repositoryOf(both('A.', 'B.'), both('C.', 'B.'), both('C.', 'D.')),
    '--release --changed',
  );
  expect(report.release).toMatchObject({ plugins: [{ name: 'b' }], counts: { critical: 1 } });
});

describe('release findings are findings like any other', () => {
  test('config sets their severity', async () => {
    const root = stale({ 'config.json': { rules: { 'stale-version': 'warning' } } });
    expect(await run(root, '--release')).toMatchObject({ code: 2, report: { tier1: { findings: [] } } });
  });

  test('they can be known, and a run without --release keeps their entries', async () => {
    const root = stale();
    const known = () => readFileSync(join(root, '.skillgate-known.json'), 'utf8');
    await run(root, '--release --update-known');
    expect((await run(root, '--tier 1')).report.tier1.notes).toEqual([]);
    await run(root, '--update-known');
    expect(await run(root, '--release')).toMatchObject({
      code: 0,
      report: { tier1: { known: 0 }, release: { known: 1 } },
    });
    writeFiles(root, manifestWith({ version: '1.0.1' }));
    await run(root, '--release --update-known');
    expect(known()).not.toContain('stale-version');
  });

  test('a comment silences one, and is unused only in a run that could have found it', async () => {
    const granting = { ...demo(), ...skillWith('# skillgate-disable-next-line widened-grant\nallowed-tools: Bash') };
    const rulesOf = async (root, line) => (await run(root, line)).report.tier1.findings.map(({ rule }) => rule);
    expect((await run(repositoryOf(demo(), granting), '--release')).report).toMatchObject({
      tier1: { findings: [], suppressed: 0 },
      release: { findings: [], suppressed: 1 },
    });
    const settled = repositoryOf(granting, granting);
    expect(await rulesOf(settled, '--tier 1')).toEqual([]);
    expect(await rulesOf(folder(granting), '--release')).toEqual([]);
    expect(await rulesOf(settled, '--release')).toEqual(['unused-suppression']);
  });
});
