import fc from 'fast-check';
import { readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { RULES } from '../../eval/lint/rules/index.ts';
import { hook, manifestWith, skill, skillBody, skillWith } from '../../eval/lint/examples.ts';
import { cli, start } from '../support/cli.ts';
import { folder } from '../support/folder.ts';
import { linesOf, lintFolder, lintOpened, pluginFolder } from '../support/lint.ts';
import { openWorkspace } from '../../eval/loader/workspace.ts';

const SKILL = 'skills/ship/SKILL.md';
const SCRIPT = '#!/bin/sh\necho checked\n';
const RUN = '"${CLAUDE_PLUGIN_ROOT}/check.sh"';

/** Every file's mode and bytes. */
const snapshot = (root) =>
  Object.fromEntries(
    readdirSync(root, { recursive: true })
      .filter((name) => statSync(join(root, name)).isFile())
      .map((name) => [
        name,
        `${statSync(join(root, name)).mode.toString(8)} ${readFileSync(join(root, name), 'latin1')}`,
      ]),
  );

test.each([
  [
    'a cut description',
    skill('description: Fixes issue #12 # for good'),
    skill('description: "Fixes issue #12 # for good"'),
  ],
  ['a colon', skill('# note\ndescription: Ships: fast'), skill('# note\ndescription: "Ships: fast"')],
  [
    'the plugin root',
    { 'check.sh': SCRIPT, ...hook('"${CLAUDE_PLUGIN_ROOT}"/Check.sh') },
    { 'check.sh': SCRIPT, ...hook('"${CLAUDE_PLUGIN_ROOT}"/check.sh') },
  ],
  [
    'a run bit and line ends',
    { 'check.sh (no run bit)': SCRIPT.replaceAll('\n', '\r\n'), ...hook(RUN) },
    { 'check.sh': SCRIPT, ...hook(RUN) },
  ],
  [
    'a prefix and letter case',
    { ...skill(), ...manifestWith({ skills: 'Skills' }) },
    { ...skill(), ...manifestWith({ skills: './skills' }) },
  ],
  ['an event, then its matcher', hook('true', 'pretooluse', 'edit|write'), hook('true', 'PreToolUse', 'Edit|Write')],
  ['a tool', skillWith('allowed-tools: read, Grep'), skillWith('allowed-tools: Read, Grep')],
  [
    'a link',
    { ...skillBody('[a](Docs/A.md#top)'), 'skills/ship/docs/a.md': '' },
    { ...skillBody('[a](docs/a.md#top)'), 'skills/ship/docs/a.md': '' },
  ],
  [
    'a file with a BOM and mixed line ends',
    { [SKILL]: '\uFEFF---\r\nname: ship\ndescription: Café #1\r\n---\r\nGo.' },
    { [SKILL]: '\uFEFF---\r\nname: ship\ndescription: "Café #1"\r\n---\r\nGo.' },
  ],
])('mends %s, and changes nothing else', async (_, before, after) => {
  const root = pluginFolder(before);
  expect(linesOf(await lintFolder(root, { fix: true }))).toEqual([]);
  expect(snapshot(root)).toEqual(snapshot(pluginFolder(after)));
});

test('a dry run shows the diff and writes nothing', async () => {
  const root = pluginFolder({ ...skill('description: Ships: fast'), 'check.sh (no run bit)': SCRIPT, ...hook(RUN) });
  const before = snapshot(root);
  const { code, report } = await cli(['--fix', '--dry-run', '--format', 'json'], { cwd: root });
  expect([code, snapshot(root)]).toEqual([1, before]);
  expect(report.tier1.fixes.map(({ diff }) => diff).join('')).toBe(`diff --git a/check.sh b/check.sh
old mode 100644
new mode 100755
diff --git a/${SKILL} b/${SKILL}
--- a/${SKILL}
+++ b/${SKILL}
@@ -1,4 +1,4 @@
 ---
-description: Ships: fast
+description: "Ships: fast"
 ---
 Tag the release.
`);
});

const CUT = Object.values(skill('description: Ships #1'))[0];

const REENCODES = `${SKILL} is not fixed: that would change its encoding, so mend it by hand`;

test.each([
  [
    'a linked file',
    { 'real.md': CUT, [SKILL]: '-> ../../real.md' },
    [`${SKILL} is not fixed: it is reached through a link`],
  ],
  [
    'a linked folder',
    { 'real/SKILL.md': CUT, 'skills/ship': '-> ../real' },
    [`${SKILL} is not fixed: it is reached through a link`],
  ],
  ['UTF-16', { [SKILL]: Buffer.from(`\uFEFF${CUT}`, 'utf16le') }, [REENCODES]],
  ['Windows-1252', { [SKILL]: Buffer.from(`${CUT}Café\n`, 'latin1') }, [REENCODES]],
  ['a rule that is off', { [SKILL]: CUT, 'config.json': { rules: { 'cut-value': 'off' } } }, []],
])('leaves alone %s', async (_, files, notes) => {
  const root = pluginFolder(files);
  const before = snapshot(root);
  expect([(await lintFolder(root, { fix: true })).notes, snapshot(root)]).toEqual([notes, before]);
});

const BROKEN = '#!/bin/sh\nif\n';
const SWITCHES_ON = 'is not fixed: that would switch on a broken hook, so mend it by hand';
const brings = (rule) => `is not fixed: that would bring another finding [${rule}], so mend it by hand`;

test.each([
  [
    'an event, for a hook with no command',
    hook({ type: 'command' }, 'pretooluse'),
    `hooks/hooks.json ${brings('invalid-hook')}`,
  ],
  ['an event, for a missing script', hook(RUN, 'preToolUse'), `hooks/hooks.json ${SWITCHES_ON}`],
  [
    'an event, for a broken script',
    { ...hook(RUN, 'preToolUse'), 'check.sh': BROKEN },
    `hooks/hooks.json ${SWITCHES_ON}`,
  ],
  [
    'an event, for a broken script that config hides',
    { ...hook(RUN, 'preToolUse'), 'check.sh': BROKEN, 'config.json': { ignore: ['check.sh'] } },
    `hooks/hooks.json ${SWITCHES_ON}`,
  ],
  [
    'an event, for a script that loads a broken one',
    { ...hook(RUN, 'preToolUse'), 'check.sh': '#!/bin/sh\n. "$CLAUDE_PLUGIN_ROOT/lib.sh"\n', 'lib.sh': 'if\n' },
    `hooks/hooks.json ${SWITCHES_ON}`,
  ],
  ['a matcher', { ...hook(RUN, 'PreToolUse', 'bash'), 'check.sh': BROKEN }, `hooks/hooks.json ${SWITCHES_ON}`],
  ['a run bit', { ...hook(RUN, 'PreToolUse'), 'check.sh (no run bit)': BROKEN }, `check.sh ${SWITCHES_ON}`],
  [
    'the path to a broken script',
    { ...hook('"${CLAUDE_PLUGIN_ROOT}/Check.sh"'), 'check.sh': BROKEN },
    `hooks/hooks.json ${brings('script-syntax-error')}`,
  ],
  [
    'a manifest path to a flawed command',
    { ...manifestWith({ commands: './More' }), 'more/a.md': CUT.replace('#1', '#1\nmodel: nope') },
    `.claude-plugin/plugin.json ${brings('unknown-model')}`,
  ],
])('withholds the fix of %s, and makes the others', async (_, files, note) => {
  const root = pluginFolder({ ...files, [SKILL]: CUT });
  const before = snapshot(root);
  const { fixes, notes } = await lintFolder(root, { fix: true });
  expect([fixes.map(({ file }) => file), notes]).toEqual([[SKILL], [note]]);
  expect(snapshot(root)).toEqual({ ...before, [join(SKILL)]: expect.stringContaining('"Ships #1"') });
});

test('a broken hook does not hold back the fix of a sound one beside it', async () => {
  const run = (command) => [{ hooks: [{ type: 'command', command }] }];
  const root = pluginFolder({
    'hooks/hooks.json': JSON.stringify({ hooks: { preToolUse: run('true'), Stop: run(RUN) } }),
  });
  const { findings, notes } = await lintFolder(root, { fix: true });
  expect([findings.map(({ rule }) => rule), notes]).toEqual([['missing-hook-script'], []]);
});

test('the work of withholding fixes grows in step with their number', async () => {
  const checks = vi.spyOn(
    RULES.find(({ id }) => id === 'unknown-hook-event'),
    'check',
  );
  const checksFor = async (count) => {
    const names = Array.from({ length: count }, (_, i) => `p${i}`);
    const files = names.flatMap((name) => [
      [`plugins/${name}/.claude-plugin/plugin.json`, { name }],
      [`plugins/${name}/hooks/hooks.json`, hook({ type: 'command' }, 'pretooluse')['hooks/hooks.json']],
      [`plugins/${name}/${SKILL}`, CUT],
    ]);
    checks.mockClear();
    const { fixes, notes } = await lintFolder(folder(Object.fromEntries(files)), { fix: true, dryRun: true });
    expect([fixes.length, notes.length]).toEqual([count, count]);
    return checks.mock.calls.length;
  };
  expect(await checksFor(20)).toBe(10 * (await checksFor(2)));
  checks.mockRestore();
});

test.each([
  ['a here-document', '#!/bin/sh\ncat <<EOF\nHTTP/1.1 200 OK\r\n{\r\nEOF\n'],
  ['a string', "#!/bin/sh\nprintf 'a\r\nb'\n"],
])('keeps the carriage returns that an LF script has in %s', async (_, script) => {
  const root = pluginFolder({ 'check.sh': script, ...hook(RUN) });
  const { fixes, counts } = await lintFolder(root, { fix: true });
  expect([fixes, counts.critical, readFileSync(join(root, 'check.sh'), 'utf8')]).toEqual([[], 0, script]);
});

test.skipIf(process.platform === 'win32')(
  'no name or line starts a workflow command in a diff, and git applies it',
  async () => {
    const path = 'skills/a\n::error::b/SKILL.md';
    const root = pluginFolder({ [path]: CUT.replace('Tag the release.', '::error::c') });
    const { stderr } = await cli(['--fix', '--dry-run'], { cwd: root });
    expect([stderr.includes('+description: "Ships #1"'), stderr.match(/^\s*::.*/gm)]).toEqual([true, null]);

    const [{ diff }] = (await lintFolder(root, { fix: true, dryRun: true })).fixes;
    await start('git', ['apply', join(folder({ diff }), 'diff')], { cwd: root });
    expect(readFileSync(join(root, path), 'utf8')).toContain('"Ships #1"');
  },
);

const words = fc.array(
  fc.constantFrom('Ships', 'it:', '#1', '"now"', "it's", '---', '\\n', '`x`', '*', '[a]', '日本', '\n  on'),
  { minLength: 1, maxLength: 6 },
);
const plugins = fc
  .record({
    description: words,
    tools: fc.subarray(['read', 'Bash(git *)', 'grep', 'Nope'], { minLength: 1 }),
    event: fc.constantFrom('PreToolUse', 'pretooluse', 'stop'),
    matcher: fc.constantFrom('bash', 'Edit|write', '^(read|grep)$', undefined),
    command: fc.constantFrom(
      RUN,
      '${CLAUDE_PLUGIN_ROOT}/Check.sh',
      'sh $CLAUDE_PLUGIN_ROOT/check.sh && cat ${CLAUDE_PLUGIN_ROOT}/*.sh',
    ),
    script: fc.constantFrom(SCRIPT, 'echo no shebang\n', '#!/bin/sh\nif\n'),
    runBit: fc.boolean(),
    skills: fc.constantFrom('skills', './Skills', './skills', 'gone'),
    lineEnd: fc.constantFrom('\n', '\r\n'),
  })
  .map(({ description, tools, event, matcher, command, script, runBit, skills, lineEnd }) => {
    const files = {
      ...skill(`description: ${description.join(' ')}\nallowed-tools: ${tools.join(', ')}`),
      ...hook(command, event, matcher),
      ...manifestWith({ skills }),
      [runBit ? 'check.sh' : 'check.sh (no run bit)']: script,
    };
    const textOf = (content) => (typeof content === 'string' ? content : JSON.stringify(content, null, 2));
    return Object.fromEntries(
      Object.entries(files).map(([path, content]) => [path, textOf(content).replaceAll('\n', lineEnd)]),
    );
  });

test('no fix adds a finding, and a second run changes nothing', async () => {
  const kinds = ({ findings }) => findings.map(({ rule, file }) => `${rule} ${file}`);
  let fixed = 0;
  const property = fc.asyncProperty(plugins, async (files) => {
    const root = pluginFolder(files);
    const before = kinds(await lintFolder(root));
    const after = await lintFolder(root, { fix: true });
    fixed += after.fixes.length;
    expect(
      kinds(after).filter(
        (kind) => before.splice(before.includes(kind) ? before.indexOf(kind) : Infinity, 1).length === 0,
      ),
    ).toEqual([]);
    const once = snapshot(root);
    expect([(await lintFolder(root, { fix: true })).fixes, snapshot(root)]).toEqual([[], once]);
  });
  await fc.assert(property, { seed: 42, numRuns: 80 });
  expect(fixed).toBeGreaterThan(80);
});

test('a file that changes during the run is left, and the error names what else was changed', async () => {
  const other = 'skills/tag/SKILL.md';
  const root = pluginFolder({ [SKILL]: CUT, [other]: CUT });
  const { files, ...workspace } = openWorkspace(root);
  const read = (path, ...rest) => {
    const file = files.read(path, ...rest);
    if (path === SKILL && file.text === CUT) writeFileSync(join(root, SKILL), `${CUT}More.\n`);
    return file;
  };
  await expect(lintOpened({ ...workspace, files: { ...files, read } }, { fix: true })).rejects.toThrow(
    `cannot write ${SKILL}: it changed during the run\n--fix changed 1 other file\n  ${other}`,
  );
  expect(readFileSync(join(root, SKILL), 'utf8')).toBe(`${CUT}More.\n`);
});
