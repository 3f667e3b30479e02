import { join } from 'node:path';
import { expect, test } from 'vitest';
import { findRoot } from '../../eval/loader/find-root.ts';
import { reportPath } from '../../eval/source/paths.ts';
import { folder } from '../support/folder.ts';

const plugin = (at) => ({ [`${at}/.claude-plugin/plugin.json`]: { name: 'a' }, [`${at}/skills/s/SKILL.md`]: '' });
const market = (at, source = './plugins/a') => ({
  [`${at}/.claude-plugin/marketplace.json`]: { plugins: [{ source }] },
});
const repository = (at) => ({ [`${at}/.git/HEAD`]: '' });
const config = (at) => ({ [`${at}/config.json`]: { rules: { 'long-skill': 'off' } } });
const usual = { ...market('m'), ...plugin('m/plugins/a') };
const known = (at) => ({ [`${at}/.skillgate-known.json`]: '' });
const embedded = { ...market('r', './plugin'), ...plugin('r/plugin'), ...config('r/plugin/eval') };

test.each([
  ["a marketplace's plugin", usual, 'm/plugins/a', 'm'],
  ['a file that is not saved yet', usual, 'm/plugins/a/skills/new/SKILL.md', 'm'],
  ['a plugin with its own config', { ...usual, ...config('m/plugins/a') }, 'm/plugins/a/skills/s', 'm/plugins/a'],
  ['a plugin with known findings', { ...usual, 'm/plugins/a/.skillgate-known.json': '' }, 'm/plugins/a', 'm/plugins/a'],
  ["a plugin with another program's config", { ...usual, 'm/plugins/a/config.json': { port: 1 } }, 'm/plugins/a', 'm'],
  ['a plugin below a config', { ...config('r'), ...plugin('r/plugin') }, 'r/plugin', 'r'],
  ['a plugin in its own repository', { ...usual, ...repository('m/plugins/a') }, 'm/plugins/a', 'm/plugins/a'],
  ['a fixture', { ...usual, ...plugin('m/test/b') }, 'm/test/b/skills/s', 'm/test/b'],
  ['a listed example', { ...market('m', './examples/b'), ...plugin('m/examples/b') }, 'm/examples/b', 'm'],
  [
    'a rubric in the embedded layout',
    { ...plugin('a'), ...config('a/eval'), 'a/eval/judge-rubrics/r.md': '' },
    'a/eval/judge-rubrics/r.md',
    'a',
  ],
  ['an embedded config alone', embedded, 'r/plugin', 'r/plugin'],
  ['an embedded config below known findings', { ...embedded, ...known('r') }, 'r/plugin/skills/s/SKILL.md', 'r'],
  ['an embedded config below a config', { ...embedded, ...config('r') }, 'r/plugin', 'r'],
  ['known findings at both levels', { ...embedded, ...known('r'), ...known('r/plugin') }, 'r/plugin', 'r/plugin'],
  ['a project file', { 'r/.claude/agents/a.md': '' }, 'r/.claude/agents/a.md', 'r'],
  ['a plugin with no manifest', { 'r/commands/a.md': '' }, 'r/commands/a.md', 'r'],
  ["a repository's skill", { ...repository('r'), 'r/skills/s/SKILL.md': '' }, 'r/skills/s', 'r'],
  ['a skill in no repository', { 'r/skills/s/SKILL.md': '' }, 'r/skills/s', 'r/skills/s'],
  ['a plugin in the home folder', { ...config('home'), ...plugin('home/a') }, 'home/a', 'home/a'],
  [
    "a user's own skill",
    { ...config('home/.claude'), 'home/.claude/skills/s/SKILL.md': '' },
    'home/.claude/skills/s/SKILL.md',
    'home/.claude/skills/s',
  ],
  ['any other file', { 'r/src/a.js': '' }, 'r/src/a.js', undefined],
  [
    'an example below a marketplace that does not parse',
    { 'm/.claude-plugin/marketplace.json': '{', ...plugin('m/examples/b') },
    'm/examples/b',
    'm/examples/b',
  ],
  ['an example in a plugin', { ...plugin('a'), ...plugin('a/examples/b') }, 'a/examples/b', 'a/examples/b'],
])('the root of %s', (_, files, path, expected) => {
  const top = folder(files);
  const root = findRoot(join(top, path), { HOME: join(top, 'home') });
  expect(root && reportPath(top, root)).toBe(expected);
});

test("on Windows, the home folder is the user's profile", () => {
  const home = folder({ ...config('.'), ...plugin('a') });
  expect(findRoot(join(home, 'a'), { USERPROFILE: home })).toBe(join(home, 'a'));
});
