// An install copies a plugin's whole folder, but users run only some of it.
import { LOCKFILES } from '../core/host/files.ts';
import type { ChangedFile } from '../lint/rules/release/evidence.ts';
import { isOurConfig } from '../loader/config-file.ts';
import { isSurelyRun } from '../loader/programs/model.ts';
import { childPath, foldersAbove, isWithin, joinPath, nameOf, parentOf, pathBelow } from '../source/paths.ts';
import type { PluginState } from './plugin-state.ts';

export type Use = ChangedFile['use'] | 'unused';

/** Where the host looks by itself, beside the documents that were loaded. */
const HOST_PATHS = 'hooks bin workflows monitors themes .mcp.json .lsp.json settings.json'.split(' ');
const COMPONENT_FOLDER = /^(skills|commands|agents|output-styles)(\/|$)/;
/** At the top of a plugin. Lower down, a page such as `rules/security.md` is what the plugin works with. */
const TOP_PAPERS =
  /^(changes|history|release[-_]notes|notice|authors|contributing|code_of_conduct|security)([.-][^/]*)?$/i;
const PAPERS = /^(readme|change_?log|licen[cs]e|copying)([.-][^/]*)?$/i;
const TEST_FOLDER = /(^|\/)(tests?|__tests__|evals?|\.evals|e2e)\//;
const TEST_FILE =
  /(^|\/)(test[_-][^/]*\.(py|sh)|conftest\.py|[^/]*([._](test|spec)\.([cm]?[jt]sx?|py|sh|go|rb)|\.bats))$/;
