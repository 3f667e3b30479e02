import { pathBelow } from '../../source/paths.ts';
import type { GuardedUse, ShellFacts } from '../../source/scripts/shell/facts.ts';
import { pathFrom, UNKNOWN } from '../../source/scripts/shell/values.ts';
import type { SourceFile } from '../../source/source-file.ts';
import { isSampleCode } from './bundled-scripts.ts';
import { isSurelyRun, type CommandLine, type Start } from './model.ts';
import type { LoadContext, PendingScript, RunConditions } from './program-log.ts';
import { isMachinePath, mounted, unmounted } from './resolve-path.ts';
import { accessOf, resolveUse, writtenOf } from './shell-uses.ts';

/** Records the files that shell code names, and gives the scripts that it starts. `line` is set for a command. */
export function followShell(
  context: LoadContext,
  facts: ShellFacts,
  file: SourceFile,
  conditions: RunConditions,
  line?: CommandLine,
): PendingScript[] {
  const uses: GuardedUse[] = [...facts.uses, ...facts.made.filter(({ path }) => isMachinePath(path))];
  return uses.flatMap((use): PendingScript[] => {
    const target = resolveUse(context, use, file.path, conditions.folder, line);
    if (!target) return [];
    const access = accessOf(use);
    const offset = line?.offsetOf(use.offset) ?? use.offset;
    const { role, optional } = conditions;
    const { guard } = use;
    context.log.refer({ target, access, file, offset, written: writtenOf(use), command: line, role, guard, optional });
    if (target.kind !== 'found') return [];
    const isScript = (access === 'run' || access === 'import') && !context.tree.isFolder(target.path);
    if (!isScript || target.path.includes('node_modules/')) return [];
    const start = { ...startOf(use, conditions, line), command: conditions.command, namedAt: { file, offset }, guard };
    // What a script hands to another program, that program may only copy or read.
    const isHandedOn = start.access === 'argument';
    if (isHandedOn && isSampleCode(pathBelow(context.plugin.folder, target.path))) return [];
    // A wrapper may pick an interpreter, or install packages, before it starts a script.
    const managed = conditions.managed || use.managed || isHandedOn;
    const folder = settle(context, pathFrom(conditions.folder, use.folder));
    const next = {
      ...conditions,
      folder,
      managed,
      role: isHandedOn && !line && isSurelyRun(role) ? 'candidate' : role,
    };
    return [{ path: target.path, start, conditions: next }];
  });
}

function startOf(
  { access, interpreter }: GuardedUse,
  conditions: RunConditions,
  line?: CommandLine,
): Pick<Start, 'access' | 'interpreter'> {
  if (access === 'execute' || access === 'interpret') return { access, interpreter };
  if (access !== 'source') return { access: 'argument' };
  // A command that has `-c` in it may source the file from another shell.
  const underSh = line?.launcher === 'hook' && !/\s-\w*c\b/.test(line.text);
  return { access, interpreter: underSh ? 'sh' : conditions.interpreter };
}

/** Keeps the set of working folders finite, for a script that changes folder and runs itself. */
function settle({ tree }: LoadContext, folder: string): string {
  if (folder === '.') return folder;
  const entry = tree.find(unmounted(folder) ?? '..');
  return entry.kind === 'folder' ? mounted(entry.real) : UNKNOWN;
}
