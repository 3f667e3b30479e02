import { expect, test } from 'vitest';
import { hook } from '../../../eval/lint/examples.ts';
import { lintPlugin } from '../../support/lint.ts';
import { briefFindingsOf, DOUBLING, execHook, inputHook, ROOT, scriptHook } from '../../support/programs.ts';

test.each([
  ['sh', 'jq -r .toolInput.command'],
  ['sh', 'e=$(cat)\nc=$(echo "$e" | jq -r \'.toolInput.command // empty\')', 2],
  ['sh', 'read -r e\njq -r \'.["toolInput"] | .command\' <<<"$e"', 2],
  ['sh', 'e=$(</dev/stdin)\nget() { printf %s "$e" | jq -r "$1"; }\nc=$(get .toolInput.command)', 3],
  ['sh', 'jq \'select(.tool_name == "Bash") | . as $e | {c: $e.toolInput}\' >> log'],
  ['sh', 'c=$(python3 -c \'\nimport json, sys\nprint(json.load(sys.stdin)["toolInput"])\')', 3],
  ['sh', 'c=$(node -e \'JSON.parse(require("fs").readFileSync(0)).toolInput\')'],
  ['py', 'import json, sys\n"é"; json.loads(sys.stdin.read().strip() or "{}").get("toolInput", {})', 2],
  ['py', 'from json import load\nfrom sys import stdin\ndef f(a, b=1):\n  return a["toolInput"]\nf(a=load(stdin))', 4],
  [
    'py',
    'import json, sys\nclass G:\n  def __init__(self, e):\n    self.e = e\n  def run(self):\n    return "toolInput" in self.e\nG(json.load(sys.stdin)).run()',
    6,
  ],
  [
    'js',
    'let t = ""; require("readline").createInterface({ input: process.stdin }).on("line", (l) => (t += l)).on("close", () => JSON.parse(t).toolInput)',
  ],
  ['js', 'const { toolInput } = JSON.parse(require("fs").readFileSync("/dev/stdin"));'],
  ['js', 'let t = "";\nprocess.stdin.on("data", (c) => (t += c)).on("end", () => JSON.parse(t)?.toolInput);', 2],
  [
    'js',
    'main();\nasync function main() { (await read()).toolInput }\nfunction read() { return new Promise((done) => { const c = []; process.stdin.on("data", (d) => c.push(d)); process.stdin.on("end", () => done(JSON.parse(c.join("")))) }) }',
    2,
  ],
  [
    'mjs',
    'const c = [];\nfor await (const d of process.stdin) c.push(d);\nJSON.parse(Buffer.concat(c).toString())["toolInput"];',
    3,
  ],
  [
    'mjs',
    'import { text } from "node:stream/consumers";\ntext(process.stdin).then(JSON.parse).then((e) => e.toolInput);',
    2,
  ],
  [
    'ts',
    'import { readFileSync } from "node:fs";\ninterface I {\n  toolInput: string\n}\nconst e: I = JSON.parse(readFileSync(0, "utf8"));\ne.toolInput!;',
    6,
  ],
])('finds in %s: %s', async (extension, code, line = 1) => {
  expect(await briefFindingsOf(scriptHook(extension, code))).toEqual([
    `hook.${extension}:${line} warning PreToolUse has no field "toolInput"`,
  ]);
});

test.each([
  [
    'py',
    'import json, sys\nfrom lib import check\ncheck(json.load(sys.stdin))',
    'lib.py',
    'def check(e):\n  e["toolInput"]',
  ],
  [
    'js',
    'require("./lib").check()',
    'lib.js',
    'module.exports = { check: () =>\nJSON.parse(require("fs").readFileSync(0)).toolInput }',
  ],
  [
    'mjs',
    'import { check } from "./lib.mjs"; check(await Bun.stdin.json())',
    'lib.mjs',
    'export const check = (e) =>\ne.toolInput',
  ],
  ['sh', '. "$(dirname "$0")/lib.sh"; e=$(cat); check', 'lib.sh', 'check() {\necho "$e" | jq .toolInput; }'],
  ['sh', 'exec python3 "$(dirname "$0")/lib.py"', 'lib.py', 'import json, sys\njson.load(sys.stdin)["toolInput"]'],
])('follows %s into another file: %s', async (extension, code, path, text) => {
  expect(await briefFindingsOf(scriptHook(extension, code, { files: { [path]: text } }))).toEqual([
    `${path}:2 warning PreToolUse has no field "toolInput"`,
  ]);
});

