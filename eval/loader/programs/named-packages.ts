// Whether a user or the model is told about a package that a script imports.
import { keptIn } from '../../core/lists.ts';
import { lookUp } from '../../core/objects.ts';
import { childPath, foldersAbove, isWithin, parentOf } from '../../source/paths.ts';
import { isScriptName } from '../../source/scripts/interpreters.ts';
import type { PluginFiles } from './resolve-path.ts';

/** The names by which packages are installed, where those differ from the module's by more than a prefix. */
const INSTALLED_AS: Readonly<Record<string, string>> = {
  PIL: 'pillow',
  bs4: 'beautiful-?soup4?',
  cv2: 'opencv',
  fitz: 'pymupdf',
  sklearn: 'scikit-learn',
  skimage: 'scikit-image',
  Bio: 'biopython',
  Crypto: 'pycryptodome',
  google: 'google-\\w+|protobuf',
  googleapiclient: 'google-api-python-client',
  mpl_toolkits: 'matplotlib',
  pkg_resources: 'setuptools',
  win32com: 'pywin32',
};
const NOTES =
  /\.md$|requirements[^/]*\.(?:txt|in)$|(?:^|\/)(?:package\.json|pyproject\.toml|environment\.ya?ml|Pipfile|setup\.\w+|install\.\w+)$/;
/** These words say nothing of a package by themselves. */
const ALSO_FORMATS = /^(?:yaml|toml|markdown|docx|pptx|pdf)$/;

/** The package of an import: `a` of `a.b`, and `@a/b` of `@a/b/c`. */
export const packageOf = (written: string, isPython: boolean): string =>
  (isPython ? /^\w+/ : /^(?:@[^/]+\/)?[^/]+/).exec(written)?.[0] ?? written;

/** `anywhere` finds the package in prose or a list, and `toInstall` in a script's own advice or header. */
function patternsFor(name: string): { anywhere: RegExp; toInstall: RegExp } {
  const spelt = name.replace(/[^\w@/]|_/g, '[-_.]');
  const named = [`(?:py|python-)?${spelt}(?:py|\\d)?`, lookUp(INSTALLED_AS, name) ?? []].flat().join('|');
  const toInstall = `(?:\\b(?:install|add|requires?|requirements|dependencies)\\b|--with|^#\\s+["']).{0,200}?(?<!\\w)(?:${named})\\b`;
  const alone = ALSO_FORMATS.test(name)
    ? `\\b(?:py|python-|import )${spelt}\\b|^\\W*${spelt}\\s*(?:[=<>~"]|$)`
    : `(?<!\\w)(?:${named})\\b`;
  return { anywhere: new RegExp(`${alone}|${toInstall}`, 'im'), toInstall: new RegExp(toInstall, 'im') };
}

/** Gives a test of whether a package is named in a script's skill, in a folder above it, or in any step of its plugin. */
export function indexNamedPackages({ tree, plugin }: PluginFiles): (script: string, name: string) => boolean {
  const answers = new Map<string, boolean>();
  const has = (paths: readonly string[], pattern: RegExp) =>
    paths.some((path) => pattern.test(tree.peek(path)?.text ?? ''));
  const search = (home: string, name: string) => {
    const { anywhere, toInstall } = patternsFor(name);
    const own = tree.walk(home);
    const above = foldersAbove(home).flatMap((folder) => tree.list(folder).map((each) => childPath(folder, each)));
    return (
      has(
        [...own, ...above].filter((path) => NOTES.test(path)),
        anywhere,
      ) || has([...own.filter(isScriptName), ...plugin.documents.map(({ file }) => file.path)], toInstall)
    );
  };
  return (script, name) => {
    const skill = plugin.documents.find(({ kind, folder }) => kind === 'skill' && isWithin(folder, script));
    const home = skill?.folder ?? parentOf(script);
    return keptIn(answers, `${home} ${name}`, () => search(home, name));
  };
}