/** What a skill hands to the model may well be a test. */
const MATERIAL = /(^|\/)(templates?|assets|references?|examples?)\//;
/** Git's and editors' files, CI, other hosts' manifests, and the notes of those who work on the plugin. */
const TOOLING = /^(\.|(CLAUDE|AGENTS|GEMINI)\.md$|gemini-extension\.json$)/;
/** skillgate's other files are tests or tooling. */
const JUDGE_FOLDER = /^(rubrics|calibration)(?=\/)/;
/** At the top of a plugin, it is most likely the README's. */
const PICTURE = /^[^/]*\.(png|jpe?g|gif|svg|webp)$/i;
const PYTHON_PACKAGE = /^(pyproject\.toml|uv\.lock|(?!(docs|scripts|examples)\/).*\.py)$/;
const BY_VARIABLE = /\$\{?CLAUDE_(PLUGIN_ROOT|SKILL_DIR)\}?"?\/([\w./@+-]*[\w/])/g;
const BY_LINK = /\]\(<?([\w./@+-]+)/g;

/** Tells how a plugin uses each file, by its path from the plugin's folder. `others` are as for `changedFiles`. */
export function usesOf(state: PluginState, others: readonly string[]): (path: string) => Use {
  const { folder, documents, programs, mcpServers } = state.plugin;
  const { files, folders, pages, scripts } = namedPaths(state);
  const skills = new Set(
    documents.filter(({ kind }) => kind === 'skill').map((each) => pathBelow(folder, each.folder)),
  );
  const usedFolders = new Set([...HOST_PATHS, ...folders, ...skills]);
  const nested = others.filter((other) => other !== folder && isWithin(folder, other));
  // As in `uv run --project ${CLAUDE_PLUGIN_ROOT}`.
  const runsOwnPackage = mcpServers
    .flatMap((server) => server.get('args').items())
    .some(({ string }) => string === '${CLAUDE_PLUGIN_ROOT}');
  const pagesName = (path: string, within = '') =>
    pages.some((page) => isWithin(within, page.path) && namesPath(page.text, path));
  const codeNames = (name: string) =>
    scripts.some(({ text }) => ['"', "'", '/'].some((mark) => text.includes(mark + name)));
  const isBesideCode = (path: string) =>
    scripts.some(({ home }) => (home === '' ? parentOf(path) === '' : isWithin(home, path)));

  return (path) => {
    if (files.has(path)) return 'sure';
    // A submodule whose files are not at hand stands for all of them.
    if (
      state.files.get(path)?.isSubmodule &&
      (COMPONENT_FOLDER.test(path) || [...files].some((each) => isWithin(path, each)))
    )
      return 'sure';
    const owner = [path, ...foldersAbove(path)].find((each) => usedFolders.has(each));
    const local = pathBelow(owner ?? '', path);
    if (!owner && TOP_PAPERS.test(path) && isProse(path)) return 'unused';
    // A bare name outside a skill is most likely that of the user's own file.
    if (isPaper(local) || isTest(local))
      return (owner || path.includes('/')) && pagesName(local, owner) ? 'likely' : 'unused';
    if (nameOf(path).startsWith('.git') && !MATERIAL.test(local)) return 'unused';
    if (owner) return 'sure';
    if (TOOLING.test(path) || nested.some((other) => isWithin(other, childPath(folder, path)))) return 'unused';
    if (path.includes('/') && pagesName(path)) return 'sure';

    const config = path === 'config.json' ? state.read(path) : undefined;
    if (config && isOurConfig(config)) return 'unused';
    const judgeFolder = JUDGE_FOLDER.exec(path)?.[0];
    if (judgeFolder) return codeNames(judgeFolder) || pagesName(`${judgeFolder}/`) ? 'likely' : 'unused';

    // A plugin with a folder of its own ships what is in it. At the root, it lies among the repository's other work.
    if ((folder !== '' || owner === '') && !path.startsWith('docs/') && !PICTURE.test(path)) return 'sure';
    if (programs?.scripts.some(({ role }) => role === 'run') && installsPackages(path, state)) return 'sure';
    if (runsOwnPackage && PYTHON_PACKAGE.test(path)) return 'sure';
    if (isBesideCode(path) || (path !== 'package.json' && codeNames(nameOf(path)))) return 'likely';
    return path.startsWith('docs/') ? 'unused' : 'unknown';
  };
}

const isProse = (path: string): boolean => /(^|\/)[^./]+$|\.(md|txt|rst)$/i.test(path);

/** A README may describe any folder. */
const isPaper = (local: string): boolean =>
  isProse(local) && (PAPERS.test(local) || (/\/readme[^/]*$/i.test(local) && !MATERIAL.test(local)));

const isTest = (local: string): boolean =>
  (TEST_FOLDER.test(local) || TEST_FILE.test(local)) && !MATERIAL.test(local.split(TEST_FOLDER)[0] + '/');

/** The host installs a plugin's packages from its lockfile. */
function installsPackages(path: string, { read }: PluginState): boolean {
  if (!LOCKFILES.includes(path)) return false;
  return /"dependencies"\s*:/.test(read('package.json')?.text ?? '');
}

/** Whether the text has the path, and not as the end of a longer one. */
function namesPath(text: string, path: string): boolean {
  const index = text.indexOf(path);
  return index >= 0 && !/[\w-]\/?$/.test(text.slice(Math.max(0, index - 2), index));
}

/** The files and folders that the plugin loads, runs, links to or names through a variable. */
function namedPaths({ plugin, files: shipped, read }: PluginState) {
  const { folder, documents, declaredPaths, programs } = plugin;
  const own = (paths: readonly string[]) =>
    paths.filter((path) => isWithin(folder, path)).map((path) => pathBelow(folder, path));
  const loaded = (plugin.pages ?? documents.map((document) => ({ document, file: document.file }))).filter(
    ({ file }) => nameOf(file.path).toLowerCase() !== 'readme.md',
  );
  const code = own((programs?.scripts ?? []).filter(({ role }) => isSurelyRun(role)).map(({ path }) => path));
  const run = own(
    (programs?.references ?? []).flatMap(({ target, role }) =>
      target.kind === 'found' && isSurelyRun(role) ? target.path : [],
    ),
  ).concat(code);
  const named = [
    ...loaded.flatMap(({ document, file }) =>
      own([
        document.file.path,
        ...byVariable(file.text, folder, document.folder),
        ...byLink(file.text, parentOf(file.path)),
      ]),
    ),
    ...[...plugin.hookSets.map(({ events }) => events), ...plugin.mcpServers, ...plugin.lspServers].flatMap((data) =>
      own(byVariable(JSON.stringify(data.value) ?? '', folder, folder)),
    ),
    ...run.flatMap((path) => [path, ...own(byVariable(read(path)?.text ?? '', folder, folder))]),
    ...own(declaredPaths.map(({ path }) => path)),
  ].filter(Boolean);
  return {
    files: new Set(named),
    folders: [...new Set(named)].filter((path) => !shipped.has(path)),
    pages: loaded.map(({ file }) => ({ path: pathBelow(folder, file.path), text: file.text })),
    scripts: code.map((path) => ({ home: parentOf(path), text: read(path)?.text ?? '' })),
  };
}

const byVariable = (text: string, pluginFolder: string, skillFolder: string): string[] =>
  [...text.matchAll(BY_VARIABLE)].map(([, variable, path = '']) =>
    joinPath(variable === 'SKILL_DIR' ? skillFolder : pluginFolder, path),
  );

const byLink = (text: string, base: string): string[] =>
  [...text.matchAll(BY_LINK)].map(([, path = '']) => joinPath(base, path));
