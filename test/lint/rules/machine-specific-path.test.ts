import { expect, test } from 'vitest';
import { hook, skillBody } from '../../../eval/lint/examples.ts';
import { findingsOf } from '../../support/lint.ts';
import { projectHook, runs, scriptHook, server, SH, skillHook } from '../../support/programs.ts';

test.each([
  [
    'a home folder',
    hook('python3 /Users/me/a.py'),
    ['hooks/hooks.json:8:33 critical machine-specific-path: the hook uses "/Users/me/a.py", a path of one machine'],
  ],
  [
    'a Windows home folder',
    server('node', ['C:\\Users\\me\\a.js']),
    ['.mcp.json:6:10 critical machine-specific-path: the server uses "C:\\Users\\me\\a.js", a path of one machine'],
  ],
  [
    'an installed copy',
    hook('sh "$HOME/.claude/plugins/cache/tools/demo/1.0.0/a.sh"'),
    [
      'hooks/hooks.json:8:28 warning machine-specific-path: the hook uses "$HOME/.claude/plugins/cache/tools/demo/1.0.0/a.sh", a path of one machine',
    ],
  ],
  [
    'a checkout of the plugin',
    { ...hook('sh ~/code/demo/scripts/a.sh'), 'scripts/a.sh': SH },
    [
      'hooks/hooks.json:8:28 critical machine-specific-path: the hook uses "~/code/demo/scripts/a.sh", a path of one machine',
    ],
  ],
  [
    'a log in a script',
    { ...runs('sh', 'a.sh'), 'a.sh': 'LOG=/home/me/a.log\necho a >> "$LOG"' },
    ['a.sh:2:11 warning machine-specific-path: the script uses "/home/me/a.log", a path of one machine'],
  ],
  [
    'a project',
    projectHook('/home/me/a.sh'),
    ['.claude/settings.json:8:25 warning machine-specific-path: the hook uses "/home/me/a.sh", a path of one machine'],
  ],
  [
    'an import',
    { ...runs('node', 'a.mjs'), 'a.mjs': 'import "file:///Users/me/b.js"' },
    ['a.mjs:1:8 critical machine-specific-path: the script uses "file:///Users/me/b.js", a path of one machine'],
  ],
  [
    "a file that a skill's tool sources",
    { ...skillBody('Run `scripts/a.sh`.'), 'skills/ship/scripts/a.sh': '. /Users/me/b.sh' },
    [
      'skills/ship/scripts/a.sh:1:3 critical machine-specific-path: the script uses "/Users/me/b.sh", a path of one machine',
    ],
  ],
])('finds: %s', async (_, files, expected) => {
  expect(await findingsOf(files)).toEqual(expected);
});

test.each([
  ['system paths', hook('/usr/bin/env true; cat /home/linuxbrew/a >> ~/.claude/a.log; cat "/home/$USER/a"')],
  ['local settings', projectHook('/home/me/a.sh', 'settings.local.json')],
  ['a path that is one of two choices', scriptHook('js', 'require("fs").readFileSync(x ? "/Users/me/a" : "a")')],
  [
    'a path in a script that its skill does not name',
    { ...skillBody('Tag it.'), 'skills/ship/scripts/a.sh': 'cat /Users/me/a.txt' },
  ],
  ['a system script with the name of our own', { ...hook('sh /usr/share/scripts/a.sh'), 'scripts/a.sh': SH }],
  [
    "a bare skill's script, where it is installed",
    { '.claude-plugin/plugin.json': undefined, ...skillHook('sh ~/.claude/skills/ship/a.sh', 'ship'), 'ship/a.sh': SH },
  ],
])('allows: %s', async (_, files) => {
  expect(await findingsOf(files)).toEqual([]);
});
