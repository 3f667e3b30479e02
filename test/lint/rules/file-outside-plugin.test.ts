import { expect, test } from 'vitest';
import { hook } from '../../../eval/lint/examples.ts';
import { findingsOf, severitiesOf } from '../../support/lint.ts';
import { ROOT, runs, SH } from '../../support/programs.ts';

test.each([
  [
    'a command',
    runs('sh', '../shared/a.sh'),
    [
      'hooks/hooks.json:8:28 critical file-outside-plugin: the hook needs "${CLAUDE_PLUGIN_ROOT}/../shared/a.sh", which is outside the plugin',
    ],
  ],
  [
    'a missing slash',
    hook(`sh "${ROOT}a.sh"`),
    [
      'hooks/hooks.json:8:28 critical file-outside-plugin: the hook needs "${CLAUDE_PLUGIN_ROOT}a.sh", which is outside the plugin',
    ],
  ],
  [
    'an import',
    { ...runs('node', 'a.js'), 'a.js': 'require("../shared/b.js")' },
    ['a.js:1:9 critical file-outside-plugin: the script needs "../shared/b.js", which is outside the plugin'],
  ],
])('finds: %s', async (_, files, expected) => {
  expect(await findingsOf(files)).toEqual(expected);
});

test.each([
  ['out and in again', { ...runs('sh', 'scripts/../a.sh'), 'a.sh': SH, 'scripts/b.sh': SH }],
  ['tested first', hook(`if [ -f "${ROOT}/../a.js" ]; then node "${ROOT}/../a.js"; fi`)],
])('allows: %s', async (_, files) => {
  expect(await findingsOf(files)).toEqual([]);
});

test.each([
  ['cd "$(dirname "$0")/../.."', 'info'],
  ['git rev-parse --show-toplevel || cd "$(dirname "$0")/../.."', 'info'],
  ['sh "$(dirname "$0")/../../tag.sh"', 'critical'],
])('a script that does %s is %s', async (line, severity) => {
  const hooks = { Stop: [{ hooks: [{ type: 'command', command: 'sh "${CLAUDE_PLUGIN_ROOT}/scripts/a.sh"' }] }] };
  const found = await severitiesOf({ 'hooks/hooks.json': { hooks }, 'scripts/a.sh': `#!/bin/sh\n${line}\n` });
  expect(found).toEqual([`${severity} file-outside-plugin`]);
});
