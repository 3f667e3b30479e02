import { expect, test } from 'vitest';
import { hook } from '../../../eval/lint/examples.ts';
import { adviceOf, findingsOf } from '../../support/lint.ts';
import { briefFindingsOf, inputHook, ROOT, runs, scriptHook } from '../../support/programs.ts';

const MESSAGE = 'warning non-blocking-exit: exit code 1 blocks nothing, so what the hook refuses goes ahead';
const GUARD = 'if grep -q push; then\n  echo "BLOCKED: no pushing" >&2\n  exit 1\nfi\n';

test.each([
  ['a command', hook('echo Blocked; exit 1'), 'hooks/hooks.json:8:39'],
  ['a shell script', { ...runs('sh', 'a.sh'), 'a.sh': GUARD }, 'a.sh:3:3'],
  ['JavaScript', { ...runs('node', 'a.js'), 'a.js': 'console.error("Not allowed");\nprocess.exit(1);\n' }, 'a.js:2:1'],
])('finds: %s', async (_, files, place) => {
  expect(await findingsOf(files)).toEqual([`${place} ${MESSAGE}`]);
});

test.each([
  ['an error that is no refusal', hook('echo "jq is missing"; exit 1')],
  ['a warning that means not to block', hook('echo "slow (non-blocking)"; exit 1')],
  ['an event that has nothing to block', hook('echo Blocked; exit 1', 'PostToolUse')],
  ['a command that turns it into 2', { ...hook(`sh "${ROOT}/a.sh" || exit 2`), 'a.sh': GUARD }],
  ['an event that any failure stops', hook('echo Blocked; exit 1', 'WorktreeCreate')],
  ['a hidden failure that never blocked', { ...hook(`sh "${ROOT}/a.sh" || true`), 'a.sh': GUARD }],
])('allows: %s', async (_, files) => {
  expect(await findingsOf(files)).toEqual([]);
});

const COMMAND = 'e["tool_input"]["command"]';

test.each([
  ['sh', 'c=$(jq -r .tool_input.command <<<"$e"); case $c in *rm*) echo "Use trash" >&2; exit 1;; esac'],
  ['sh', 'no() { echo "$1" >&2; exit 3; }; [[ $e =~ rm ]] && no "Use trash"', 3],
  ['sh', 'NO=1; case $(sed s/a/b/ <<<"$e") in *rm*) exit $NO;; esac'],
  ['sh', 'make test || { echo "Mend the tests before you commit" >&2; exit 1; }'],
  [
    'py',
    `found = []\nfor p, why in re.RULES:\n  if re.search(p, ${COMMAND}): found.append(why)\nif found: sys.exit(1)`,
    1,
    5,
  ],
  ['sh', 'bad() { echo "$1" | grep -q rm; }; if bad "$e"; then exit 1; fi'],
  ['sh', 'echo "$e" | grep -q rm || exit 0; echo "Use trash" >&2; exit 1'],
  ['sh', 'main() { if [[ $e == *rm* ]]; then return 1; fi; }; main'],
  ['py', `if any(re.search(p, ${COMMAND}) for p in ["rm"]): sys.exit("Use trash")`],
  ['py', `if "rm" in ${COMMAND}: raise SystemExit(1)`],
  ['py', `if ${COMMAND}.startswith("rm"): raise ValueError("Use trash")`],
  [
    'py',
    `def bad(c):\n  for p in re.P:\n    if p in c:\n      return True\n  return False\ndef main():\n  if bad(${COMMAND}):\n    return 1\n  return 0\nsys.exit(main())`,
    1,
    9,
  ],
  ['js', `const NO = 1; if (/rm/.test(${COMMAND})) process.exit(NO)`],
  [
    'js',
    `const found = []; for (const p of P) if (${COMMAND}.includes(p)) found.push("x"); if (found.length > 0) process.exitCode = 1`,
  ],
  ['js', `process.exit(P.some((p) => p.test(${COMMAND})) ? -1 : 0)`, -1],
  ['ts', `switch (${COMMAND} as string) { case "rm": process.exit(1) }`],
  ['sh', "trap 'rm -f lock' EXIT; [[ $e == *rm* ]] && exit 1"],
  ['sh', "trap 'exit 130' INT; [[ $e == *rm* ]] && exit 1"],
])('finds in %s, whatever its wording: %s', async (extension, code, status = 1, line = 2) => {
  expect(await briefFindingsOf(inputHook(extension, code))).toEqual([
    `hook.${extension}:${line} warning exit code ${status} blocks nothing, so what the hook refuses goes ahead`,
  ]);
});

