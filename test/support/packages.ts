// Plugins whose packages Claude Code installs or skips. test/e2e/packages.test.ts holds it to this table.
const INTEGRITY = `sha512-${'A'.repeat(86)}==`;
const OWN = { dependencies: { dates: '1.0.0' } };

const lockOf = (own = OWN, entries = {}, lockfileVersion = 3) => ({
  'package-lock.json': {
    lockfileVersion,
    packages: { '': own, 'node_modules/dates': { version: '1.0.0' }, ...entries },
  },
});
const locked = (own, entries, version) => ({ 'package.json': own, ...lockOf(own, entries, version) });
const from = (range) => locked({ dependencies: { dates: range } });
const entry = (fields, key = 'node_modules/dates') => locked(OWN, { [key]: { version: '1.0.0', ...fields } });
const bunLock = (more = '') => ({
  'bun.lock': `{"lockfileVersion":1,"workspaces":{"":${JSON.stringify(OWN)},${more}},"packages":{"dates":["dates@1.0.0","",{},"${INTEGRITY}"],},}`,
});
const ELSEWHERE = '"dates" does not come from a registry';
const DIFFERENT = 'package.json and package-lock.json list different dependencies';

/** What the plugin has, its files, and why the install is skipped if it is. */
export const PACKAGE_PLUGINS = [
  ['a lockfile', locked(OWN)],
  ['a lockfile of version 2', locked(OWN, {}, 2)],
  ['a tag', from('latest')],
  ['an alias', from('npm:@old/dates@^1 || 2.x')],
  ['resolutions', locked({ ...OWN, resolutions: { dates: '1.0.0' } })],
  [
    'an optional package',
    {
      ...lockOf({ optionalDependencies: OWN.dependencies }),
      'package.json': { ...OWN, optionalDependencies: OWN.dependencies },
    },
  ],
  ['bun.lock and overrides', { 'package.json': { ...OWN, overrides: { dates: '1.0.0' } }, ...bunLock() }],
  ['bun.lock beside an old lockfile', { ...locked(OWN, {}, 1), ...bunLock() }],
  ['bun.lockb beside a lockfile', { ...locked(OWN), 'bun.lockb': 'x' }],
  ['empty overrides', locked({ ...OWN, overrides: {} }), 'package.json has "overrides"'],
  ...['file:../dates', '../dates', 'workspace:*', 'owner/dates', 'dates.tgz'].map((range) => [
    range,
    from(range),
    ELSEWHERE,
  ]),
  ['a local tool', locked({ ...OWN, devDependencies: { tool: 'file:tool' } }), '"tool" does not come from a registry'],
  ['a lockfile of version 1', locked(OWN, {}, 1), 'package-lock.json is not of lockfileVersion 2 or 3'],
  ['bun.lockb', { 'package.json': OWN, 'bun.lockb': 'x' }, 'bun.lockb is a binary lockfile'],
  ['another range', { ...lockOf(), 'package.json': { dependencies: { dates: '^1.0.0' } } }, DIFFERENT],
  ['another field', { ...lockOf(), 'package.json': { devDependencies: OWN.dependencies } }, DIFFERENT],
  [
    'a link',
    entry({ link: true, resolved: 'a' }, 'node_modules/a'),
    '"node_modules/a" in package-lock.json is a local folder',
  ],
  ['a stray folder', entry({ extraneous: true }, 'a'), '"a" in package-lock.json is a local folder'],
  [
    'a bundled package',
    entry({ inBundle: true }),
    '"node_modules/dates" in package-lock.json is bundled in another package',
  ],
  [
    'a git address',
    entry({ resolved: 'git+file:///dates' }),
    '"node_modules/dates" in package-lock.json does not come from a registry',
  ],
  [
    'no hash',
    entry({ resolved: 'https://127.0.0.1:9/dates.tgz' }),
    '"node_modules/dates" in package-lock.json has no "integrity"',
  ],
  ['a workspace of Bun', { 'package.json': OWN, ...bunLock('"a":{"name":"a"}') }, '"a" in bun.lock is a workspace'],
];
