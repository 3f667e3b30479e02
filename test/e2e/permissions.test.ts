// Checks our account of which inline commands the host refuses against the host itself.
import { describe, expect, test } from 'vitest';
import { folder } from '../support/folder.ts';
import { claude, startModel } from '../support/host.ts';
import { pluginFolder } from '../support/lint.ts';
import { DEAD_GRANTS, FAILING, PASSING, PERMITTED, REFUSED, runsInline } from '../support/permissions.ts';

async function reachesModel(command, allowed) {
  const { url, requests } = await startModel();
  const plugin = pluginFolder(runsInline(command, allowed));
  await claude(['-p', '/demo:ship', '--plugin-dir', plugin], { url, cwd: folder() });
  return requests.length > 0;
}

describe.skipIf(process.platform === 'win32')('the host', () => {
  test.each([...REFUSED, ...DEAD_GRANTS])('refuses %s with %j', async (command, allowed) => {
    expect(await reachesModel(command, allowed)).toBe(false);
  });

  test.each(FAILING)('stops the skill when %s fails', async (command) => {
    expect(await reachesModel(command, 'Bash')).toBe(false);
  });

  test.each(PASSING)('goes on after %s', async (command) => {
    expect(await reachesModel(command, 'Bash')).toBe(true);
  });

  test.each(PERMITTED)('runs %s with %j', async (command, allowed) => {
    expect(await reachesModel(command, allowed)).toBe(true);
  });
});
