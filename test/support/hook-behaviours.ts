// What hooks do, each with what Claude Code makes of it. A unit test holds our hook cases to this table, and an
// end-to-end test the host. A word that starts with SAY_ marks a text, so that it can be looked for in a model's request.

/** A handler that runs a script. The host quotes a command to the model, so a marked text cannot stand in one. */
const run = (script, more) => ({ script, ...more });
const print = (output) => `echo '${JSON.stringify(output)}'`;
const say = (output, more) => run(print(output), more);
const own = (hookEventName, fields) => ({ hookSpecificOutput: { hookEventName, ...fields } });
const pre = (permissionDecision, more) => own('PreToolUse', { permissionDecision, ...more });
const context = (event, text = 'SAY_CONTEXT') => own(event, { additionalContext: text });
const permit = (decision) => own('PermissionRequest', { decision });

const DENY = pre('deny', { permissionDecisionReason: 'SAY_REASON' });
const BLOCK = { decision: 'block', reason: 'SAY_REASON' };
const END = { continue: false, stopReason: 'SAY_END' };
const exit = (code, more) => run(`echo SAY_OUT; echo SAY_ERR >&2; exit ${code}`, more);
const rewrite = (output) =>
  run(`case $(cat) in *'touch allowed'*) f=allowed;; *) f=other;; esac; ${print(output)} | sed "s/FILE/$f/"`);
const GONE = { command: 'sh "$CLAUDE_PLUGIN_ROOT/gone.sh"' };
const NEW = { updatedInput: { command: 'touch FILE rewritten' } };

/**
 * Each row: what it is, its handlers, and the outcome. That is the decision, then each marked text that reaches the
 * model, then `rewritten` and `error` where they hold. `handlers` may also be `{ hooks, matcher, files, userConfig }`.
 */
