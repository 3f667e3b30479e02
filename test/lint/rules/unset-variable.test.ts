import { expect, test } from 'vitest';
import { hook, skillRunning } from '../../../eval/lint/examples.ts';
import { inProject } from '../../support/documents.ts';
import { adviceOf, findingsOf, lintPlugin, severitiesOf } from '../../support/lint.ts';
import { DOUBLING, projectHook, ROOT, runs, scriptHook, server, SH, skillHook } from '../../support/programs.ts';

test.each([
  [
    'passed on as it came',
    hook('TOOL_INPUT="$TOOL_INPUT" tool'),
    ['hooks/hooks.json:8:38 warning unset-variable: $TOOL_INPUT is never set'],
  ],
  [
    'the file that changed',
    hook('tool "$CLAUDE_CHANGED_FILE"'),
    ['hooks/hooks.json:8:32 warning unset-variable: $CLAUDE_CHANGED_FILE is never set'],
  ],
  [
    'Python that never reads its input',
    { ...runs('python3', 'a.py'), 'a.py': 'import os\nprint(os.environ.get("CLAUDE_TOOL_INPUT", ""))' },
    ['a.py:2:22 warning unset-variable: $CLAUDE_TOOL_INPUT is never set'],
  ],
  [
    'a script of an inline command',
    { ...skillRunning('!`sh "${CLAUDE_SKILL_DIR}/a.sh"`'), 'skills/ship/a.sh': 'ls "$CLAUDE_PLUGIN_ROOT"' },
    ['skills/ship/a.sh:1:5 warning unset-variable: $CLAUDE_PLUGIN_ROOT is not set here'],
  ],
  [
    'the input of a hook',
    hook('tool "$TOOL_INPUT" "$TOOL_INPUT" "$CLAUDE_FILE_PATHS"'),
    [
      'hooks/hooks.json:8:32 warning unset-variable: $TOOL_INPUT is never set',
      'hooks/hooks.json:8:64 warning unset-variable: $CLAUDE_FILE_PATHS is never set',
    ],
  ],
  [
    'an invented folder',
    hook('"${CLAUDE_PLUGIN_DIR}/a.sh"'),
    ['hooks/hooks.json:8:27 warning unset-variable: $CLAUDE_PLUGIN_DIR is never set'],
  ],
  [
    'a misspelling in a server',
    server('node', ['${CLAUDE_PLUGN_ROOT}/a.js']),
    ['.mcp.json:6:10 warning unset-variable: $CLAUDE_PLUGN_ROOT is never set'],
  ],
  [
    'the plugin root in a project',
    projectHook(`sh "${ROOT}/a.sh"`),
    ['.claude/settings.json:8:30 critical unset-variable: $CLAUDE_PLUGIN_ROOT is not set here'],
  ],
  [
    "the skill's folder in its hook",
    skillHook('sh "${CLAUDE_SKILL_DIR}/a.sh"'),
    ['skills/ship/SKILL.md:7:24 critical unset-variable: $CLAUDE_SKILL_DIR is not set here'],
  ],
  [
    "the skill's folder in a command",
    { 'commands/a.md': '---\ndescription: Lists the files of the project.\n---\n!`ls "${CLAUDE_SKILL_DIR}"`\n' },
    ['commands/a.md:4:7 critical unset-variable: $CLAUDE_SKILL_DIR is not set here'],
  ],
  [
    'the environment file on another event',
    hook('echo a >> "$CLAUDE_ENV_FILE"'),
    ['hooks/hooks.json:8:37 warning unset-variable: $CLAUDE_ENV_FILE is not set here'],
  ],
  [
    'a script of a hook',
    { ...runs('sh', 'a.sh'), 'a.sh': 'echo "$CLAUDE_TOOL_NAME"' },
    ['a.sh:1:7 warning unset-variable: $CLAUDE_TOOL_NAME is never set'],
  ],
])('finds: %s', async (_, files, expected) => {
  expect(await findingsOf(files)).toEqual(expected);
});

test.each([
  ["another host's name as the default", hook('ls "${CLAUDE_PLUGIN_ROOT:-$PLUGIN_ROOT}"')],
  ['tested first', hook('[ -n "$CLAUDE_ENV_FILE" ] && echo a >> "$CLAUDE_ENV_FILE"')],
  ['assigned first', hook('TOOL_INPUT=$(cat); echo "$TOOL_INPUT"')],
  ['passed to the script', { ...hook(`TOOL_NAME=a sh "${ROOT}/a.sh"`), 'a.sh': 'echo "$TOOL_NAME"' }],
  ['a script with a default', { ...runs('sh', 'a.sh'), 'a.sh': 'echo "${TOOL_INPUT:-$(cat)}"' }],
  [
    "the user's and Claude Code's own",
    hook('echo "$API_TOKEN $CLAUDE_CODE_REMOTE $CLAUDE_PLUGIN_DATA" >> "$CLAUDE_ENV_FILE"', 'SessionStart'),
  ],
  [
    "the plugin root in a project's skill",
    {
      '.claude-plugin/plugin.json': undefined,
      ...skillHook(`sh "${ROOT}/a.sh"`, '.claude/skills/ship'),
      '.claude/skills/ship/a.sh': SH,
    },
  ],
  ['input with a default', hook('echo "${TOOL_INPUT:-$(cat)}"')],
  [
    'set in the settings',
    inProject({ 'settings.json': { env: { TOOL_INPUT: 'a' }, ...hook('echo "$TOOL_INPUT"')['hooks/hooks.json'] } }),
  ],
  [
    'a script that one of its hooks gives it to',
    {
      'hooks/hooks.json': {
        hooks: Object.fromEntries(
          ['Stop', 'SessionStart'].map((event) => [
            event,
            [{ hooks: [{ type: 'command', command: `sh "${ROOT}/a.sh"` }] }],
          ]),
        ),
      },
      'a.sh': 'echo a >> "$CLAUDE_ENV_FILE"',
    },
  ],
])('allows: %s', async (_, files) => {
  expect(await findingsOf(files)).toEqual([]);
});

