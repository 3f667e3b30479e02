// Finds files that look like components. The project loader drops those that some plugin does load.
import { PLUGIN_SETTINGS } from '../core/host/names.ts';
import { isRecord, lookUp } from '../core/objects.ts';
import type { Data } from '../source/data.ts';
import type { FileTree } from '../source/file-tree.ts';
import { childPath, foldersAbove, isWithin, nameOf, parentOf, pathBelow } from '../source/paths.ts';
import { SKILL_FILE } from './documents.ts';
import type { Stray } from './model.ts';
import { isAuthorsNote, isDraft, isSample, saysDraft } from './set-aside.ts';

const COMPONENT_FOLDERS = ['skills', 'commands', 'agents', 'output-styles', 'hooks', 'monitors'];
const REPLACED_FOLDERS = { commands: 'commands', agents: 'agents', outputStyles: 'output-styles' };

const SHARED_FOLDER =
  /^_|^(shared|common|lib|utils?|assets|references?|scripts|templates?|docs|tests?|evals?|examples?|data|generated.*|dist|build|out)$|-workspace$/;
const REPOSITORY_MARKS = ['.git', '.github', '.gitignore', '.claude-plugin/marketplace.json'];

/** Where the host reads each file, and where people put it by mistake. */
const MISTAKEN_PLACES = {
  '.claude-plugin/plugin.json': ['plugin.json', '.claude/plugin.json', 'claude-plugin/plugin.json'],
  'hooks/hooks.json': [
    'hooks.json',
    'hooks/hook.json',
    'hook/hooks.json',
    '.claude-plugin/hooks.json',
    'skills/hooks/hooks.json',
  ],
  '.mcp.json': ['mcp.json', '.claude-plugin/.mcp.json', '.claude-plugin/mcp.json'],
  '.lsp.json': ['lsp.json', '.claude-plugin/.lsp.json', '.claude-plugin/lsp.json'],
  'monitors/monitors.json': ['monitors.json', '.claude-plugin/monitors.json'],
  'settings.json': ['.claude-plugin/settings.json'],
};

const NO_SERVERS = /^\s*\{\s*("mcpServers"\s*:\s*\{\s*\}\s*)?\}\s*$/;

const misplaced = (path: string, expected: string, isSpare = false): Stray => ({
  path,
  reason: { kind: 'misplaced', expected, isSpare },
});
const isSkillFile = (path: string): boolean => /(^|\/)skills?\.md$/i.test(path);
const isComponentFile = (folder: string, path: string): boolean => {
  if (folder === 'skills') return isSkillFile(path);
  return folder === 'hooks' || folder === 'monitors' ? nameOf(path) === `${folder}.json` : path.endsWith('.md');
};

export function straysOfPlugin(tree: FileTree, root: string, fields: readonly Data[], listsSkills: boolean): Stray[] {
  const inside = (path: string) => childPath(root, path);
  const strays = [
    ...straysOfSkills(tree, inside('skills'), listsSkills),
    ...misnamedFolders(tree, root),
    ...misnamedFiles(tree, root),
    ...(readsCommandsFolder(fields) ? hidersOfCommands(tree, inside('commands'), true) : []),
  ];
  for (const folder of COMPONENT_FOLDERS) {
    const wrong = inside(`.claude-plugin/${folder}`);
    for (const path of tree.walk(wrong).filter((each) => isComponentFile(folder, each))) {
      const expected = inside(`${folder}/${pathBelow(wrong, path)}`);
      strays.push(misplaced(path, expected, tree.isFile(expected)));
    }
  }
  for (const [right, places] of Object.entries(MISTAKEN_PLACES)) {
    const entry = tree.find(inside(right));
    // With the right file in place, its namesake is probably another tool's.
    if (entry.kind !== 'missing') continue;
    const found = [entry.spelling ?? [], places.map(inside)].flat().filter((path) => tree.isFile(path));
    strays.push(...found.map((path) => misplaced(path, inside(right), losesNothing(tree, path, right, fields))));
  }
  const [servers, mistaken] = [inside('.mcp.json'), inside('.claude-plugin/mcp.json')];
  if (tree.isFile(mistaken) && tree.isFile(servers) && NO_SERVERS.test(tree.peek(servers)?.text ?? ''))
    strays.push(misplaced(mistaken, servers));
  strays.push(...misnamedHookFiles(tree, inside('hooks'), fields));
  if (tree.isFile(inside(SKILL_FILE)))
    strays.push(misplaced(inside(SKILL_FILE), inside(`skills/<name>/${SKILL_FILE}`)));
  for (const field of fields) {
    const folder = lookUp(REPLACED_FOLDERS, field.key);
    const files = folder ? tree.walk(inside(folder)).filter((path) => /\.md$/i.test(path) && !isAuthorsNote(path)) : [];
    if (field.key === 'skills')
      files.push(...tree.list(inside('skills')).map((name) => inside(`skills/${name}/${SKILL_FILE}`)));
    // A field that names a folder of agents is rejected whole, which says more than a stray for each file.
    if (field.key === 'agents' && field.oneOrMany().some(({ string }) => !string?.endsWith('.md'))) continue;
    for (const path of files.filter((file) => tree.isFile(file))) {
      // A page with no description in a subfolder is a part of some command.
      const isPart = folder !== undefined && parentOf(path) !== inside(folder) && !hasDescription(tree, path);
      strays.push({ path, reason: { kind: 'replaced', field, isSpare: isPart || isSetAside(tree, root, path) } });
    }
  }
  const isRepository = REPOSITORY_MARKS.some((name) => tree.find(inside(name)).kind !== 'missing');
  if (tree.isFile(inside('CLAUDE.md')) && !isRepository)
    strays.push({
      path: inside('CLAUDE.md'),
      reason: { kind: 'claude-md', text: tree.peek(inside('CLAUDE.md'))?.text ?? '' },
    });
  return strays;
}

