import { expect, test } from 'vitest';
import { described, SKILL } from '../../support/documents.ts';
import { skillBody, skillRunning } from '../../../eval/lint/examples.ts';
import { adviceOf, findingsOf, lintPlugin, PAGE, severitiesOf } from '../../support/lint.ts';

const PAGES = { 'skills/ship/references/terms.md': '# Terms\n' };
const FOLDER = { 'skills/ship/scripts/other.txt': '' };
const SIBLING = { 'skills/label/SKILL.md': PAGE, 'skills/label/references/rules.md': 'Go.\n' };
const severities = async (body, files) =>
  (await lintPlugin({ ...skillBody(body), ...files })).findings.map(({ rule, severity }) => `${severity} ${rule}`);

test.each([
  ['**Reference:** See `references/vault.md`', '4:21', 'references/vault.md'],
  ['Run `scripts/tag.py` first.', '4:6', 'scripts/tag.py'],
  ['Use ${CLAUDE_PLUGIN_ROOT}/docs/style.md.', '4:5', '${CLAUDE_PLUGIN_ROOT}/docs/style.md'],
  ['```bash\npython3 "${CLAUDE_SKILL_DIR}/tag.py"\n```', '5:10', '${CLAUDE_SKILL_DIR}/tag.py'],
])('finds: %j', async (body, place, path) => {
  expect(await findingsOf(skillBody(body))).toEqual([
    `skills/ship/SKILL.md:${place} warning missing-bundled-file: the file "${path}" does not exist`,
  ]);
});

test.each([
  ['Read `references/api.md` for examples.'],
  ['For additional detail, see `references/api.md`.'],
  ['To generate the report, run `${CLAUDE_PLUGIN_ROOT}/scripts/go.sh`.'],
  ['1. `references/api.md`: every call'],
  ['```sh\nrm -f out && sh "${CLAUDE_PLUGIN_ROOT}/go.sh"\n```'],
  ['```sh\n./scripts/tag.sh\n```', FOLDER],
  ['Clone it. Run `scripts/tag.sh`.', FOLDER],
  ['```sh\ncd a/b && sh scripts/tag.sh\n```', FOLDER],
  ['Run ${CLAUDE_PLUGIN_ROOT}/a.sh, as plugin.json says.'],
  ['Never ship without reading `references/a.md`.', PAGES],
  ['Lies zuerst `references/a.md` und folge den Schritten.', PAGES],
  ['For example, see `references/more/a.md`.', PAGES],
  ['Never read `references/list.md`.', { 'skills/ship/references/List.md': 'Go.\n' }],
  ['Read ${CLAUDE_PLUGIN_ROOT}/überall.md.'],
  ['Read the rates in `${CLAUDE_PLUGIN_ROOT}/state/daily.json`.', { 'state/other.json': {} }],
])('a warning: %j', async (body, files) => {
  expect(await severities(body, files)).toEqual(['warning missing-bundled-file']);
});

test.each([
  ['Save the notes to `references/notes.md`.'],
  ['Read `references/NN-topic.md`.', PAGES],
  ['It writes `totals.json`.\n\nRead ${CLAUDE_PLUGIN_ROOT}/totals.json.'],
  ['For example, see `references/finance.md`.'],
  ['Do not run `scripts/old.sh`.'],
  ['```sh\nrm -f "${CLAUDE_PLUGIN_ROOT}/.configured"\n```'],
  ['Delete `${CLAUDE_PLUGIN_ROOT}/state.json`.'],
  ['Check whether `scripts/style.sh` is executable.', FOLDER],
  ["Run `scripts/test.sh` in the user's repository."],
  ['A skill for lawyers has `assets/nda.md` too.'],
  ['```sh\npython3 scripts/tag.py\n```'],
  ['Run `./scripts/tag.sh`.'],
  ['Clone it. Run `scripts/tag.sh`.'],
  ['In plugin.json:\n\n```sh\nsh ${CLAUDE_PLUGIN_ROOT}/a.sh\n```'],
  ['Run `scripts/tag.sh`.', { ...SIBLING, 'skills/label/scripts/tag.sh': 'true\n' }],
  ['Run `scripts/my-script.py`.'],
  ['```sh\npython3 scripts/other.txt --input assets/logs.json\n```', { ...FOLDER, 'skills/ship/assets/a.txt': '' }],
  ['Output:\n\n```\nscripts/tag.sh passed\n```', FOLDER],
  ['```\n"command": "${CLAUDE_PLUGIN_ROOT}/a.sh"\n```'],
])('one INFO: %j', async (body, files) => {
  expect(await severities(body, files)).toEqual(['info missing-bundled-file']);
});

test.each([
  ['See `references/rules.md` of the label skill.', SIBLING],
  ['Read `references/<name>.md` and ${CLAUDE_PLUGIN_ROOT}/docs/*.md.'],
  ['```json\n{ "command": "${CLAUDE_PLUGIN_ROOT}/run.sh" }\n```'],
  ['<!-- Read references/old.md -->'],
  ['Read ${CLAUDE_PLUGIN_ROOT}/über.md.', { 'über.md': '' }],
  [`Read \${CLAUDE_PLUGIN_ROOT}/${'a'.repeat(301)}`],
  ['Read ${CLAUDE_PLUGIN_ROOT}/docs/.../a.md.'],
])('leaves alone: %j', async (body, files) => {
  expect(await severities(body, files)).toEqual([]);
});

