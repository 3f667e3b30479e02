import { expect, test } from 'vitest';
import { hook, skill, skillBody, skillRunning } from '../../../eval/lint/examples.ts';
import { adviceOf, findingsOf, severitiesOf } from '../../support/lint.ts';
import { execHook, skillHook } from '../../support/programs.ts';

test.each([
  [
    'after escapes in JSON',
    hook('echo "a" "b'),
    ['hooks/hooks.json:8:36 critical command-syntax-error: the hook has a syntax error: unterminated double quote'],
  ],
  [
    'in a folded YAML string',
    skillHook('>\n            echo a\n            | | b'),
    [
      "skills/ship/SKILL.md:9:14 critical command-syntax-error: the hook has a syntax error: expected command after '|'",
    ],
  ],
  [
    'an inline command',
    skillBody('!`git log <branch>`'),
    [
      'skills/ship/SKILL.md:4:19 critical command-syntax-error: the inline command has a syntax error: expected redirect target',
    ],
  ],
  [
    'a field of the event',
    hook('prettier "${tool_input.file_path}"'),
    [
      'hooks/hooks.json:8:36 critical command-syntax-error: the hook has a syntax error: "${tool_input.file_path}" is not a shell variable',
    ],
  ],
  [
    'code for Node',
    hook('node -e "console.log(1"'),
    [
      'hooks/hooks.json:8:33 critical command-syntax-error: the hook has a syntax error: in the code for node, unexpected token',
    ],
  ],
  [
    'code for Python',
    hook('python3 -c "return 1"'),
    [
      "hooks/hooks.json:8:36 critical command-syntax-error: the hook has a syntax error: in the code for python, 'return' outside function",
    ],
  ],
])('finds: %s', async (_, files, expected) => {
  expect(await findingsOf(files)).toEqual(expected);
});

test.each([
  ['valid code', hook('python3 -c "import sys; print(sys.argv)" && node -p "1 + $N" # it\'s fine')],
  ['arguments of a skill', skillRunning("!`python3 -c 'print($0)'`")],
  ['exec form', execHook('echo', '"(')],
  ['PowerShell in an inline command', skill('description: Ships a release.\nshell: powershell', '!`if ($a) { ls }`')],
])('allows: %s', async (_, files) => {
  expect(await findingsOf(files)).toEqual([]);
});

test('the advice on a name with a dot fits the kind of command', async () => {
  expect(await adviceOf(hook('ls "${a.b}"'))).toEqual([expect.stringContaining('from standard input')]);
  expect(await adviceOf(skillRunning('!`ls "${a.b}"`'))).toEqual(['use only letters, digits and "_" in its name']);
});

test('code in an inline command is checked when it takes no argument', async () => {
  expect(await severitiesOf(skillRunning("!`python3 -c 'print(1'`"))).toEqual(['critical command-syntax-error']);
});
