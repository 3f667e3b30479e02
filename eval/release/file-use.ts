// An install copies a plugin's whole folder, but users run only some of it.
import { LOCKFILES } from '../core/host/files.ts';
import { isSurelyRun } from '../loader/programs/model.ts';
import { childPath, isWithin, joinPath, nameOf, pathBelow } from '../source/paths.ts';
import type { Edition } from './edition.ts';

export type Use = 'used' | 'doubtful' | 'unused';

/** Where the host looks by itself, beside the documents that were loaded. */
const HOST_PATHS = 'hooks bin workflows monitors themes .mcp.json .lsp.json settings.json'.split(' ');
const PAPERS =
  /^(readme|change_?log|changes|history|release[-_]notes|licen[cs]e|copying|notice|authors|contributing|code_of_conduct|security)([.-].*)?$/i;
const TEST_FOLDER = /(^|\/)(tests?|__tests__|evals?|\.evals|e2e)\//;
const TEST_FILE = /(^|\/)(test[_-][^/]*\.(py|sh)|conftest\.py|[^/]*([._](test|spec)\.\w+|\.bats))$/;
/** What a skill hands to the model may well be a test. */
const MATERIAL = /(^|\/)(templates?|assets|references?|examples?)\//;
/** Git's and editors' files, CI, other hosts' manifests, and the notes of those who work on the plugin. */
const TOOLING = /^(\.|(CLAUDE|AGENTS|GEMINI)\.md$|gemini-extension\.json$)/;
/** At the top of a plugin, it is most likely the README's. */
const PICTURE = /^[^/]*\.(png|jpe?g|gif|svg|webp)$/i;
const PYTHON_PACKAGE = /^(pyproject\.toml|uv\.lock|(?!(docs|scripts|examples)\/).*\.py)$/;
const BY_VARIABLE = /\$\{?CLAUDE_(PLUGIN_ROOT|SKILL_DIR)\}?"?\/([\w./@+-]*[\w/])/g;
const BY_LINK = /\]\(<?([\w./@+-]+)/g;

/** Tells how a plugin uses each file, by its path from the plugin's folder. */
export function usesOf(edition: Edition, others: readonly string[]): (path: string) => Use {
  const { folder, documents, programs } = edition.plugin;
  const skillFolders = documents
    .filter(({ kind }) => kind === 'skill')
    .map((skill) => pathBelow(folder, skill.folder))
    .sort((a, b) => b.length - a.length);
  const nested = others.filter((other) => other !== folder && isWithin(folder, other));
  // As in `uv run --project ${CLAUDE_PLUGIN_ROOT}`.
  const runsOwnPackage = edition.plugin.mcpServers.some((server) =>
    server
      .get('args')
      .items()
      .some(({ string }) => string === '${CLAUDE_PLUGIN_ROOT}'),
  );
  let known: ReturnType<typeof namedPaths> | undefined;

  return (path) => {
    const { files, folders, texts } = (known ??= namedPaths(edition));
    if (files.has(path)) return 'used';
    const skill = skillFolders.find((each) => isWithin(each, path));
    const local = pathBelow(skill ?? '', path);
    if (isPaper(local) || isTest(local) || nameOf(path).startsWith('.git')) return 'unused';
    if (skill || [...HOST_PATHS, ...folders].some((each) => isWithin(each, path))) return 'used';
    if (TOOLING.test(path) || nested.some((other) => isWithin(other, childPath(folder, path)))) return 'unused';
    // A plugin with a folder of its own ships what is in it. At the root, it lies among the repository's other work.
    if ((folder !== '' || skill === '') && !path.startsWith('docs/') && !PICTURE.test(path)) return 'used';
    if (programs?.scripts.some(({ role }) => role === 'run') && installsPackages(path, edition)) return 'used';
    if (runsOwnPackage && PYTHON_PACKAGE.test(path)) return 'used';
    if (path.includes('/') && texts.some((text) => namesPath(text, path))) return 'used';
    return path.startsWith('docs/') ? 'unused' : 'doubtful';
  };
}

const isPaper = (local: string): boolean => !MATERIAL.test(local) && PAPERS.test(nameOf(local)) && isProse(local);

const isProse = (path: string): boolean => /(^|\/)[^./]+$|\.(md|txt|rst)$/i.test(path);

const isTest = (local: string): boolean =>
  (TEST_FOLDER.test(local) || TEST_FILE.test(local)) && !MATERIAL.test(local.split(TEST_FOLDER)[0] + '/');

/** The host installs a plugin's packages from its lockfile. */
function installsPackages(path: string, { read }: Edition): boolean {
  if (!LOCKFILES.includes(path)) return false;
  return /"dependencies"\s*:/.test(read('package.json')?.text ?? '');
}

/** Whether the text has the path, and not as the end of a longer one. */
function namesPath(text: string, path: string): boolean {
  const index = text.indexOf(path);
  return index >= 0 && !/[\w-]\/?$/.test(text.slice(Math.max(0, index - 2), index));
}

/** The files and folders that the plugin loads, runs, links to or names through a variable. */
function namedPaths({ plugin, files: shipped, read }: Edition) {
  const { folder, documents, declaredPaths, programs } = plugin;
  const own = (paths: readonly string[]) =>
    paths.filter((path) => isWithin(folder, path)).map((path) => pathBelow(folder, path));
  const loaded = documents.filter(({ file }) => nameOf(file.path).toLowerCase() !== 'readme.md');
  const run = own([
    ...(programs?.scripts ?? []).filter(({ role }) => isSurelyRun(role)).map(({ path }) => path),
    ...(programs?.references ?? []).flatMap(({ target, role }) =>
      target.kind === 'found' && isSurelyRun(role) ? target.path : [],
    ),
  ]);
  const named = [
    ...loaded.flatMap(({ file, folder: base }) => own([file.path, ...pathsIn(file.text, folder, base)])),
    ...[...plugin.hookSets.map(({ events }) => events), ...plugin.mcpServers, ...plugin.lspServers].flatMap((data) =>
      own(pathsIn(JSON.stringify(data.value) ?? '', folder, folder)),
    ),
    ...run.flatMap((path) => [path, ...own(byVariable(read(path)?.text ?? '', folder, folder))]),
    ...own(declaredPaths.map(({ path }) => path)),
  ].filter(Boolean);
  return {
    files: new Set(named),
    folders: [...new Set(named)].filter((path) => !shipped.has(path)),
    texts: loaded.map(({ file }) => file.text),
  };
}

const byVariable = (text: string, pluginFolder: string, skillFolder: string): string[] =>
  [...text.matchAll(BY_VARIABLE)].map(([, variable, path = '']) =>
    joinPath(variable === 'SKILL_DIR' ? skillFolder : pluginFolder, path),
  );

const pathsIn = (text: string, pluginFolder: string, base: string): string[] => [
  ...byVariable(text, pluginFolder, base),
  ...[...text.matchAll(BY_LINK)].map(([, path = '']) => joinPath(base, path)),
];
