import { createHash } from 'node:crypto';
import { utimesSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { hook, marketplaceOf, skillBody } from '../../eval/lint/examples.ts';
import { under } from '../plugin/fixtures.ts';
import { folder, writeFiles } from '../support/folder.ts';
import { git } from '../support/git.ts';
import { PAGE } from '../support/lint.ts';
import { commitEach, demo, releaseIn, releaseOf, replaceFiles } from '../support/release.ts';

const filled = (paths, text) => Object.fromEntries(paths.map((path) => [path, `# ${text}\n`]));
const listed = (files) => ({ ...marketplaceOf({ name: 'demo', source: './p' }), ...under('p', files) });

/** The severity of each finding, then each change. */
const summaryOf = ({ findings, plugins }) => [
  ...findings.map(({ severity }) => severity),
  ...plugins.flatMap(({ changes }) => changes.map(({ change, kind, name }) => `${change} ${kind} ${name}`)),
];
const between = async (...states) => summaryOf(await releaseOf(...states));

const NOT_RUN = `README.md README.ja.md CHANGELOG.md LICENSE CLAUDE.md .gitignore .github/workflows/ci.yml docs/guide.md
  .codex-plugin/plugin.json tests/a.py evals/a/prompt.md hooks/test_check.py hooks/README.md commands/README.md
  skills/ship/README.md skills/ship/evals/evals.json skills/ship/scripts/tag.test.js`.split(/\s+/);

describe.each([
  ['at the root', (files) => files],
  ['in a folder', listed],
])('a plugin %s', (_, place) => {
  const editing = (paths, base = demo('1.0.0')) =>
    between(place({ ...base, ...filled(paths, 'old') }), place({ ...base, ...filled(paths, 'new') }));

  test('does not ship its papers, tests and tooling', async () => {
    expect(await editing(NOT_RUN)).toEqual([]);
  });

  test('ships them when a skill points there, or when they are components or templates', async () => {
    const body = 'Read ${CLAUDE_PLUGIN_ROOT}/docs/ and [this](../../CHANGELOG.md).';
    const paths = ['docs/guide.md', 'CHANGELOG.md', 'commands/security.md', 'skills/ship/templates/tests/README.md'];
    expect(await editing([...paths, 'skills/tests/SKILL.md'], demo('1.0.0', body))).toEqual([
      'critical',
      'changed skill ship',
      'changed skill tests',
      'changed command security',
      'changed file CHANGELOG.md',
      'changed file docs/guide.md',
    ]);
  });

  test.each([
    'skills/ship/rules/security.md',
    'skills/ship/release-notes.md',
    'skills/ship/api.spec.yaml',
    'skills/ship/docs/changelog.md',
    'skills/ship/templates/.gitignore',
    'hooks/history.txt',
  ])('ships %s, whatever its name suggests', async (path) => {
    expect((await editing([path]))[0]).toBe('critical');
  });

  test.each(['tests/list.md', 'README.md'])(
    'may ship the %s of a skill that names it, and of no other',
    async (name) => {
      const base = { ...demo('1.0.0', `Go through ${name}.`), 'skills/tag/SKILL.md': PAGE };
      expect(await editing([`skills/ship/${name}`], base)).toEqual(['warning', 'changed skill ship']);
      expect(await editing([`skills/tag/${name}`], base)).toEqual([]);
    },
  );

  test('ships what a further page of a skill points to', async () => {
    const base = {
      ...demo('1.0.0', 'Read [this](more.md).'),
      'skills/ship/more.md': 'Fill in ${CLAUDE_PLUGIN_ROOT}/docs/form.txt.',
    };
    expect(await editing(['docs/form.txt'], base)).toEqual(['critical', 'changed file docs/form.txt']);
  });

  test("does not ship skillgate's own files, unless a component uses them", async () => {
    const own = {
      ...filled(
        ['rubrics/a.md', 'calibration/a/one.score-1.md', 'evals/recordings/a.json', '.evals/last-run.jsonl'],
        'new',
      ),
      ...filled(['.github/workflows/skillgate.yml', '.gitignore'], 'new'),
      'calibration/record.json': { version: 2 },
      'config.json': { rules: { 'long-description': 'off' } },
      '.skillgate-known.json': { version: 1, findings: [] },
    };
    const adding = (base, files = own) => between(place(base), place({ ...base, ...files }));
    const running = (code) => ({ ...demo('1.0.0'), ...hook('node "${CLAUDE_PLUGIN_ROOT}/a.js"'), 'a.js': code });
    expect(await adding(running('read("config.json")'))).toEqual([]);
    expect(await adding(demo('1.0.0', 'Grade by rubrics/a.md.'))).toEqual(['critical', 'added file rubrics/a.md']);
    expect(await adding(running('list(__dirname, "rubrics")'))).toEqual(['warning', 'added file rubrics/a.md']);
    expect(await adding(running(''), { 'config.json': { port: 1 } })).toContain('added file config.json');
  });

  test('ships what its hooks run and import', async () => {
    const base = {
      ...demo('1.0.0'),
      ...hook('sh "${CLAUDE_PLUGIN_ROOT}/tools/check.sh"'),
      'tools/check.sh': '. "${CLAUDE_PLUGIN_ROOT}/lib/rules.sh"\n',
    };
    expect(await editing(['lib/rules.sh'], base)).toEqual(['critical', 'changed hook PreToolUse']);
  });
});

test('any other file is shipped from a folder, and in doubt at the root', async () => {
  const states = ['old', 'new'].map((text) => ({ ...demo('1.0.0'), ...filled(['src/site.md'], text) }));
  expect(await between(...states.map(listed))).toEqual(['critical', 'changed file src/site.md']);
  expect(await between(...states)).toEqual(['info']);
});

test('at the root, a file that running code may read is a warning, deleted or changed', async () => {
  const base = {
    ...demo('1.0.0'),
    ...hook('node "${CLAUDE_PLUGIN_ROOT}/src/a.js"'),
    'src/a.js': 'read("..", "data", "words.txt")',
  };
  const outcomes = ['src/rules/b.txt', 'data/words.txt', 'site/page.txt'].flatMap((path) => [
    between({ ...base, [path]: 'old' }, { ...base, [path]: 'new' }),
    between({ ...base, [path]: 'old' }, base),
  ]);
  const severities = (await Promise.all(outcomes)).map(([severity]) => severity);
  expect(severities).toEqual(['warning', 'warning', 'warning', 'warning', 'info', 'info']);
});

test('a file that was only touched has not changed, under Git LFS or however large', async () => {
  const model = Buffer.from([0, 1, 2]);
  const pointer = `version https://git-lfs.github.com/spec/v1\noid sha256:${createHash('sha256').update(model).digest('hex')}\nsize 3\n`;
  const root = folder();
  commitEach(root, { ...demo('1.0.0'), 'skills/ship/a.bin': pointer, 'skills/ship/b.bin': Buffer.alloc(9_000_000) });
  utimesSync(join(root, 'skills/ship/b.bin'), 1, 1);
  expect(summaryOf(await releaseIn(writeFiles(root, { 'skills/ship/a.bin': model })))).toEqual([]);
  expect(summaryOf(await releaseIn(writeFiles(root, { 'skills/ship/a.bin': Buffer.from([0, 1, 3]) })))).toContain(
    'critical',
  );
});

test('entries that share the root each have only their own skills', async () => {
  const entry = (name) => ({ name, source: './', version: '1.0.0', strict: false, skills: [`./skills/${name}`] });
  const base = { ...marketplaceOf(entry('a'), entry('b')), 'skills/a/SKILL.md': PAGE, 'skills/b/SKILL.md': PAGE };
  const { findings } = await releaseOf(base, { ...base, 'skills/b/notes.md': 'New.' });
  expect(findings.map(({ message }) => message)).toEqual([expect.stringMatching(/^"b" is still .*notes/)]);
});

test('a second manifest with the name of a listed plugin is not compared', async () => {
  const both = (text) => ({ ...demo('1.0.0', text), ...listed(demo('1.0.0')) });
  expect(await between(both('Old.'), both('New.'))).toEqual([]);
});

test('a link ships the file that it leads to, and a circle of links ends', async () => {
  const linked = (text) => ({
    ...listed({ ...demo('1.0.0'), 'skills/ship/shared': '-> ../../../shared', loop: '-> .', gone: '-> nowhere' }),
    'shared/steps.md': text,
  });
  expect(await between(linked('Old.'), { ...linked('Old.'), 'other.md': 'New.' })).toEqual([]);
  expect(await between(linked('Old.'), linked('New.'))).toEqual(expect.arrayContaining(['changed skill ship']));
});

test('line ends and the layout of JSON are no change', async () => {
  const servers = { a: { command: 'a', args: ['x'] } };
  const before = { ...demo('1.0.0'), '.mcp.json': servers, 'bin/tag': '#!/bin/sh\ntag\n' };
  const after = {
    '.claude-plugin/plugin.json': '{"version":"1.0.0",\r\n"name":"demo"}',
    'skills/ship/SKILL.md': before['skills/ship/SKILL.md'].replaceAll('\n', '\r\n'),
    '.mcp.json': '{"a":{"args":["x"],"command":"a"}}',
    'bin/tag': '#!/bin/sh\r\ntag\r\n',
  };
  expect(await between(before, after)).toEqual([]);
  expect(await between(before, after, after)).toEqual([]);
});

test.each([
  ['loses its carriage returns', { 'bin/tag': '#!/bin/sh\r\n' }, { 'bin/tag': '#!/bin/sh\n' }],
  ['gets its run bit', { 'bin/tag (no run bit)': '#!/bin/sh\n' }, { 'bin/tag': '#!/bin/sh\n' }],
  ['is binary', { 'bin/tag': Buffer.from([0, 1]) }, { 'bin/tag': Buffer.from([0, 2]) }],
])('a program that %s has changed', async (_, before, after) => {
  const [old, now] = [before, after].map((files) => ({ ...demo('1.0.0'), ...files }));
  expect(await between(old, old)).toEqual([]);
  expect(await between(old, now)).toEqual(['critical', 'changed file bin/tag']);
});

test('staged, new and deleted files count, and ignored ones do not', async () => {
  const root = folder();
  const base = { ...demo('1.0.0'), '.gitignore': '*.log\n' };
  commitEach(root, { ...base, 'commands/gone.md': 'Gone.' });
  replaceFiles(root, { ...base, 'commands/staged.md': 'A.', 'commands/new.md': 'B.', 'skills/ship/run.log': 'x' });
  git(root, 'add', 'commands/staged.md');
  expect(summaryOf(await releaseIn(root))).toEqual([
    'critical',
    'removed command gone',
    'added command new',
    'added command staged',
  ]);
});

test('a component that git ignores is not released', async () => {
  const base = { ...demo('1.0.0'), '.gitignore': 'skills/private/\n' };
  expect(await between(base, { ...base, 'skills/private/SKILL.md': PAGE })).toEqual([]);
});

test('what a marketplace entry declares reaches users under the same version', async () => {
  const declaring = (command) => ({
    ...marketplaceOf({ name: 'demo', source: './p', version: '1.0.0', mcpServers: { notes: { command } } }),
    ...under('p', skillBody('Tag it.')),
  });
  expect(await between(declaring('old'), declaring('new'))).toEqual(['changed server notes']);
});

test.each([
  ['package-lock.json', 'critical'],
  ['bun.lock', 'critical'],
  ['yarn.lock', 'info'],
])('at the root, a new %s is %s, by whether the host installs from it', async (lockfile, severity) => {
  const locking = (text) => ({
    ...demo('1.0.0'),
    ...hook('node "${CLAUDE_PLUGIN_ROOT}/hooks/a.js"'),
    'hooks/a.js': '',
    'package.json': { dependencies: { left: '1' } },
    [lockfile]: { text },
  });
  expect((await between(locking('old'), locking('new')))[0]).toBe(severity);
});