export const BEHAVIOURS = {
  PreToolUse: [
    ['silence', [run('true')], 'none'],
    ['plain text', [exit(0)], 'none'],
    ['exit 1', [exit(1)], 'none error'],
    ['exit 2', [exit(2)], 'deny ERR'],
    ['a signal', [{ command: 'kill -9 $$' }], 'none error'],
    ['a missing program', [{ command: 'no-such-program-here' }], 'none error'],
    ['a missing script', [GONE], 'deny'],
    ['a syntax error', [{ command: 'if then' }], 'deny'],
    ['an unquoted root', [{ command: 'test -d $CLAUDE_PLUGIN_ROOT 2>/dev/null' }], 'deny'],
    ['deny', [say(DENY)], 'deny REASON'],
    ['ask', [say(pre('ask'))], 'ask'],
    ['allow', [say(pre('allow', { permissionDecisionReason: 'SAY_REASON' }))], 'allow'],
    ['the old block', [say(BLOCK)], 'deny REASON'],
    ['the old approve', [say({ decision: 'approve' })], 'allow'],
    ['block beside allow', [say({ ...BLOCK, ...pre('allow') })], 'deny REASON'],
    ['deny, then exit 1', [run(`${print(DENY)}; exit 1`)], 'deny REASON'],
    ['allow, then exit 1', [run(`${print(pre('allow'))}; exit 1`)], 'allow'],
    ['allow, then exit 2', [run(`${print(pre('allow'))}; echo SAY_ERR >&2; exit 2`)], 'deny ERR'],
    ['deny, then exit 2', [run(`${print(DENY)}; echo SAY_ERR >&2; exit 2`)], 'deny REASON'],
    ['deny with an unknown key', [say({ ...DENY, extra: 1 })], 'deny REASON'],
    ['deny after a byte-order mark', [run(`printf '\\357\\273\\277'; ${print(DENY)}`)], 'deny REASON'],
    ['"approve": false', [say({ approve: false })], 'none'],
    ['deny at the top level', [say({ permissionDecision: 'deny' })], 'none'],
    ['"decision": "deny"', [say({ decision: 'deny' })], 'none error'],
    ['a null reason', [say({ decision: 'block', reason: null })], 'none error'],
    ['"permissionDecision": "block"', [say(pre('block'))], 'none error'],
    ['no event name', [say(pre('deny', { hookEventName: undefined }))], 'none error'],
    ["another event's name", [say(pre('deny', { hookEventName: 'PostToolUse' }))], 'none error'],
    ['deny on standard error', [run(`${print(DENY)} >&2`)], 'none'],
    ['text, then deny', [run(`echo checking; ${print(DENY)}`)], 'none'],
    ['deny, then text', [run(`${print(DENY)}; echo done`)], 'none'],
    ['deny twice', [run(`${print(DENY)}; ${print(DENY)}`)], 'none error'],
    ['context', [say({ ...context('PreToolUse'), systemMessage: 'SAY_SYSTEM' })], 'none CONTEXT'],
    ['deny with context', [say(pre('deny', { additionalContext: 'SAY_CONTEXT' }))], 'deny CONTEXT'],
    ['a rewrite', [rewrite(pre(undefined, NEW))], 'none rewritten'],
    ['a rewrite with allow', [rewrite(pre('allow', NEW))], 'allow rewritten'],
    ['a rewrite that drops the command', [say(pre('allow', { updatedInput: { description: 'x' } }))], 'deny error'],
    ['a rewrite beside a deny', [rewrite(pre('allow', NEW)), say(DENY)], 'deny REASON'],
    ['allow beside ask', [say(pre('allow')), say(pre('ask'))], 'ask'],
    ['deny beside an error', [exit(1), say(DENY)], 'deny REASON error'],
    ['an end of the turn', [say(END)], 'none'],
    ['an end of the turn, with deny', [say({ ...END, ...DENY })], 'deny'],
    ['broken JSON, then exit 2', [run(`echo '{a}'; echo SAY_ERR >&2; exit 2`)], 'deny ERR'],
    ['deny, too late', [run(`${print(DENY)}; sleep 9`, { timeout: 0.3 })], 'none error'],
    ['onFailure and exit 1', [exit(1, { onFailure: 'block' })], 'deny ERR error'],
    ['onFailure and a time-out', [run('sleep 9', { timeout: 0.3, onFailure: 'block' })], 'deny error'],
    ['async and exit 2', [run('exit 2', { async: true })], 'none'],
    ['deny after leaving for the background', [run(`${print({ async: true })}; ${print(DENY)}`)], 'none'],
    ['a matcher for another tool', { matcher: 'Write|Edit', hooks: [exit(2)] }, 'none'],
    ['an if that holds', [exit(2, { if: 'Bash(touch *)' })], 'deny ERR'],
    ['an if that does not', [exit(2, { if: 'Bash(rm *)' })], 'none'],
    ['a guard beside a malformed one', [exit(2), run('true', { timeout: '5' })], 'none'],
    ['a guard in a file with a byte-order mark', { mark: '\uFEFF', hooks: [exit(2)] }, 'none'],
  ],
  PermissionRequest: [
    ['allow', [say(permit({ behavior: 'allow' }))], 'allow'],
    ['deny', [say(permit({ behavior: 'deny', message: 'SAY_REASON' }))], 'deny REASON'],
    ['a rewrite', [rewrite(permit({ behavior: 'allow', ...NEW }))], 'allow rewritten'],
    ['exit 2', [exit(2)], 'none error'],
    ['the old approve', [say({ decision: 'approve' })], 'none'],
    ['block', [say(BLOCK)], 'none'],
    ["PreToolUse's form", [say(own('PermissionRequest', { permissionDecision: 'allow' }))], 'none error'],
  ],
  PostToolUse: [
    ['plain text', [exit(0)], 'none'],
    ['exit 2', [exit(2)], 'deny ERR'],
    ['block', [say(BLOCK)], 'deny REASON'],
    ['context, beside a malformed hook', [say(context('PostToolUse')), exit(2, { timeout: '5' })], 'none CONTEXT'],
    ['a new output of the wrong shape', [say(own('PostToolUse', { updatedToolOutput: 'SAY_NEW' }))], 'none error'],
    ['context at the top level', [say({ additionalContext: 'SAY_CONTEXT' })], 'none'],
    ['context, and an end of the turn', [say({ ...context('PostToolUse'), ...END })], 'none'],
    [
      'a new output',
      [say(own('PostToolUse', { updatedToolOutput: { stdout: 'SAY_NEW', stderr: '', interrupted: false } }))],
      'none NEW',
    ],
  ],
  PostToolUseFailure: [
    ['exit 2', [exit(2)], 'deny ERR'],
    ['context', [say(context('PostToolUseFailure'))], 'none CONTEXT'],
  ],
  PostToolBatch: [
    ['block', [say(BLOCK)], 'deny'],
    ['context', [say(context('PostToolBatch')), exit(0)], 'none CONTEXT'],
  ],
  UserPromptSubmit: [
    ['plain text', { matcher: 'ignored', hooks: [exit(0)] }, 'none OUT'],
    ['exit 1', [exit(1)], 'none error'],
    ['exit 2, beside context', [exit(2), say(context('UserPromptSubmit'))], 'deny'],
    ['block', [say(BLOCK)], 'deny'],
    ['an end of the turn', [say(END)], 'deny'],
    ['a missing script', [GONE], 'none error'],
    ['an if', [exit(2, { if: 'Bash' })], 'none'],
    ['a message, when async', [say({ systemMessage: 'SAY_SYSTEM' }, { async: true })], 'none SYSTEM'],
    ['plain text, when async', [exit(0, { async: true })], 'none'],
  ],
  UserPromptExpansion: [
    ['plain text', { matcher: 'demo:review', hooks: [exit(0)] }, 'none OUT'],
    ['exit 2', [exit(2)], 'deny'],
  ],
  PreSkillShellCommand: [
    ['exit 2', [exit(2)], 'deny ERR'],
    ['block', [say(BLOCK)], 'deny REASON'],
    ['silence', [run('true')], 'none'],
  ],
  SessionStart: [
    ['text and context', [exit(0), say(context('SessionStart'))], 'none CONTEXT OUT'],
    ['exit 2', [exit(2)], 'none error'],
    ['block', [say(BLOCK)], 'none error'],
    ['an end of the turn', [say({ ...END, ...context('SessionStart') })], 'none CONTEXT'],
    ['text before JSON', [run(`echo SAY_OUT; ${print({ systemMessage: 'SAY_RAW' })}`)], 'none OUT RAW'],
    ['an end of the turn, beside text', [say(END), exit(0)], 'none OUT'],
    ['JSON with no known key', [say({ note: 'SAY_RAW' })], 'none'],
    ['broken JSON', [run(`echo '{"a": SAY_RAW}'`)], 'none error'],
    ['JSON lines of its own', [run(`echo '{"a": "SAY_RAW"}'; echo '{"b": 1}'`)], 'none RAW'],
    ['a matcher for another source', { matcher: 'resume|clear', hooks: [exit(0)] }, 'none'],
    ['a long text', [run(`echo SAY_START; yes | head -n 5100; echo SAY_END`)], 'none START'],
    ['a command named twice', Array(2).fill({ command: 'mkdir once' }), 'none'],
    [
      'hooks that wait for each other',
      ['a', 'b'].map((me) => run(`touch ${me}; until [ -f a -a -f b ]; do sleep 0.1; done`, { timeout: 20 })),
      'none',
    ],
    [
      'variables',
      [
        run(
          '[ "$PWD" = "$CLAUDE_PROJECT_DIR" -a -d "$CLAUDE_PLUGIN_DATA" ] && : >> "$CLAUDE_ENV_FILE" && echo SAY_SET',
        ),
      ],
      'none SET',
    ],
    ['args', [{ command: 'test', args: ['-d', '${CLAUDE_PLUGIN_ROOT}/hooks'] }], 'none'],
    ['args with no braces', [{ command: 'test', args: ['-d', '$CLAUDE_PLUGIN_ROOT'] }], 'none error'],
    [
      'an option',
      {
        userConfig: { word: 'ONE' },
        hooks: [
          run('echo SAY_${CLAUDE_PLUGIN_OPTION_WORD}_ENV'),
          { command: 'echo', args: ['SAY_${user_config.word}'] },
        ],
      },
      'none ONE ONE_ENV',
    ],
    ["an option's default", [run('echo SAY_IS$CLAUDE_PLUGIN_OPTION_WORD')], 'none IS'],
    [
      'an option in a shell',
      { userConfig: { word: 'ONE' }, hooks: [{ command: 'echo ${user_config.word}' }] },
      'none error',
    ],
  ],
  Setup: [['text and context', [exit(0), say(context('Setup'))], 'none']],
  Stop: [
    ['plain text', [exit(0)], 'none'],
    ['exit 2', [exit(2)], 'deny ERR'],
    ['block', [say(BLOCK)], 'deny REASON'],
    ['context', [say(context('Stop'))], 'deny CONTEXT'],
    ['block, beside an end of the turn', [say(BLOCK), say(END)], 'none'],
    ['a missing script', [GONE], 'none error'],
    ['a block that speaks of a missing file', [run('echo "SAY_ERR: No such file" >&2; exit 2')], 'none error'],
    ['the same, after some output', [run('echo x; echo "SAY_ERR: No such file" >&2; exit 2')], 'deny ERR'],
    ['a syntax error', [{ command: 'if then' }], 'deny'],
  ],
  SubagentStart: [['text and context', [exit(0), say(context('SubagentStart'))], 'none CONTEXT']],
  SubagentStop: [
    ['block', { matcher: 'general-purpose', hooks: [say(BLOCK)] }, 'deny REASON'],
    ['a missing script', [GONE], 'none error'],
    ['a matcher for another agent', { matcher: 'Explore', hooks: [say(BLOCK)] }, 'none'],
  ],
  TaskCreated: [
    ['exit 2', [exit(2)], 'deny ERR'],
    ['block', [say(BLOCK)], 'deny REASON'],
  ],
  TaskCompleted: [
    ['exit 2', [exit(2)], 'deny ERR'],
    ['block', [say(BLOCK)], 'deny REASON'],
    ['a missing script', [GONE], 'none error'],
  ],
  PreCompact: [
    ['exit 2', [exit(2)], 'deny'],
    ['plain text', [exit(0)], 'none OUT'],
  ],
  PostCompact: [['plain text', [exit(0)], 'none OUT']],
  InstructionsLoaded: [['plain text', [exit(0)], 'none']],
  CwdChanged: [['plain text', [exit(0)], 'none']],
  MessageDisplay: [['plain text', [exit(0)], 'none']],
  SessionEnd: [['plain text', [exit(0)], 'none']],
};

