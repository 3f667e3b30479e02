import { expect, test } from 'vitest';
import { hook, marketplaceOf, skillBody } from '../../eval/lint/examples.ts';
import { severitiesOf } from '../support/lint.ts';

const running = (path) => hook(`node "\${CLAUDE_PLUGIN_ROOT}/${path}"`);
const PUBLISHED = { 'package.json': { files: ['dist'] } };
const SERVED = marketplaceOf({ name: 'demo', source: './' });

test.each([
  ['a package that is published', 'warning', 'dist/a.js', PUBLISHED],
  ['a package that its marketplace serves as it is', 'critical', 'dist/a.js', { ...PUBLISHED, ...SERVED }],
  ['a package that is not published', 'critical', 'dist/a.js', { 'package.json': { name: 'demo' } }],
  ['a folder that no build writes', 'critical', 'scripts/a.js', PUBLISHED],
  [
    'a plugin with a set-up skill',
    'warning',
    'dist/a.js',
    { ...SERVED, ...skillBody('Run `cd ${CLAUDE_PLUGIN_ROOT} && npm run build`.') },
  ],
  [
    'a plugin whose skill builds nothing',
    'critical',
    'dist/a.js',
    { ...SERVED, ...skillBody('Run `cd ${CLAUDE_PLUGIN_ROOT} && npm test`.') },
  ],
  [
    'a plugin whose install steps build it',
    'warning',
    'dist/a.js',
    { 'README.md': '## Install\n\nRun `npm run build`.\n' },
  ],
  [
    'a plugin that only its developers build',
    'critical',
    'dist/a.js',
    { 'README.md': '## Install\n\nAdd it.\n\n## Develop\n\nRun `npm run build`.\n' },
  ],
  ["a plugin that builds the user's project", 'critical', 'dist/a.js', skillBody('Run `npm run build`.')],
])("a hook's missing script in %s is %s", async (_, severity, path, files) => {
  expect(await severitiesOf({ ...running(path), ...files })).toEqual([`${severity} missing-hook-script`]);
});

test.each([
  ['dist', 'warning'],
  ['src', 'critical'],
])('a command in bin/ that loads a missing file of %s/ is %s', async (folder, severity) => {
  const files = { ...skillBody('Tag it.'), 'bin/tag.mjs': `#!/usr/bin/env node\nimport '../${folder}/cli.js';\n` };
  expect(await severitiesOf(files)).toEqual([`${severity} missing-import`]);
});

test('uv brings its own Python, after exec too', async () => {
  const files = {
    ...hook('sh "${CLAUDE_PLUGIN_ROOT}/run.sh"'),
    'run.sh': 'cd "$(dirname "$0")"\nexec uv run server.py\n',
    'server.py': 'print(1)\n',
  };
  expect(await severitiesOf(files)).toEqual([]);
});