const FIELD_OF_FILE = { 'hooks/hooks.json': 'hooks', '.mcp.json': 'mcpServers', '.lsp.json': 'lspServers' };

/** Whether the manifest gives the same kind of thing itself, or the host would take nothing from the file anywhere. */
function losesNothing(tree: FileTree, path: string, right: string, fields: readonly Data[]): boolean {
  if (right === 'settings.json') return !PLUGIN_SETTINGS.some((key) => tree.peek(path)?.text.includes(`"${key}"`));
  // A field that names a missing file gives nothing.
  return fields.some(({ key, value }) => key === lookUp(FIELD_OF_FILE, right) && isRecord(value));
}

export function straysOfClaudeFolder(tree: FileTree, folder: string): Stray[] {
  const hookFiles = ['hooks.json', 'hooks/hooks.json'].map((name) => childPath(folder, name));
  return [
    ...straysOfSkills(tree, childPath(folder, 'skills')),
    ...misnamedFolders(tree, folder),
    ...misnamedFiles(tree, folder),
    ...hidersOfCommands(tree, childPath(folder, 'commands'), false),
    ...hookFiles.filter((path) => tree.isFile(path)).map((path) => misplaced(path, childPath(folder, 'settings.json'))),
  ];
}

/** Where a manifest lists its skills, those that lie too deep were left out of the list. */
export function straysOfSkills(tree: FileTree, folder: string, isListed = false): Stray[] {
  const expected = (name: string) => childPath(folder, `${name}/${SKILL_FILE}`);
  // A SKILL.md at the top of the root is one skill, and everything below it is that skill's own.
  if (folder === '' && tree.isFile(SKILL_FILE)) return [];
  return tree.list(folder).flatMap((name): Stray[] => {
    const path = childPath(folder, name);
    if (name.startsWith('.') || name === 'node_modules') return [];
    if (!tree.isFolder(path)) {
      if (isSkillFile(name)) return [misplaced(path, folder === '' ? SKILL_FILE : expected('<name>'))];
      const described = name.endsWith('.md') && folder !== '' && !isAuthorsNote(path) && hasDescription(tree, path);
      return described ? [misplaced(path, expected(name.slice(0, -3)))] : [];
    }
    if (tree.find(expected(name)).kind !== 'missing') {
      // A SKILL.md directly in skills/ makes that folder one skill, and hides those below it.
      return tree.isFile(childPath(folder, SKILL_FILE))
        ? [misplaced(expected(name), `a folder with no ${SKILL_FILE} above it`)]
        : [];
    }
    const files = tree.isLeftOut(path) ? [] : tree.walk(path);
    const named = files.filter(isSkillFile);
    const homes = new Set(named.map(parentOf));
    // A SKILL.md below another is one of that skill's pages.
    const outermost = named.filter((file) => !foldersAbove(parentOf(file)).some((above) => homes.has(above)));
    if (named.length > 0)
      return outermost.map((file) => {
        const right = expected(nameOf(parentOf(file)));
        const isDeep = parentOf(file) !== path;
        const isSpare = isDeep && (isListed || tree.isFile(right) || SHARED_FOLDER.test(name));
        return misplaced(file, right, isSpare || (isDeep && isSetAside(tree, folder, file)));
      });
    const likely = (file: string) => new Set([`${name}.md`, 'index.md', 'readme.md']).has(nameOf(file).toLowerCase());
    const meant = files
      .filter((file) => parentOf(file) === path && (/\/skill\.\w+(\.\w+)?$/i.test(file) || likely(file)))
      .filter((file) => hasDescription(tree, file));
    if (meant.length > 0 || folder === '' || files.length === 0 || SHARED_FOLDER.test(name) || isDraft(name))
      return meant.map((file) => misplaced(file, expected(name), SHARED_FOLDER.test(name) || isDraft(name)));
    // A folder that holds only folders gathers other things than one skill's.
    return files.some((file) => parentOf(file) === path) ? [{ path, reason: { kind: 'no-skill-file' } }] : [];
  });
}