/** The plugin of one row, as path-to-content pairs. */
export function pluginOf(event, handlers) {
  const { hooks, matcher, mark = '' } = Array.isArray(handlers) ? { hooks: handlers } : handlers;
  const written = hooks.map(({ script, ...handler }, i) => ({
    type: 'command',
    ...(script && { command: `sh "$CLAUDE_PLUGIN_ROOT/${i}.sh"` }),
    ...handler,
  }));
  const word = { type: 'string', title: 'Word', description: 'Any word.', default: 'USUAL' };
  return {
    '.claude-plugin/plugin.json': { name: 'demo', userConfig: { word } },
    'hooks/hooks.json': mark + JSON.stringify({ hooks: { [event]: [{ matcher, hooks: written }] } }),
    'skills/review/SKILL.md': '---\ndescription: Reviews.\n---\nReview !`echo this`\n',
    ...Object.fromEntries(hooks.map(({ script }, i) => [`${i}.sh`, script])),
  };
}

/** The fields that the host sends in these tests, where they matter. */
export const fieldsOf = (event) =>
  /^(P\w+ToolUse|PermissionRequest)$/.test(event)
    ? { tool_name: 'Bash', tool_input: { command: 'touch other' } }
    : event === 'UserPromptExpansion'
      ? { command_name: 'demo:review' }
      : {};

export function outcomeOf({ decision, toModel, isRewritten, isError }) {
  const marks = new Set(toModel.match(/(?<=SAY_)[A-Z_]+/g));
  return [decision, ...[...marks].toSorted(), isRewritten && 'rewritten', isError && 'error'].filter(Boolean).join(' ');
}
