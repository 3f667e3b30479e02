import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { folder } from '../support/folder.ts';
import { commitAll } from '../support/git.ts';
import { claude } from '../support/host.ts';
import { PACKAGE_PLUGINS } from '../support/packages.ts';

const MANAGER = '#!/bin/sh\nmkdir -p node_modules/dates\n';

test('Claude Code skips the installs that we say it does', { timeout: 240_000 }, async () => {
  const files = PACKAGE_PLUGINS.flatMap(([, own], i) =>
    Object.entries({ ...own, '.claude-plugin/plugin.json': { name: `p${i}`, version: '1.0.0' } }).map(
      ([path, content]) => [`p${i}/${path}`, content],
    ),
  );
  const url = pathToFileURL(commitAll(folder(Object.fromEntries(files)))).href;
  const plugins = PACKAGE_PLUGINS.map((_, i) => ({
    name: `p${i}`,
    source: { source: 'git-subdir', url, path: `p${i}` },
  }));
  const shop = folder({ '.claude-plugin/marketplace.json': { name: 'shop', owner: { name: 'Shop' }, plugins } });
  const env = { HOME: folder(), PATH: folder({ npm: MANAGER, bun: MANAGER }) + delimiter + process.env.PATH };
  await claude(['plugin', 'marketplace', 'add', shop], { env });
  const outcomes = [];
  for (const [i, [what]] of PACKAGE_PLUGINS.entries()) {
    expect((await claude(['plugin', 'install', `p${i}@shop`], { env })).code).toBe(0);
    outcomes.push([what, existsSync(join(env.HOME, `.claude/plugins/cache/shop/p${i}/1.0.0/node_modules/dates`))]);
  }
  expect(outcomes).toEqual(PACKAGE_PLUGINS.map(([what, , reason]) => [what, reason === undefined]));
});
