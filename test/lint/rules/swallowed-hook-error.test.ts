import { expect, test } from 'vitest';
import { hook, probed, pythonHook } from '../../support/probe.ts';

const importing = (module) => `import json
try:
    from ${module} import rules
except ImportError as error:
    print(json.dumps({'systemMessage': 'Keine Regeln: %s' % error}))
`;

test("a caught import of the plugin's own code", async () => {
  expect(await probed({ ...pythonHook(importing('demo.core')), 'core/__init__.py': '' })).toEqual([
    "hooks/run.py:4:1 warning swallowed-hook-error: the hook exits 0, though it cannot start: ModuleNotFoundError: No module named 'demo' (on Stop)",
  ]);
});

test("a caught import of another's package is only a lack", async () => {
  expect(await probed(pythonHook(importing('absent_package')))).toEqual([expect.stringMatching(/^skipped program/)]);
});

test('a crash behind "|| true"', async () => {
  expect(await probed(hook("python3 -c '[][0]' || true", 'Stop'))).toEqual([
    expect.stringMatching(/warning swallowed-hook-error: the hook exits 0, though it crashes: IndexError/),
  ]);
});

test('a long text for the model may speak of such errors', async () => {
  expect(await probed(hook(`printf "No module named 'x' %0600d" 0`, 'UserPromptSubmit'))).toEqual([]);
});
