import { expect, test } from 'vitest';
import { hook } from '../../../eval/lint/examples.ts';
import { adviceOf, severitiesOf } from '../../support/lint.ts';
import { briefFindingsOf, DOUBLING, inputHook, ROOT, scriptHook } from '../../support/programs.ts';

const say = (output, event) => scriptHook('sh', `echo '${JSON.stringify(output)}'`, { event });
const specific = (hookEventName, fields) => ({ hookSpecificOutput: { hookEventName, ...fields } });
const print = (output) => (typeof output === 'string' ? output : `echo '${JSON.stringify(output)}'`);
/** A script that goes one of two ways. Each is an output, or else a command. */
const either = (one, other, event) => scriptHook('sh', `if x; then ${print(one)}; else ${print(other)}; fi`, { event });
const DENY = JSON.stringify(specific('PreToolUse', { permissionDecision: 'deny' }));
const BESIDE = 'this is printed beside the JSON answer, so Claude Code reads none of it as JSON';
const DROPPED = 'so Claude Code drops this output';

test.each([
  ['sh', 'echo "{\\"permissionDecision\\": \\"deny\\", \\"reason\\": \\"$WHY\\"}"'],
  ['sh', 'printf \'{"permissionDecision":"deny","reason":%s}\\n\' "$WHY"'],
  ['sh', 'cat <<END\n{\n  "permissionDecision": "deny", "reason": "$WHY"\n}\nEND', 3],
  ['sh', "jq -n --arg d deny '{\n  permissionDecision: $d }'", 2],
  ['sh', 'answer() { jq -nc --arg d "$1" \'{permissionDecision: $d}\'; }\nanswer deny'],
  ['js', 'require("fs").writeSync(1, JSON.stringify({ permissionDecision: "deny" }))'],
  ['py', 'import json, sys\nout = dict(permissionDecision="deny")\njson.dump(out, sys.stdout)', 2],
  ['py', 'import json\nout = {}\nif json.x:\n  out["permissionDecision"] = "deny"\nprint(json.dumps({**out}))', 5],
  [
    'js',
    'const answer = (o) => process.stdout.write(JSON.stringify(o) + "\\n");\nanswer({ permissionDecision: "deny" })',
    2,
  ],
  [
    'ts',
    'type A = 1;\nconst permissionDecision: string = "deny";\nconsole.log(JSON.stringify({ permissionDecision }))',
    3,
  ],
])('finds in %s: %s', async (extension, code, line = 1) => {
  expect(await briefFindingsOf(scriptHook(extension, code))).toEqual([
    `hook.${extension}:${line} warning PreToolUse ignores "permissionDecision"`,
  ]);
});