test('finds a reference that only an unnamed sibling has', async () => {
  expect(await severities('See `references/rules.md`.', SIBLING)).toEqual(['warning missing-bundled-file']);
});

test('suggests a folder of nearly the same name', async () => {
  const { findings } = await lintPlugin({ ...skillBody('Read `references/a.md`.'), 'skills/ship/reference/a.md': '' });
  expect(findings).toMatchObject([{ help: 'write "reference/a.md"' }]);
});

test('a script at the root of a marketplace is that of the repository', async () => {
  const { findings } = await lintPlugin({
    '.claude-plugin/plugin.json': undefined,
    'plugin/.claude-plugin/plugin.json': { name: 'demo' },
    'plugin/skills/ship/SKILL.md': `${PAGE}Run \`scripts/tag.sh\`.`,
    'scripts/tag.sh': '',
  });
  expect(findings).toMatchObject([{ rule: 'missing-bundled-file', severity: 'info' }]);
});

test('an inline command has a rule of its own', async () => {
  expect(await severities('', skillRunning('!`sh "${CLAUDE_PLUGIN_ROOT}/tag.sh"`'))).toEqual([
    'critical missing-script',
  ]);
});

test.each([
  ['a file to come', 'Ships a release.', '- `references/rails.md` - Rails patterns (coming)'],
  ["a hook's command", 'Ships a release.', '"command": "${CLAUDE_PLUGIN_ROOT}/scripts/format.sh",'],
  ['a list in a skill on writing skills', 'Guides the writing of new skills.', '- `references/schema.md` - the tables'],
])('is in doubt about %s', async (_, description, body) => {
  const files = { 'skills/ship/SKILL.md': `---\ndescription: ${description}\n---\n${body}\n` };
  expect(await findingsOf(files)).toEqual([expect.stringContaining('info missing-bundled-file')]);
});

test.each([
  ['- `assets/custom.css` - Styles', 'info'],
  ['```\n├── references/map.md\n```', 'info'],
  ['Keep them in ${CLAUDE_PLUGIN_ROOT}/tasks/ for now.', 'info'],
  ['- `references/map.md` - The map', 'warning'],
  ['See `assets/custom.css`.', 'warning'],
  ['There is no need to read `references/map.md`.', 'info'],
  ['Keep `log/reference/state.md` current.\n\nRead `reference/state.md`.', 'info'],
  ['Read `references/map.md`.', 'warning'],
  ['- `${CLAUDE_PLUGIN_ROOT}/state/daily.json`', 'info'],
  ['Read `${CLAUDE_PLUGIN_ROOT}/data/rates.json`.', 'warning'],
  ["See `/other:tag`'s `references/map.md`.", 'info'],
  ["See this skill's `references/map.md`.", 'warning'],
  ['The generated Node.js module is `scripts/tag.js`.', 'info'],
])('%j is %s', async (body, severity) => {
  expect(await severitiesOf({ [SKILL]: described('', body) })).toEqual([`${severity} missing-bundled-file`]);
});

test.each([
  ['plugin-guide', 'info'],
  ['ship', 'warning'],
])('a path from the root in the skill %s is %s', async (name, severity) => {
  const files = {
    [`skills/${name}/SKILL.md`]: described('', 'In scripts: `source ${CLAUDE_PLUGIN_ROOT}/lib/common.sh`'),
  };
  expect(await severitiesOf(files)).toEqual([`${severity} missing-bundled-file`]);
});

test.each([
  ['Run `node ${CLAUDE_PLUGIN_ROOT}/dist/cli.js`.', 'info'],
  ['Run `node ${CLAUDE_PLUGIN_ROOT}/lib/cli.js`.', 'warning'],
  ['In Codex, see `references/tools.md`.', 'info'],
])('what a build makes: %j is %s', async (text, severity) => {
  const files = { [SKILL]: described('', text) };
  expect(await severitiesOf(files)).toEqual([`${severity} missing-bundled-file`]);
});

test('suggests no folder when two are as near', async () => {
  const files = { 'skills/ship/reference/a.md': '', 'skills/ship/referencess/a.md': '' };
  expect(await adviceOf({ ...skillBody('Read `references/a.md`.'), ...files })).toEqual([
    'add the file, or correct the path',
  ]);
});

test('a command has no folder of its own to miss a file in', async () => {
  expect(await severitiesOf({ 'commands/a.md': 'Read ${CLAUDE_SKILL_DIR}/a.txt.\n' })).toEqual([
    'warning unreplaced-body-variable',
  ]);
});

test.each([
  ['A SKILL.md may have pages, such as `references/finance.md`.', 'info'],
  ['Never ship without reading `references/finance.md`.', 'warning'],
])('in a skill on writing skills, %j is %s', async (body, severity) => {
  const files = { ...PAGES, [SKILL]: `---\ndescription: Creates new skills.\n---\n${body}\n` };
  expect(await severitiesOf(files)).toEqual([`${severity} missing-bundled-file`]);
});
