import { expect, test } from 'vitest';
import { briefFindingsOf, DOUBLING, inputHook } from '../../support/programs.ts';

const onStop = (extension, code, more) => inputHook(extension, code, { event: 'Stop', ...more });
const MESSAGE = 'this keeps the model going after Stop, and the hook never reads "stop_hook_active"';

test.each([
  ['sh', 'npm test >/dev/null || exit 2', 'warning'],
  ['sh', '# stop_hook_active is not needed\nexit 2', 'info', 3],
  ['py', 'print(json.dumps({"decision": "block", "reason": "Go on."}))', 'warning'],
  [
    'js',
    'console.log(JSON.stringify({ hookSpecificOutput: { hookEventName: "Stop", additionalContext: "Check." } }))',
    'warning',
  ],
  ['ts', 'if (!e.last_assistant_message) process.exit(2)', 'warning'],
  ['sh', '[ -f done ] || { touch done; exit 2; }', 'info'],
  ['py', 'open("count", "w").write("1"); sys.exit(2)', 'info'],
  ['sh', 'echo "$e" | jq .hook_event_name; exit 2', 'info'],
  ['js', 'process.stderr.write("Go on."); process.exit(2)', 'warning'],
])('finds in %s: %s', async (extension, code, severity, line = 2) => {
  expect(await briefFindingsOf(onStop(extension, code))).toEqual([`hook.${extension}:${line} ${severity} ${MESSAGE}`]);
});

test.each([
  ['jq', onStop('sh', '[ "$(jq .stop_hook_active <<<"$e")" = true ] || exit 2')],
  ['grep', onStop('sh', 'echo "$e" | grep -q \'"stop_hook_active":true\' || exit 2')],
  [
    'an imported check',
    onStop('js', 'if (!require("./lib")(e)) process.exit(2)', {
      files: { 'lib.js': 'module.exports = (e) => e.stop_hook_active' },
    }),
  ],
  ['a hook that only speaks', onStop('js', 'console.log(JSON.stringify({ systemMessage: "Done." }))')],
  ['another event', inputHook('sh', 'exit 2')],
  ['a hook that Claude Code does not wait for', onStop('sh', 'exit 2', { asyncRewake: true })],
  ['code that is too long to follow to its end', onStop('js', `if (e.cwd) process.exit(2); f0();\n${DOUBLING.js}`)],
])('allows %s', async (_, files) => {
  expect(await briefFindingsOf(files)).toEqual([]);
});