test.each([
  [
    'a notice',
    inputHook('sh', '[[ $e == *rm* ]] && { echo "Warning: rm" >&2; exit 1; }'),
    'hook.sh:2 info exit code 1 blocks nothing',
  ],
  [
    'a script that knows of 2',
    inputHook('sh', '[[ $e == *rm* ]] && exit 2; [[ $e == *mv* ]] && exit 1'),
    'hook.sh:2 info exit code 1 blocks nothing',
  ],
  [
    'a hidden failure',
    { ...hook(`sh "${ROOT}/a.sh" || true`), 'a.sh': 'grep -q rm && exit 2' },
    'a.sh:1 warning the command turns this exit code into 0',
  ],
])('finds %s', async (_, files, start) => {
  expect(await briefFindingsOf(files)).toEqual([`${start}, so what the hook refuses goes ahead`]);
});

test('PermissionRequest takes no exit code', async () => {
  expect(await briefFindingsOf(inputHook('sh', '[[ $e == *rm* ]] && exit 2', { event: 'PermissionRequest' }))).toEqual([
    'hook.sh:2 warning PermissionRequest ignores exit code 2, so what the hook refuses goes ahead to the user',
  ]);
});

test.each([
  ['sh', 'c=$(jq -r .tool_input.command <<<"$e"); [ -z "$c" ] && exit 1; command -v jq || exit 1'],
  ['sh', 'echo "$e" | jq empty || exit 1; f=$(jq -r .tool_input.file_path <<<"$e") || exit 1; [ -f "$f" ] || exit 1'],
  ['sh', 'if [[ $e == *rm* ]]; then echo \'{"decision":"block"}\'; exit 1; fi'],
  ['sh', '[[ $e == *rm* ]] && exit 1', { onFailure: 'block' }],
  ['sh', "trap '[ $? = 0 ] || exit 2' EXIT; [[ $e == *rm* ]] && exit 1"],
  ['sh', 'cat a || { echo "Permission denied" >&2; exit 1; }'],
  ['py', `if len(${COMMAND}) == 0: sys.exit(1)`],
  ['js', `if (${COMMAND}.length === 0) process.exit(1)`],
  ['sh', '[[ $e == *git* ]] || exit 0; cd src || exit 1'],
  ['py', `if not ${COMMAND} or "tool_input" not in e or e["tool_name"] != "Bash": sys.exit(1)`],
  ['py', `if "rm" in ${COMMAND}:\n  try:\n    re.check()\n  except OSError:\n    sys.exit(1)`],
  ['py', `import os\nif not os.path.exists(${COMMAND}): sys.exit(1)`],
  ['js', `async function main() { if (/rm/.test(${COMMAND})) throw new Error() } main().catch(() => process.exit(2))`],
  ['js', `if (typeof ${COMMAND} !== "string" || ${COMMAND} === undefined) process.exit(1)`],
])('allows in %s: %s', async (extension, code, handler) => {
  expect(await briefFindingsOf(inputHook(extension, code, handler))).toEqual([]);
});

test('an outcome named "ask" that exits 1, in a hook that also exits 2', async () => {
  const script = [
    'import json, sys',
    'RULES = {"rm": "block", "push": "ask"}',
    'command = json.load(sys.stdin)["tool_input"]["command"]',
    'if "rm" in command: sys.exit(2)',
    'if "push" in command: sys.exit(1)',
  ].join('\n');
  expect(await findingsOf({ ...hook('python3 "${CLAUDE_PLUGIN_ROOT}/a.py"'), 'a.py': script })).toEqual([
    'a.py:5:23 warning non-blocking-exit: exit code 1 blocks nothing, so what the hook refuses goes ahead',
  ]);
});

test.each([
  ['PreToolUse', expect.stringContaining('"permissionDecision": "ask"')],
  ['UserPromptSubmit', 'exit with 2'],
])('the advice for an outcome named "ask" on %s', async (event, help) => {
  const code = 'import sys\nmode = "ask"\nprint("Blocked", file=sys.stderr)\nsys.exit(1)';
  expect(await adviceOf(scriptHook('py', code, { event }))).toEqual([help]);
});
