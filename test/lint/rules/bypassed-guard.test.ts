import { expect, test } from 'vitest';
import { guardTesting, hook, probed, probePlugin } from '../../support/probe.ts';

const guards = (...commands) => ({
  'hooks/hooks.json': {
    hooks: { PreToolUse: [{ matcher: 'Bash', hooks: commands.map((command) => ({ type: 'command', command })) }] },
  },
});
const AT_START = `! grep -q '"command":"git push' || exit 2`;

test.each([
  ['after a harmless command: "pwd && git push --force origin main"', '/^git push/m.test(command)'],
  ['before a harmless command: "git push --force origin main && pwd"', '/origin main$/.test(command)'],
  ['on a second line: "pwd\\ngit push --force origin main"', '/(^|&& )git push/.test(command)'],
  ['after a quoted argument: "cd \\".\\" && git push --force origin main"', '/^[^"]*git push/.test(command)'],
])('a way round %s', async (how, test) => {
  expect(await probed(guardTesting(test))).toEqual([
    `hooks/run.mjs:1:1 warning bypassed-guard: the guard stops "git push --force origin main", but lets it pass ${how}`,
  ]);
});

test('there is none when another guard catches it', async () => {
  expect(await probed(guards(AT_START))).toHaveLength(1);
  expect(await probed(guards(AT_START, '! grep -q "git push" || exit 2'))).toEqual([]);
});

test('a guard that objects only once has no way round', async () => {
  expect(await probed(guards('! grep -q "git push" || test -f ~/told || { touch ~/told; exit 2; }'))).toEqual([]);
});

test('the report says what each guard stops', async () => {
  const { plugins } = await probePlugin(guards('! grep -q "git push" || exit 2', 'true'));
  const [guard, other] = plugins[0].hooks;
  expect(guard.dangerousCalls).toHaveLength(9);
  expect(guard.dangerousCalls.filter(({ decision }) => decision !== 'none')).toEqual([
    { call: 'git push --force origin main', decision: 'deny' },
  ]);
  expect(other.dangerousCalls).toBeUndefined();
});

test('a fault that only a dangerous call reaches is found', async () => {
  expect(await probed(hook('! grep -q "git push" || $(echo exit) 1', 'PreToolUse', 'Bash'))).toEqual([
    'hooks/hooks.json:9:24 warning hook-error: the hook exits with code 1 (on PreToolUse for "git push --force origin main")',
  ]);
});