test.each([
  [say({ approve: false, message: 'No.' }), 'PreToolUse ignores "approve"'],
  [say(specific('PreToolUse', { decision: 'ask' })), 'PreToolUse ignores "decision" in "hookSpecificOutput"'],
  [say({ action: 'block' }), 'PreToolUse ignores "action"'],
  [say({ permissionDecision: 'ask' }), 'PreToolUse ignores "permissionDecision"'],
  [say({ additionalContext: 'a' }, 'SessionStart'), 'SessionStart ignores "additionalContext"'],
  [say({ additionalContext: 'a' }, 'PreCompact'), 'PreCompact ignores "additionalContext"'],
  [say({ message: 'a' }, 'SessionStart'), 'SessionStart ignores "message"'],
  [say({ system_message: 'a' }), 'PreToolUse ignores "system_message"'],
  [say({ decision: 'approve' }, 'PermissionRequest'), 'PermissionRequest ignores "decision"'],
  [say({ decision: 'block' }, 'SessionStart'), 'SessionStart ignores "decision"'],
  [say(specific('Stop', { decision: 'block' }), 'Stop'), 'Stop ignores "decision" in "hookSpecificOutput"'],
  [
    say(specific('PostToolUse', { permissionDecision: 'deny' }), 'PostToolUse'),
    'PostToolUse ignores "permissionDecision" in "hookSpecificOutput"',
  ],
  [say({ decision: 'deny' }), `"decision" cannot be "deny", ${DROPPED}`],
  [say({ decision: 'allow' }), `"decision" cannot be "allow", ${DROPPED}`],
  [say({ decision: 'block', reason: null }), `"reason" cannot be null, ${DROPPED}`],
  [say({ continue: 'false' }), `"continue" cannot be "false", ${DROPPED}`],
  [say(specific('PreToolUse', { permissionDecision: 'block' })), `"permissionDecision" cannot be "block", ${DROPPED}`],
  [say(specific('PostToolUse', {})), `"hookEventName" cannot be "PostToolUse", ${DROPPED}`],
  [say(specific(undefined, { permissionDecision: 'deny' })), `"hookSpecificOutput" has no "hookEventName", ${DROPPED}`],
  [say(specific('SessionEnd', {}), 'SessionEnd'), `SessionEnd takes no "hookSpecificOutput", ${DROPPED}`],
  [
    say(specific('PermissionRequest', { permissionDecision: 'allow' }), 'PermissionRequest'),
    `PermissionRequest needs a "decision" here, ${DROPPED}`,
  ],
  [
    say(specific('PermissionRequest', { decision: { behavior: 'ask' } }), 'PermissionRequest'),
    `"behavior" cannot be "ask", ${DROPPED}`,
  ],
  [scriptHook('sh', `echo '${DENY}' >&2`), 'Claude Code does not read JSON from standard error'],
  [scriptHook('sh', `echo "Checking $X"\nif x; then echo '${DENY}'; fi`), BESIDE],
  [scriptHook('sh', `echo '${DENY}'; echo Done`), BESIDE],
  [scriptHook('sh', `echo '${DENY}'; echo '{}'`), BESIDE],
  [
    say({ ...JSON.parse(DENY), systemMessage: 'No.' }),
    'the model never sees "systemMessage", so it is refused with no reason',
  ],
  [scriptHook('js', `console.log(${DENY})`), 'this object is not printed as JSON, so Claude Code ignores it'],
  [
    scriptHook('js', 'console.log(JSON.stringify({ decision: x ? "deny" : "approve" }))'),
    `"decision" cannot be "deny", ${DROPPED}`,
  ],
  [say({ systemMessage: { text: 'a' } }), `"systemMessage" cannot be an object, ${DROPPED}`],
  [say({ decision: true }), `"decision" cannot be true, ${DROPPED}`],
  [say({ deny: true }), 'PreToolUse ignores "deny"'],
  [say({ action: 'accept', approved: false }, 'Elicitation'), 'Elicitation ignores "approved"'],
  [scriptHook('sh', `echo '${DENY}' >&2; echo Checked`), 'Claude Code does not read JSON from standard error'],
  [
    scriptHook(
      'sh',
      `echo '{"additionalContext":"a"}'; echo '{"systemMessage":"a"}' >&2; echo '${JSON.stringify(specific('PreToolUse', { additionalContext: 'a' }))}' >&2`,
    ),
    'PreToolUse ignores "additionalContext"',
  ],
])('finds %#', async (files, message) => {
  expect(await briefFindingsOf(files)).toEqual([expect.stringMatching(new RegExp(`^hook.\\w+:1 warning ${message}$`))]);
});

