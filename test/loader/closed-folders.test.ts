import { expect, test, vi } from 'vitest';
import { marketplaceOf, skill } from '../../eval/lint/examples.ts';
import { calibrationWith } from '../../eval/lint/rules/calibration/examples.ts';
import { loadCalibration } from '../../eval/loader/calibration.ts';
import { searchRoot } from '../../eval/loader/search-root.ts';
import { openWorkspace } from '../../eval/loader/workspace.ts';
import { FileTree } from '../../eval/source/file-tree.ts';
import { inProject } from '../support/documents.ts';
import { linesOf, lintOpened, PAGE, pluginFolder } from '../support/lint.ts';

/** A workspace in which one folder cannot be listed. A file mode would not stop the root user. */
function closing(closed, contents) {
  const { files, ...workspace } = openWorkspace(pluginFolder(contents));
  const list = (path) => {
    if (path === closed) throw Object.assign(new Error('denied'), { code: 'EACCES' });
    return files.list(path);
  };
  return { ...workspace, files: { ...files, list } };
}

const problemsIn = (workspace) =>
  loadCalibration(new FileTree(workspace.files), workspace).problems.map(({ at, message }) => `${at.file}: ${message}`);

const MARKETPLACE = {
  '.claude-plugin/plugin.json': undefined,
  ...marketplaceOf({ name: 'a', source: './plugins/a' }),
  'plugins/a/skills/ship/SKILL.md': PAGE,
};

test.each([
  ['a project', inProject(skill())],
  ['a marketplace', MARKETPLACE],
  ['bare skills', { '.claude-plugin/plugin.json': undefined, 'ship/SKILL.md': PAGE }],
])('a closed folder beside %s is listed, and is no finding', async (_, files) => {
  const { findings, unchecked } = await lintOpened(closing('cache', { ...files, 'cache/a.txt': '' }));
  expect([findings, unchecked]).toEqual([
    [],
    [{ file: 'cache', reason: 'a folder that could not be searched in full' }],
  ]);
});

test.each([
  ['in a plugin', 'cache', { ...skill(), 'cache/a.txt': '' }],
  ['that a marketplace lists', 'plugins/a', MARKETPLACE],
])('a closed folder %s is CRITICAL', async (_, closed, files) => {
  expect(linesOf(await lintOpened(closing(closed, files), { rules: ['unreadable-file'] }))).toEqual([
    `${closed}:1:1 critical unreadable-file: the folder cannot be read: permission denied`,
  ]);
});

test('a closed folder of samples is not taken for an empty one', () => {
  expect(problemsIn(closing('calibration/notes/bad', calibrationWith()))).toEqual([
    'calibration/notes/bad: the folder cannot be read: permission denied',
  ]);
});

test("nor is a broken link in the place of a rubric's samples", () => {
  const files = calibrationWith({ 'rubrics/plans.md': '### Dimension 1: Order\n', 'calibration/plans': '-> gone' });
  expect(problemsIn(openWorkspace(pluginFolder(files)))).toEqual([
    'calibration/plans: the file is a link to a missing file',
  ]);
});

test('a search stops past the limit on files, and says that the root is closed', () => {
  const crowd = new Map(Array.from({ length: 200_001 }, (_, i) => [`${i}.txt`, 'file'])).set('more', 'folder');
  const tree = new FileTree({ root: '/', list: () => crowd });
  expect(searchRoot(tree).closed).toEqual(['.']);
});

test("a marketplace's .git and node_modules are not listed to see whether they are closed", async () => {
  const { files, ...workspace } = openWorkspace(
    pluginFolder({ ...MARKETPLACE, '.git/': '', 'node_modules/a/a.js': '' }),
  );
  const list = vi.fn(files.list);
  await lintOpened({ ...workspace, files: { ...files, list } });
  expect(list.mock.calls.flat().filter((path) => /^(plugins|\.git|node_modules)$/.test(path))).toEqual(['plugins']);
});
