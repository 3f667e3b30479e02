import { chownSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { hook } from '../../eval/lint/examples.ts';
import { cleanEnv } from '../support/cli.ts';
import { folder, writeFiles } from '../support/folder.ts';
import { commitAll } from '../support/git.ts';
import { lintFolder, pluginFolder } from '../support/lint.ts';

/** Its hook's script is there, but not in git. */
const repositoryWith = (files) =>
  writeFiles(commitAll(pluginFolder({ ...hook('sh "${CLAUDE_PLUGIN_ROOT}/out/a.sh"'), ...files })), {
    'out/a.sh': 'true\n',
  });

async function outcomeOf(root, env) {
  const { verdict, findings, skipped } = await lintFolder(root, { env: cleanEnv(env) });
  return [verdict, ...findings.map(({ rule }) => rule), ...skipped.map(({ reason }) => reason)];
}

const setting = (key, value) => ({ GIT_CONFIG_COUNT: '1', GIT_CONFIG_KEY_0: key, GIT_CONFIG_VALUE_0: value });
const FOUND = ['warn', 'git-ignored-file'];

test("the user's own ignore list counts, wherever the environment puts it", async () => {
  const [root, config] = [repositoryWith(), folder({ 'git/ignore': 'out/\n' })];
  expect(await outcomeOf(root)).toEqual(['pass']);
  expect(await outcomeOf(root, { XDG_CONFIG_HOME: config })).toEqual(FOUND);
  expect(await outcomeOf(root, setting('core.excludesFile', join(config, 'git/ignore')))).toEqual(FOUND);
});

test.runIf(process.getuid?.() === 0)('a repository of another owner gives no verdict until it is trusted', async () => {
  const root = repositoryWith({ '.gitignore': 'out/\n' });
  chownSync(root, 12, 34);
  expect(await outcomeOf(root)).toEqual(['incomplete', expect.stringContaining('safe.directory')]);
  const trust = join(folder({ config: '[safe]\ndirectory = *\n' }), 'config');
  expect(await outcomeOf(root, { GIT_CONFIG_GLOBAL: trust })).toEqual(FOUND);
});

test('without git, a repository gives no verdict and a plain folder passes', async () => {
  const env = { PATH: folder() };
  expect(await outcomeOf(repositoryWith(), env)).toEqual([
    'incomplete',
    expect.stringContaining('git is not installed'),
  ]);
  expect(await outcomeOf(pluginFolder({ '.git/note': '' }), env)).toEqual(['pass']);
});