const TAKES_FIRST = 'FILE="$1"\nls "$FILE"\n';

test.each([
  ['a command', hook('prettier --write "$1"'), 'hooks/hooks.json:8:44'],
  ['a script', scriptHook('sh', TAKES_FIRST), 'hook.sh:1:7'],
  [
    'a script, with an empty default',
    scriptHook('sh', '# We read the path.\nFILE=${1:-}\nls "$FILE"\n'),
    'hook.sh:2:6',
  ],
])('$1 in %s', async (_, files, place) => {
  expect(await findingsOf(files)).toEqual([
    `${place} warning unset-variable: $1 is empty, since Claude Code gives a hook no arguments`,
  ]);
});

test.each([
  ['that is passed', { ...hook(`sh "${ROOT}/a.sh" src`), 'a.sh': TAKES_FIRST }],
  ['of a function', scriptHook('sh', 'log() {\n  text="$1"\n  ls "$text"\n}\nlog a\n')],
  ['with a default', scriptHook('sh', 'MODE="${1:-quick}"\nls "$MODE"\n')],
  ['beside the real input', scriptHook('sh', `${TAKES_FIRST}INPUT=$(cat)\n`)],
  ['at the start of a session', scriptHook('sh', TAKES_FIRST, { event: 'SessionStart' })],
  ['of awk or another shell', hook(`ls | awk '{print $1}' | xargs sh -c 'ls "$1"' _`)],
  ['that the script sets', scriptHook('sh', `set -- src\n${TAKES_FIRST}`)],
])('leaves alone a $1 %s', async (_, files) => {
  expect(await findingsOf(files)).toEqual([]);
});

test.each([
  ['with a comment on stdin', '// Not from stdin.\nconsole.error(process.env.TOOL_INPUT);', 'a.js:2:27'],
  ['by destructuring', 'const { TOOL_INPUT } = process.env;\nconsole.error(TOOL_INPUT);', 'a.js:1:9'],
])('finds JavaScript that reads a variable %s', async (_, code, place) => {
  expect(await findingsOf({ ...runs('node', 'a.js'), 'a.js': code })).toEqual([
    `${place} warning unset-variable: $TOOL_INPUT is never set`,
  ]);
});

test.each([
  ['only in a comment', '// Once this was process.env.TOOL_INPUT.\nconsole.error(1);'],
  ['beside the real input', 'console.error(process.env.TOOL_INPUT ?? require("fs").readFileSync(0, "utf8"));'],
  ['after it sets it', 'process.env.TOOL_INPUT = "a";\nconsole.error(process.env.TOOL_INPUT);'],
])('allows JavaScript that has a variable %s', async (_, code) => {
  expect(await findingsOf({ ...runs('node', 'a.js'), 'a.js': code })).toEqual([]);
});

test.each([
  [hook('echo "$CLAUDE_SESSION_ID"'), 'warning', "read the event's JSON"],
  [hook('ls "$CLAUDE_SKIL_DIR"'), 'warning', 'use ${CLAUDE_'],
  [server('db', ['${CLAUDE_SKILL_DIR}']), 'warning', 'use ${CLAUDE_'],
])('advises only what is there: %#', async (files, severity, help) => {
  expect((await lintPlugin(files)).findings).toMatchObject([{ severity, help: expect.stringContaining(help) }]);
});

test("a hook's imagined input is no concern of a server", async () => {
  expect(await findingsOf(server('sh', ['-c', 'serve "$TOOL_INPUT"']))).toEqual([]);
});

test('a hook that takes too many steps to trace may read its input after all', async () => {
  const reading = 'check "${CLAUDE_TOOL_INPUT:-}"\n';
  expect(await severitiesOf(scriptHook('sh', reading))).toEqual(['warning unset-variable']);
  expect(await severitiesOf(scriptHook('sh', `${reading}${DOUBLING.sh}f0\n`))).toEqual([]);
});

test("a variable with a default is left alone in a server's script", async () => {
  const files = { ...server('sh', [`${ROOT}/a.sh`]), 'a.sh': 'serve "${CLAUDE_TOOL_INPUT:-}"\n' };
  expect(await findingsOf(files)).toEqual([]);
});

test("the help sends only a hook to its input for the session's id", async () => {
  const monitor = {
    'monitors/monitors.json': [{ name: 'a', description: 'Logs.', command: 'tail "$CLAUDE_SESSION_ID"' }],
  };
  const [ofHook] = await adviceOf(hook('tail "$CLAUDE_SESSION_ID"'));
  expect(ofHook).toMatch(/standard input/);
  expect(await adviceOf(monitor)).toEqual([expect.not.stringMatching(/standard input/)]);
});

test("a script's first argument is not missed when another script hands it one", async () => {
  const files = {
    ...runs('sh', 'a.sh'),
    'a.sh': 'sh "$(dirname "$0")/b.sh" x\n',
    'b.sh': 'COMMAND="$1"\ncheck "$COMMAND"\n',
  };
  expect(await findingsOf(files)).toEqual([]);
  expect(await findingsOf({ ...files, ...runs('sh', 'b.sh') })).toHaveLength(1);
});
