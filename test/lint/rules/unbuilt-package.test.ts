import { expect, test } from 'vitest';
import { needingPackage } from '../../../eval/lint/rules/install/package-uses.ts';
import { findingsOf } from '../../support/lint.ts';

const SAID = 'unbuilt-package: "dates" has an install script, which Claude Code does not run';

test.each([
  ['downloads native code', { dependencies: { 'prebuild-install': '7' } }, [`check.mjs:1:8 warning ${SAID}`]],
  ['does something unknown', {}, [`check.mjs:1:8 info ${SAID}`]],
  ['has a package for each platform', { optionalDependencies: { 'dates-linux': '1' } }, []],
  ['ships its native code', { dependencies: { nan: '2', 'node-gyp-build': '4' } }, []],
])('a package that %s', async (_, locked, findings) => {
  expect(await findingsOf(needingPackage({}, { hasInstallScript: true, ...locked }))).toEqual(findings);
});

test('a package that no script imports is no fault', async () => {
  const files = needingPackage({}, { hasInstallScript: true, dependencies: { nan: '2' } });
  expect(await findingsOf({ ...files, 'check.mjs': '' })).toEqual([]);
});
