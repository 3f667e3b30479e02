import { childPath, nameOf, parentOf } from '../../source/paths.ts';
import { isScriptName } from '../../source/scripts/interpreters.ts';
import type { GuardedUse } from '../../source/scripts/shell/facts.ts';
import { isKnown, pathFrom } from '../../source/scripts/shell/values.ts';
import type { CommandLine, Miss } from './model.ts';
import { isMadeUp, unmounted } from './mount.ts';
import { findNamesake, resolvePath, type Site, type Target } from './resolve-path.ts';

/** An argument with such a name is to be read, unless its option says otherwise. */
const INPUT_NAME = /\.(json5?|jsonc|ya?ml|toml|ini|conf|cfg|md|txt|xml|csv|jq|awk|sql|tmpl|html|wav|mp3|aiff)$/;
const OUTPUT = /^-o$|out|log|cache|state|dest|save|write|report|store|memory|db|lock|pid|history/i;
/** A variable that is still there after expansion, or one in the syntax of some other tool. */
const UNEXPANDED = /^\$\{?[A-Z_]\w*(:-[^}]*)?\}?|^[%{]{0,2}CLAUDE_[A-Z_]+[%}]{0,2}(?=[\\/]|$)/;
const NODE_ENDINGS = ['.js', '.mjs', '.cjs', '.ts', '/index.js', '/index.ts'];

export function accessOf({ access, option = '', path }: GuardedUse): Miss['access'] {
  if (access === 'source') return 'import';
  if (access === 'execute' || access === 'interpret') return 'run';
  if (access === 'read') return 'read';
  return isScriptName(path) && !OUTPUT.test(option) && unmounted(path) !== undefined ? 'run' : 'argument';
}

export const writtenOf = ({ text, value }: GuardedUse): string =>
  isMadeUp(value) || value.startsWith('~') ? text.replace(/^--?[\w-]+=|["']/g, '') : value;

/** Says where one use of a file leads. `from` is the file that names it, and `folder` the working folder at the start. */
export function resolveUse(site: Site, use: GuardedUse, from: string, folder: string, line?: CommandLine): Target {
  const { tree, plugin } = site;
  const access = accessOf(use);
  const runs = access === 'run' || access === 'import';
  const variable =
    UNEXPANDED.exec(use.value)?.[0] ?? (line?.form === 'exec' ? /^~(?=\/)/.exec(use.text)?.[0] : undefined);
  if (variable)
    return runs || (variable.includes('CLAUDE_') && use.value.includes('/'))
      ? { kind: 'unexpanded', variable }
      : undefined;

  const bases = [...new Set([parentOf(from), plugin.folder])];
  if (use.access === 'execute' && !/[\\/]/.test(use.value)) {
    const inBin = childPath(plugin.folder, `bin/${use.value}`);
    if (plugin.kind !== 'plugin' || !line || !isKnown(use.value) || use.value === '.') return undefined;
    if (tree.isFile(inBin)) return line.launcher === 'inline' ? { kind: 'found', path: inBin } : undefined;
    return isScriptName(use.value) ? resolvePath(site, use.value, true, bases) : undefined;
  }
  const path = pathFrom(folder, use.path);
  const target = resolvePath(site, path, runs, bases);
  if (target?.kind === 'found') {
    const needsFile = use.access === 'execute' || use.access === 'source' || use.interpreter?.endsWith('sh');
    return needsFile && tree.isFolder(target.path) ? { kind: 'folder', path: target.path } : target;
  }
  if (
    access === 'argument' &&
    target?.kind !== 'machine' &&
    (!INPUT_NAME.test(path) || OUTPUT.test(use.option ?? '') || OUTPUT.test(nameOf(path)))
  ) {
    // A launcher that knows the plugin's root may look for the script there.
    const knowsRoot = () =>
      /CLAUDE_(PLUGIN_ROOT|SKILL_DIR)/.test(`${line?.text} ${String(line?.owner?.get('args').value)}`);
    return target?.kind === 'relative' && isScriptName(path) && !knowsRoot() ? target : undefined;
  }
  if (target?.kind !== 'missing') return target;
  const completed =
    /^(node|tsx|bun)$/.test(use.interpreter ?? '') &&
    NODE_ENDINGS.map((ending) => target.path + ending).find((each) => tree.isFile(each));
  if (completed) return { kind: 'found', path: completed };
  // A project's other files come and go, and a skill may be used from any of its folders.
  const isProjects = plugin.kind === 'project' && !target.path.startsWith('.claude/');
  if (isProjects && (!runs || !/[./]/.test(use.value) || (line?.launcher === 'inline' && !isMadeUp(use.value))))
    return undefined;
  return { ...target, instead: target.instead ?? findNamesake(site, target.path) };
}
