import { renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { commitAll, git } from '../support/git.ts';
import { lintFolder, lintOpened, pluginFolder } from '../support/lint.ts';
import { folder, writeFiles } from '../support/folder.ts';
import { hook, skill } from '../../eval/lint/examples.ts';
import { openWorkspace } from '../../eval/loader/workspace.ts';

const FILE = 'commands/ship.md';
const page = (body) => `---\ndescription: Tags a release.\n---\nTag it.\nPush it.\nTell the team.\n${body}`;
const OLD = 'See [the notes](notes.md).\n';
const NEW = 'See [the plan](plan.md).\n';
const repository = () => commitAll(pluginFolder({ [FILE]: page(OLD) }));
const newIn = async (root, ref = 'HEAD') =>
  (await lintFolder(root, { newSince: { ref } })).findings.map(({ file, line }) => `${file}:${line}`);

test.each([
  ['a moved line is not new', `More.\n${OLD}`, []],
  ['nor is an edited one', OLD.replace('See', 'Read'), []],
  ['another finding is', NEW + OLD, [`${FILE}:7`]],
  ['so is a second of the same', OLD + OLD, [`${FILE}:8`]],
])('%s', async (_, body, expected) => {
  const root = repository();
  writeFileSync(join(root, FILE), page(body));
  expect(await newIn(root)).toEqual(expected);
});

test.each([
  ['a renamed file keeps its findings', page(OLD), []],
  ['when it is edited too', page(OLD + NEW), ['commands/go.md:8']],
  ['another file does not inherit them', `---\ndescription: Goes on.\n---\nGo.\n${OLD}`, ['commands/go.md:5']],
])('%s', async (_, text, expected) => {
  const root = repository();
  renameSync(join(root, FILE), join(root, 'commands/go.md'));
  writeFileSync(join(root, 'commands/go.md'), text);
  expect(await newIn(root)).toEqual(expected);
});

test('commits count from where the branch left the ref, and the report says what it left out', async () => {
  const root = repository();
  git(root, 'tag', 'v1');
  writeFileSync(join(root, FILE), page(OLD + NEW));
  commitAll(root);
  expect(await newIn(root, 'v1')).toEqual([`${FILE}:8`]);
  expect(await lintFolder(root, { newSince: { ref: 'HEAD' } })).toMatchObject({
    verdict: 'pass',
    known: 0,
    notes: ['Left out 2 older findings'],
  });
  await expect(newIn(root, 'v2')).rejects.toThrow('no commit that "v2" shares');
});

test('a slip in the config is new when the config has changed', async () => {
  const root = repository();
  writeFileSync(join(root, 'config.json'), '{"rules": {"no-such-rule": "off"}}');
  expect(await newIn(root)).toEqual(['config.json:1']);
  expect(await newIn(commitAll(root))).toEqual([]);
});

test('before the first commit, everything is new', async () => {
  const root = pluginFolder({ [FILE]: page(OLD) });
  git(root, 'init');
  expect(await newIn(root)).toEqual([`${FILE}:7`]);
});

test('a deleted file leaves nothing new', async () => {
  const root = commitAll(pluginFolder({ [FILE]: page(OLD), 'commands/go.md': 'Go.\n' }));
  rmSync(join(root, FILE));
  expect(await newIn(root)).toEqual([]);
});

test('an earlier copy keeps its byte-order mark, and so its finding', async () => {
  const text = '\uFEFF{ "hooks": {} }';
  const root = pluginFolder({ [FILE]: page(''), 'hooks/hooks.json': text });
  const newSince = (earlier) => ({ file: join(root, 'hooks/hooks.json'), copy: join(folder({ earlier }), 'earlier') });
  expect((await lintFolder(root, { newSince: newSince(text.slice(1)) })).findings).toHaveLength(1);
  expect((await lintFolder(root, { newSince: newSince(text) })).findings).toEqual([]);
});

test('a slip in a config outside the root counts as new, since it has no earlier text', async () => {
  const config = join(folder({ 'config.json': { rules: { 'no-such-rule': 'off' } } }), 'config.json');
  const workspace = openWorkspace(commitAll(pluginFolder({ [FILE]: page('') })), config);
  expect((await lintOpened(workspace, { newSince: { ref: 'HEAD' } })).findings).toMatchObject([
    { rule: 'unknown-rule' },
  ]);
});

test('a finding that has become CRITICAL is new, and so is another missing script on an unchanged line', async () => {
  const running = (...paths) => hook(paths.map((path) => `sh "\${CLAUDE_PLUGIN_ROOT}/${path}"`).join('; '));
  const tool = 'skills/ship/scripts/a.sh';
  const bundled = commitAll(pluginFolder({ ...skill(), [tool]: 'if true; then\n' }));
  expect(await newIn(writeFiles(bundled, running(tool)))).toEqual([`${tool}:1`]);

  const swapped = commitAll(pluginFolder({ ...running('a.sh', 'b.sh'), 'b.sh': 'true\n' }));
  renameSync(join(swapped, 'b.sh'), join(swapped, 'a.sh'));
  expect(await newIn(swapped)).toEqual(['hooks/hooks.json:8']);
});