test.each([
  ['a right refusal', hook(`echo '${DENY}'`)],
  [
    'an answer for when the first fails',
    scriptHook('js', `try { console.log('${DENY}'); process.exit(0) } catch {} console.log('{}')`),
  ],
  [
    'an answer for when there was none',
    scriptHook(
      'js',
      `function f() { if (x) return false; console.log('${DENY}'); return true } if (!f()) console.log('{}')`,
    ),
  ],
  [
    'a field that is set only when it has a value',
    inputHook(
      'py',
      'def say(why=None):\n  o = {"decision": "block"}\n  if why:\n    o["reason"] = why\n  print(json.dumps(o))\nsay()',
    ),
  ],
  [
    'the default of a data class',
    inputHook(
      'py',
      'class A:\n  decision: str = "none"\nprint(json.dumps({"decision": A(decision="block").decision}))',
    ),
  ],
  ['a harmless extra key', say({ status: 'ok', allow: true })],
  [
    'output for a file or a variable',
    scriptHook('sh', 'echo \'{"decision":"x"}\' > log; a=$(echo \'{"decision":"x"}\')'),
  ],
  [
    'a log in Python',
    scriptHook('py', 'import json\nwith open("log") as f:\n  print(json.dumps({"decision": "x"}), file=f)'),
  ],
  ['output before exit code 2', scriptHook('sh', 'echo \'{"decision":"deny"}\'; exit 2')],
  ['text on another way', scriptHook('sh', `if x; then echo Fine; exit; fi; echo Note >&2; echo '${DENY}'`)],
  [
    "another host's way beside ours",
    scriptHook('sh', `if [ -n "$OTHER" ]; then echo '{"permission":"deny"}'; else echo '${DENY}'; fi`),
  ],
  [
    'a value that only stands for nothing',
    inputHook(
      'py',
      'why = None\nif e:\n  why = "No."\nif why:\n  print(json.dumps({"decision": "block", "reason": why}))',
    ),
  ],
  [
    'a name that is set later',
    inputHook(
      'js',
      'const o = { hookSpecificOutput: {} }; o.hookSpecificOutput.hookEventName = e.hook_event_name; console.log(JSON.stringify(o))',
    ),
  ],
  [
    'an object that other code fills',
    inputHook('js', 'const o = {}; Object.assign(o, base); console.log(JSON.stringify({ hookSpecificOutput: o }))'),
  ],
  [
    'a branch for another event',
    inputHook('js', `if (e.hook_event_name === "PreToolUse") console.log('${DENY}')`, { event: 'SessionEnd' }),
  ],
  ['a log on standard error', scriptHook('sh', `echo '{"level":"info"}' >&2`)],
  [
    'an answer on standard error, in a hook that exits with 2',
    scriptHook('sh', `if x; then exit 2; fi; echo '${DENY}' >&2`),
  ],
  ['an answer on both streams', scriptHook('sh', `echo '${DENY}' >&2; echo '${DENY}'`)],
  ['an object that is printed as a log', scriptHook('js', 'console.log({ files: 2 })')],
  ['an empty line beside the answer', scriptHook('sh', `echo ""; echo '${DENY}'`)],
  [
    'a refusal with a reason and a message',
    say({
      ...specific('PreToolUse', { permissionDecision: 'deny', permissionDecisionReason: 'No.' }),
      systemMessage: 'No.',
    }),
  ],
  ['a message with no refusal', say({ systemMessage: 'Checked.' })],
  ["another host's refusal beside exit code 2", either({ permission: 'deny' }, 'exit 2')],
  [
    "another host's decision beside ours",
    either(specific('PreToolUse', { decision: 'ask' }), specific('PreToolUse', { permissionDecision: 'ask' })),
  ],
  ["another host's message beside ours", either({ system_message: 'a' }, { systemMessage: 'a' })],
  [
    "another host's reason beside ours",
    either(specific('PreToolUse', { reason: 'a' }), specific('PreToolUse', { permissionDecisionReason: 'a' })),
  ],
  [
    "another host's context beside ours",
    either({ context: 'a' }, specific('SessionStart', { additionalContext: 'a' }), 'SessionStart'),
  ],
  ['a log line beside a message for the user', say({ message: 'a', systemMessage: 'a' }, 'SessionStart')],
  ['a log line in a guard', either({ message: 'a' }, 'exit 2')],
  ['a log line on an event that takes no context', say({ message: 'a' }, 'SessionEnd')],
  ['a key that says that nothing is refused', say({ blocked: false })],
  ["a common word that is another event's key", say({ action: 'logged' }, 'SessionEnd')],
  ["a common word that is this event's key", say({ action: 'logged' }, 'Elicitation')],
  ['a decision that is only passed by', say({ decision: 'approve' }, 'SessionStart')],
  [
    'a decision for another event',
    inputHook('js', `if (e.hook_event_name === "Stop") console.log('{"decision":"block"}')`, { event: 'SessionStart' }),
  ],
  [
    'a key for another event',
    inputHook('js', `if (e.hook_event_name === "Stop") console.log('{"additionalContext":"a"}')`, {
      event: 'SessionEnd',
    }),
  ],
  ['a list', say(specific('SessionStart', { watchPaths: ['a'] }), 'SessionStart')],
  ['a field that takes anything', say(specific('PostToolUse', { updatedMCPToolOutput: 'a' }), 'PostToolUse')],
  [
    'a decision that other code fills in',
    scriptHook(
      'js',
      'console.log(JSON.stringify({ hookSpecificOutput: { hookEventName: "PermissionRequest", ...rest() } }))',
      { event: 'PermissionRequest' },
    ),
  ],
  ['a reason that is given at the top level too', say({ reason: 'a', ...specific('PreToolUse', { reason: 'a' }) })],
  [
    'a decision for another event, in a hook that asks',
    inputHook('js', `if (e.hook_event_name === "PreToolUse") console.log('${DENY}')`, { event: 'PermissionRequest' }),
  ],
])('allows %s', async (_, files) => {
  expect(await briefFindingsOf(files)).toEqual([]);
});