test.each([
  [hook('jq .user_prompt', 'UserPromptSubmit'), 'warning UserPromptSubmit has no field "user_prompt": read "prompt"'],
  [hook('jq .command'), 'warning PreToolUse has no field "command": read "tool_input.command"'],
  [hook('jq .tool_result', 'PostToolUse'), 'warning PostToolUse has no field "tool_result": read "tool_response"'],
  [
    hook('jq .tool_input.path', 'PreToolUse', 'Edit|Write'),
    'warning the input of Edit or Write has no field "path": read "file_path"',
  ],
  [
    hook('jq .tool_input.file_path', 'PreToolUse', '^Bash$'),
    expect.stringContaining('warning the input of Bash has no field "file_path": its fields are command,'),
  ],
  [hook('jq .tool_name', 'SessionEnd'), 'warning SessionEnd has no field "tool_name": its fields are reason'],
  [hook("jq '.reason, .duration'", 'SessionEnd'), 'info SessionEnd has no field "duration": its fields are reason'],
  [
    execHook('node', '-e', 'JSON.parse(require("fs").readFileSync(0)).parameters'),
    'warning PreToolUse has no field "parameters": read "tool_input"',
  ],
  [hook('jq .duration', 'SessionEnd'), 'info SessionEnd has no field "duration": its fields are reason'],
  [
    hook('jq -e .verdict || exit 2', 'UserPromptSubmit'),
    expect.stringContaining('warning UserPromptSubmit has no field "verdict"'),
  ],
])('names the field that was meant: %#', async (files, expected) => {
  const { findings } = await lintPlugin(files);
  expect(findings.map(({ severity, message, help }) => `${severity} ${message}: ${help}`)).toEqual([expected]);
});

const command = { type: 'command', command: `bash "${ROOT}/hook.sh"` };

test.each([
  ['the real field too', inputHook('sh', 'echo "$e" | jq ".tool_input // .toolInput"')],
  [
    'another file',
    inputHook('sh', 'f=$(echo "$e" | jq -r .transcript_path); jq .message "$f"; cat "$f" | jq .role; jq .a < "$f"'),
  ],
  ['a variable that is used again', inputHook('py', 'if e:\n  e = json.load(open("a"))\n  e["version"]')],
  ['methods and nested values', inputHook('py', 'e.items(); e["tool_input"].get("any"); [k.upper for k in e]')],
  ['a field that the script adds', inputHook('js', 'e.seen = 1; e.seen')],
  ['a function that is never called', inputHook('js', 'function old() { e.toolInput }')],
  [
    'the main part of an imported file',
    inputHook('py', 'import lib', {
      files: { 'lib.py': 'import json, sys\nif __name__ == "__main__":\n  json.load(sys.stdin)["a"]' },
    }),
  ],
  ['a branch for another event', inputHook('js', 'if (e.hook_event_name === "UserPromptSubmit") e.prompt')],
  [
    'a branch for another tool',
    inputHook('js', 'if (e.tool_name === "Edit") e.tool_input.file_path', { matcher: 'Bash' }),
  ],
  [
    'a script for two events',
    {
      'hooks/hooks.json': { hooks: { Stop: [{ hooks: [command] }], UserPromptSubmit: [{ hooks: [command] }] } },
      'hook.sh': 'jq .prompt',
    },
  ],
  ['jq that we do not follow', hook("jq 'reduce .a[] as $b (0; .c)'")],
  ['endless recursion', inputHook('js', 'const f = () => f(f()); f()')],
  ['a field that only the docs name', hook('jq .scratchpad_dir')],
  ['a safeguard that the event does not need', hook('jq .stop_hook_active')],
  ['a fall-back for the real field', hook("jq '.prompt // .user_prompt'", 'UserPromptSubmit')],
  ["a made-up field beside the tool's own", hook("jq '.tool_input.command, .tool_input.colour'", 'PreToolUse', 'Bash')],
  ['a tool whose input we do not know', hook('jq .tool_input.sql', 'PreToolUse', 'Bash|mcp__db__query')],
])('allows %s', async (_, files) => {
  expect(await briefFindingsOf(files)).toEqual([]);
});

test('gives up quickly on calls that multiply, and then says nothing', async () => {
  expect(await briefFindingsOf(inputHook('js', `e.toolInput; f0();\n${DOUBLING.js}`))).toEqual([]);
});