const readsCommandsFolder = (fields: readonly Data[]): boolean =>
  fields
    .filter(({ key }) => key === 'commands')
    .every((field) => field.oneOrMany().some(({ string }) => /^\.\/commands\/?$/.test(string ?? '')));

/** A skill.md in any letter case makes its folder one skill. In a project, the folders below it still load. */
function hidersOfCommands(tree: FileTree, top: string, hidesBelow: boolean): Stray[] {
  const pages = tree.walk(top).filter((path) => path.endsWith('.md') && !isAuthorsNote(path));
  return pages
    .filter((path) => nameOf(path).toLowerCase() === 'skill.md')
    .flatMap((path): Stray[] => {
      const folder = parentOf(path);
      const isCertain = folder === top;
      // Below the top, a SKILL.md is most likely meant as a skill.
      if (!isCertain && nameOf(path) === SKILL_FILE) return [];
      const hidden = pages
        .filter((page) => page !== path && (hidesBelow ? isWithin(folder, page) : parentOf(page) === folder))
        .filter((page) => isCertain || hasDescription(tree, page));
      return hidden.length > 0
        ? [{ path, isChecked: true, reason: { kind: 'hides-commands', hidden, isCertain } }]
        : [];
    });
}

function isSetAside(tree: FileTree, top: string, path: string): boolean {
  const below = pathBelow(top, path);
  return isDraft(below) || isSample(below) || saysDraft(tree.glance(path)?.text ?? '');
}

const hasDescription = (tree: FileTree, path: string): boolean =>
  tree.isFile(path) && /^---\s*\n(.*\n){0,20}?description:/.test(tree.read(path)?.text.slice(0, 4096) ?? '');

/** Hooks that were written for a plugin, under another name, where the plugin has no others. */
function misnamedHookFiles(tree: FileTree, folder: string, fields: readonly Data[]): Stray[] {
  const right = childPath(folder, 'hooks.json');
  if (tree.find(right).kind !== 'missing' || fields.some(({ key }) => key === 'hooks')) return [];
  return tree
    .list(folder)
    .filter(
      (name) => name.endsWith('.json') && !/^hooks?\.json$|example|sample|template|codex|cursor|gemini/i.test(name),
    )
    .map((name) => childPath(folder, name))
    .filter((path) => tree.isFile(path) && tree.peek(path)?.text.includes('${CLAUDE_PLUGIN_ROOT}'))
    .map((path) => misplaced(path, right));
}

/** Another tool's `agents/openai.yaml` has no such fields at its top level. */
const isAgentInYaml = (tree: FileTree, path: string): boolean =>
  /(^|\/)agents\/[^/]+\.ya?ml$/.test(path) &&
  tree.isFile(path) &&
  !tree.isFile(path.replace(/\w+$/, 'md')) &&
  /^name: .*\n(.*\n){0,20}?description:/.test(tree.peek(path)?.text.slice(0, 4096) ?? '');

/** A command or agent that is not a `.md` file. */
const misnamedFiles = (tree: FileTree, root: string): Stray[] =>
  ['commands', 'agents', 'output-styles']
    .flatMap((folder) => tree.walk(childPath(root, folder)))
    .filter(
      (path) =>
        /(\.(markdown|mdx|txt|ya?ml)|\/[^./]+)$/.test(path) &&
        (hasDescription(tree, path) || isAgentInYaml(tree, path)),
    )
    .map((path) => misplaced(path, `${path.replace(/(\.md)?\.\w+$/, '')}.md`));

/** `Skills/`, `agent/` or `output_styles/`. */
function misnamedFolders(tree: FileTree, root: string): Stray[] {
  const stem = (name: string) => name.toLowerCase().replace(/[-_]|s$/g, '');
  return tree.list(root).flatMap((name) => {
    const right = COMPONENT_FOLDERS.find((folder) => folder !== name && stem(folder) === stem(name));
    if (!right) return [];
    const wrong = childPath(root, name);
    // Beside the right folder, a file that is in both is a copy for another tool. So is agent/skills/.
    const isCopy = (path: string) =>
      (right !== 'skills' && isSkillFile(path)) ||
      tree.find(childPath(root, `${right}/${pathBelow(wrong, path)}`)).kind !== 'missing';
    return tree
      .walk(wrong)
      .filter(
        (path) =>
          isComponentFile(right, path) && !isCopy(path) && (path.endsWith('.json') || hasDescription(tree, path)),
      )
      .map((path) => misplaced(path, childPath(root, `${right}/${pathBelow(wrong, path)}`)));
  });
}
