import { expect, test } from 'vitest';
import { hook } from '../../../eval/lint/examples.ts';
import { findingsOf } from '../../support/lint.ts';
import { ROOT, runs } from '../../support/programs.ts';

const MESSAGE = 'warning non-blocking-exit: exit code 1 blocks nothing, so what the hook refuses goes ahead';
const GUARD = 'if grep -q push; then\n  echo "BLOCKED: no pushing" >&2\n  exit 1\nfi\n';

test.each([
  ['a command', hook('echo Blocked; exit 1'), 'hooks/hooks.json:8:39'],
  ['a shell script', { ...runs('sh', 'a.sh'), 'a.sh': GUARD }, 'a.sh:3:3'],
  ['JavaScript', { ...runs('node', 'a.js'), 'a.js': 'console.error("Not allowed");\nprocess.exit(1);\n' }, 'a.js:2:9'],
])('finds: %s', async (_, files, place) => {
  expect(await findingsOf(files)).toEqual([`${place} ${MESSAGE}`]);
});

test.each([
  ['an error that is no refusal', hook('echo "jq is missing"; exit 1')],
  ['a warning that means not to block', hook('echo "slow (non-blocking)"; exit 1')],
  ['an event that has nothing to block', hook('echo Blocked; exit 1', 'PostToolUse')],
  ['a script that knows of 2', { ...runs('sh', 'a.sh'), 'a.sh': `${GUARD}exit 2\n` }],
  ['a command that turns it into 2', { ...hook(`sh "${ROOT}/a.sh" || exit 2`), 'a.sh': GUARD }],
])('allows: %s', async (_, files) => {
  expect(await findingsOf(files)).toEqual([]);
});
