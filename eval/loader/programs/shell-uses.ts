import { childPath, joinPath, nameOf, parentOf } from '../../source/paths.ts';
import { isScriptName } from '../../source/scripts/interpreters.ts';
import type { GuardedUse } from '../../source/scripts/shell/facts.ts';
import { isKnown, pathFrom } from '../../source/scripts/shell/values.ts';
import type { CommandLine, FileReference, MissReason, Target } from './model.ts';
import { findNamesake, isMadeUp, resolvePath, unmounted, type PluginFiles } from './resolve-path.ts';

/** An argument with such a name is to be read, unless its option says otherwise. */
const INPUT_NAME = /\.(json5?|jsonc|ya?ml|toml|ini|conf|cfg|md|txt|xml|csv|jq|awk|sql|tmpl|html|wav|mp3|aiff)$/;
const OUTPUT = /^-o$|out|log|cache|state|dest|save|write|report|store|memory|db|lock|pid|history/i;
/** A variable that is still there after expansion, or one in the syntax of some other tool. */
const UNEXPANDED = /^\$\{?[A-Z_]\w*(:-[^}]*)?\}?|^[%{]{0,2}CLAUDE_[A-Z_]+[%}]{0,2}(?=[\\/]|$)/;
/** These name the folder of the package that is to be run. */
const WORKS_IN = /^--(directory|project|prefix|cwd)$/;
const PROJECT_FILES = ['pyproject.toml', 'package.json'];
const NODE_ENDINGS = ['.js', '.mjs', '.cjs', '.ts', '/index.js', '/index.ts'];

export function accessOf({ access, option = '', path, value }: GuardedUse): FileReference['access'] {
  if (access === 'source') return 'import';
  if (access === 'execute' || access === 'interpret') return 'run';
  if (access === 'read') return 'read';
  // As in `log "Running check.py"`.
  if (/^[^/]* /.test(value)) return 'argument';
  return isScriptName(path) && !OUTPUT.test(option) && unmounted(path) !== undefined ? 'run' : 'argument';
}

export const writtenOf = ({ text, value }: GuardedUse): string =>
  isMadeUp(value) || value.startsWith('~') ? text.replace(/^--?[\w-]+=|["']/g, '') : value;

/** Says where one use of a file leads. `from` is the file that names it, and `folder` the working folder at the start. */
export function resolveUse(
  within: PluginFiles,
  use: GuardedUse,
  from: string,
  folder: string,
  line?: CommandLine,
): Target {
  const access = accessOf(use);
  const runs = access === 'run' || access === 'import';
  const variable =
    UNEXPANDED.exec(use.value)?.[0] ?? (line?.form === 'exec' ? /^~(?=\/)/.exec(use.text)?.[0] : undefined);
  if (variable) {
    const isPath = runs || (variable.includes('CLAUDE_') && use.value.includes('/'));
    return isPath ? { kind: 'unexpanded', variable } : undefined;
  }
  const bases = [parentOf(from), within.plugin.folder];
  if (use.access === 'execute' && !/[\\/]/.test(use.value)) return line && resolveName(within, use.value, bases, line);

  if (line?.launcher === 'server' && WORKS_IN.test(use.option ?? '') && /^(\.\/)?\w[\w/-]*$/.test(use.value)) {
    const own = joinPath(within.plugin.folder, use.value);
    const isOwn =
      within.plugin.kind === 'plugin' && PROJECT_FILES.some((name) => within.tree.isFile(childPath(own, name)));
    if (isOwn && !knowsRoot(line)) return { kind: 'relative', path: own };
  }

  const path = pathFrom(folder, use.path);
  const target = resolvePath(within, path, runs, bases);
  if (target?.kind === 'found') {
    const needsFile = use.access === 'execute' || use.access === 'source' || use.interpreter?.endsWith('sh');
    return needsFile && within.tree.isFolder(target.path) ? { kind: 'folder', path: target.path } : target;
  }
  if (access === 'argument' && target?.kind !== 'machine' && !isInput(use)) {
    return target?.kind === 'relative' && isScriptName(path) && !knowsRoot(line) ? target : undefined;
  }
  return target?.kind === 'missing' ? explainMissing(within, use, target, from, line) : target;
}

const isInput = ({ path, option = '' }: GuardedUse): boolean =>
  INPUT_NAME.test(path) && !OUTPUT.test(option) && !OUTPUT.test(nameOf(path));

/** A launcher that knows the plugin's root may look for its arguments there. */
const knowsRoot = (line?: CommandLine): boolean =>
  [line?.text, ...(line?.owner?.get('args').items().slice(0, 10) ?? []).map(({ string }) => string)].some((text) =>
    /CLAUDE_(PLUGIN_ROOT|SKILL_DIR)/.test(text ?? ''),
  );

/** A program named without a path. The plugin's bin/ is on the PATH of inline commands, and not of hooks or servers. */
function resolveName(
  within: PluginFiles,
  name: string,
  bases: readonly string[],
  { launcher, form, text }: CommandLine,
): Target {
  if (within.plugin.kind !== 'plugin' || !isKnown(name) || form === 'task' || text.includes('PATH=')) return undefined;
  const path = childPath(within.plugin.folder, `bin/${name}`);
  if (!within.tree.isFile(path)) return isScriptName(name) ? resolvePath(within, name, true, bases) : undefined;
  if (launcher === 'inline') return { kind: 'found', path };
  return launcher === 'hook' || launcher === 'server' ? { kind: 'relative', path } : undefined;
}

function explainMissing(
  within: PluginFiles,
  use: GuardedUse,
  missing: Extract<MissReason, { kind: 'missing' }>,
  from: string,
  line?: CommandLine,
): Target {
  const { tree, plugin } = within;
  const endings = /^(node|tsx|bun)$/.test(use.interpreter ?? '') ? NODE_ENDINGS : [];
  const completed = endings.map((ending) => missing.path + ending).find((each) => tree.isFile(each));
  if (completed) return { kind: 'found', path: completed };
  if (plugin.kind === 'project' && !missing.path.startsWith('.claude/')) {
    const beside = joinPath(parentOf(from), missing.path);
    const isRelative = !isMadeUp(use.value);
    if (isRelative && tree.isFile(beside)) return { kind: 'relative', path: beside };
    // A project's other files come and go, and a skill may be used from any of its folders.
    const isScript = use.access !== 'read' && use.access !== 'argument' && /[./]/.test(use.value);
    if (!isScript || (line?.launcher === 'inline' && isRelative)) return undefined;
  }
  return { ...missing, instead: missing.instead ?? findNamesake(within, missing.path) };
}
