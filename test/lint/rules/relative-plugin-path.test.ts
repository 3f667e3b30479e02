import { expect, test } from 'vitest';
import { hook, skillBody } from '../../../eval/lint/examples.ts';
import { inProject } from '../../support/documents.ts';
import { findingsOf } from '../../support/lint.ts';
import { projectHook, ROOT, runs, server, SH, skillHook } from '../../support/programs.ts';

test.each([
  [
    'a program of bin in a hook',
    { ...hook('tool check'), 'bin/tool': SH },
    [
      'hooks/hooks.json:8:25 warning relative-plugin-path: the hook looks for "tool" on the PATH, but the file is "bin/tool" in the plugin',
    ],
  ],
  [
    "a project's skill",
    {
      '.claude-plugin/plugin.json': undefined,
      ...skillHook('sh scripts/a.sh', '.claude/skills/ship'),
      '.claude/skills/ship/scripts/a.sh': SH,
    },
    [
      '.claude/skills/ship/SKILL.md:7:23 warning relative-plugin-path: the hook looks for "scripts/a.sh" in the user\'s project, but the file is ".claude/skills/ship/scripts/a.sh"',
    ],
  ],
  [
    'handed to another program',
    { ...server('npx', ['vite-node', 'scripts/a.js']), 'scripts/a.js': '' },
    [
      '.mcp.json:7:10 warning relative-plugin-path: the server looks for "scripts/a.js" in the user\'s project, but the file is "scripts/a.js" in the plugin',
    ],
  ],
  [
    'a hook',
    { ...hook('python3 scripts/a.py'), 'scripts/a.py': '' },
    [
      'hooks/hooks.json:8:33 warning relative-plugin-path: the hook looks for "scripts/a.py" in the user\'s project, but the file is "scripts/a.py" in the plugin',
    ],
  ],
  [
    'a bare name beside hooks.json',
    { ...hook('a.sh'), 'hooks/a.sh': SH },
    [
      'hooks/hooks.json:8:25 warning relative-plugin-path: the hook looks for "a.sh" in the user\'s project, but the file is "hooks/a.sh" in the plugin',
    ],
  ],
  [
    "from the project's folder",
    { ...hook('"$CLAUDE_PROJECT_DIR/.claude/hooks/a.sh"'), 'hooks/a.sh': SH },
    [
      'hooks/hooks.json:8:25 warning relative-plugin-path: the hook looks for "$CLAUDE_PROJECT_DIR/.claude/hooks/a.sh" in the user\'s project, but the file is "hooks/a.sh" in the plugin',
    ],
  ],
  [
    'a server',
    { ...server('node', ['./a.js']), 'a.js': '' },
    [
      '.mcp.json:6:10 warning relative-plugin-path: the server looks for "./a.js" in the user\'s project, but the file is "a.js" in the plugin',
    ],
  ],
  [
    'an inline command',
    { ...skillBody('!`cat references/a.txt`'), 'skills/ship/references/a.txt': '' },
    [
      'skills/ship/SKILL.md:4:7 warning relative-plugin-path: the inline command looks for "references/a.txt" in the user\'s project, but the file is "skills/ship/references/a.txt" in the plugin',
    ],
  ],
  [
    'a script of a hook',
    { ...runs('sh', 'scripts/a.sh'), 'scripts/a.sh': '. ./b.sh', 'scripts/b.sh': '' },
    [
      'scripts/a.sh:1:3 warning relative-plugin-path: the script looks for "./b.sh" in the user\'s project, but the file is "scripts/b.sh" in the plugin',
    ],
  ],
  [
    'a path into bin',
    { ...hook('bin/tool'), 'bin/tool': SH },
    [
      'hooks/hooks.json:8:25 warning relative-plugin-path: the hook looks for "bin/tool" in the user\'s project, but the file is "bin/tool" in the plugin',
    ],
  ],
  [
    'a program of bin as a server',
    { ...server('tool'), 'bin/tool': SH },
    [
      '.mcp.json:4:19 warning relative-plugin-path: the server looks for "tool" on the PATH, but the file is "bin/tool" in the plugin',
    ],
  ],
])('finds: %s', async (_, files, expected) => {
  expect(await findingsOf(files)).toEqual(expected);
});

test.each([
  [
    "handed to the plugin's own launcher",
    { ...hook(`node "${ROOT}/run.js" scripts/a.js`), 'run.js': '', 'scripts/a.js': '' },
  ],
  [
    'after cd',
    { ...hook(`cd "${ROOT}/scripts" && ./a.sh`), 'scripts/a.sh': '#!/bin/sh\n. ./b.sh', 'scripts/b.sh': '' },
  ],
  ["the user's own files", { ...hook('./gradlew check; cat README.md docs/a.md'), 'README.md': '', 'docs/a.md': '' }],
  ['in a project', { ...projectHook('cd "$CLAUDE_PROJECT_DIR" && .claude/hooks/a.sh'), '.claude/hooks/a.sh': SH }],
  ['a command that sets the PATH', { ...hook(`PATH="${ROOT}/bin:$PATH" tool`), 'bin/tool': SH }],
  [
    'a folder that a launcher may look for in the plugin',
    { ...server(`${ROOT}/run.sh`, ['--directory', 'server']), 'run.sh': SH, 'server/pyproject.toml': '' },
  ],
  [
    "a project's own package",
    {
      ...inProject({ 'settings.json': {} }),
      ...server('uv', ['run', '--directory', 'server', 'serve']),
      'server/pyproject.toml': '',
    },
  ],
  ['an argument that is no script', { ...hook('tool assets/logo.png'), 'assets/logo.png': '' }],
  [
    "a bare skill's script, where a project installs it",
    { '.claude-plugin/plugin.json': undefined, ...skillHook('sh .claude/ship/a.sh', 'ship'), 'ship/a.sh': SH },
  ],
  [
    'the project beside a plugin',
    { '.claude/settings.json': hook('"$CLAUDE_PROJECT_DIR/.claude/a.sh"')['hooks/hooks.json'], '.claude/a.sh': SH },
  ],
  [
    'a program of bin in a monitor',
    { 'monitors/monitors.json': [{ name: 'a', description: 'Watches.', command: 'tool' }], 'bin/tool': SH },
  ],
])('allows: %s', async (_, files) => {
  expect(await findingsOf(files)).toEqual([]);
});

test.each([
  ['server', 1],
  [`${ROOT}/server`, 0],
  ['app', 0],
])('the folder of a package that a server runs: %s', async (directory, count) => {
  const files = { ...server('uv', ['run', '--directory', directory, 'serve']), 'server/pyproject.toml': '' };
  const found = `.mcp.json:8:10 warning relative-plugin-path: the server looks for "server" in the user's project, but the file is "server" in the plugin`;
  expect(await findingsOf(files)).toEqual(Array(count).fill(found));
});