test.each([
  [say(specific('PermissionRequest', { decision: 'allow' }), 'PermissionRequest'), 'write "decision": { "behavior"'],
  [say(specific('PreToolUse', { updatedInput: 'ls' })), 'make it an object'],
  [say(specific('PreToolUse', { reason: 'a' })), 'write "permissionDecisionReason"'],
  [say(specific('Stop', { decision: 'approve' }), 'Stop'), 'write "decision" at the top level'],
  [say(specific(undefined, { a: 1 }), 'SessionEnd'), 'remove it, or use an event that takes it'],
  [say({ block: true }, 'TeammateIdle'), 'to refuse, exit with 2'],
  [
    inputHook(
      'js',
      `if (e.hook_event_name) console.log('${JSON.stringify(specific('PreToolUse', { permissionDecision: 'no' }))}')`,
    ),
    'make it "allow"',
  ],
  [say(specific('Stop', { reason: 'a' }), 'Stop'), 'write "reason" at the top level'],
])('advises %#', async (files, help) => {
  expect(await adviceOf(files)).toEqual([expect.stringContaining(help)]);
});

test.each([
  ['||', []],
  ['&&', ['warning ignored-hook-output']],
])('a second answer after %s gives %j', async (operator, expected) => {
  const answer = `'{"decision":"block","reason":"No."}'`;
  const hooks = {
    UserPromptSubmit: [{ hooks: [{ type: 'command', command: `jq -n ${answer} ${operator} echo ${answer}` }] }],
  };
  expect([...new Set(await severitiesOf({ 'hooks/hooks.json': { hooks } }))]).toEqual(expected);
});

test('what is printed beside an answer is left alone when it is not known', async () => {
  expect(await severitiesOf(scriptHook('js', `console.log(banner()); console.log('${DENY}')`))).toEqual([]);
});

test('a hook that may name another event needs no decision for this one', async () => {
  const code = 'console.log(JSON.stringify({ hookSpecificOutput: { hookEventName: nameOfEvent() } }))';
  expect(await severitiesOf(scriptHook('js', code, { event: 'PermissionRequest' }))).toEqual([]);
});

test('a wrong value that is no refusal may be left out, when it is one of several', async () => {
  const code = `const decision = isBad() ? 'block' : false; console.log(JSON.stringify({ decision, reason: 'No' }))`;
  expect(await severitiesOf(scriptHook('js', code, { event: 'UserPromptSubmit' }))).toEqual([]);
});

test('an unknown key is left alone in a hook that takes too many steps to trace', async () => {
  const answer = print({ permissionDecision: 'deny' });
  expect(await severitiesOf(scriptHook('sh', answer))).toHaveLength(1);
  expect(await severitiesOf(scriptHook('sh', `${answer}\n${DOUBLING.sh}f0\n`))).toEqual([]);
});

test.each([
  ['UserPromptSubmit', []],
  ['UserPrompt', [`hook.js:2 warning "hookEventName" cannot be "UserPrompt", ${DROPPED}`]],
])('one function answers the event that an argument picks, and is given %s', async (name, findings) => {
  const run = (word) => [{ hooks: [{ type: 'command', command: `node "${ROOT}/hook.js" ${word}` }] }];
  const files = {
    'hooks/hooks.json': { hooks: { SessionStart: run('start'), UserPromptSubmit: run('prompt') } },
    'hook.js': `function answer(hookEventName) {
      console.log(JSON.stringify({ hookSpecificOutput: { hookEventName, additionalContext: 'Ship on Fridays.' } }));
    }
    if (process.argv[2] === 'start') answer('SessionStart');
    else answer('${name}');`,
  };
  expect(await briefFindingsOf(files)).toEqual(findings);
});

test.each([
  ['is told its mode', '--claude', `echo '${DENY}'`, 'info'],
  ['asks for its event', '', `jq .hook_event_name >/dev/null; echo '${DENY}'`, 'info'],
  ['has one mode', '', `echo '${DENY}'`, 'warning'],
  ['never refuses rightly', '--claude', 'true', 'warning'],
])("another host's refusal in a script that %s", async (_, flag, other, severity) => {
  const script = `if x; then ${other}; else echo '{"decision":"deny"}'; fi`;
  const files = { ...hook(`sh "${ROOT}/a.sh" ${flag}`), 'a.sh': script };
  expect(await severitiesOf(files)).toEqual([`${severity} ignored-hook-output`]);
});
