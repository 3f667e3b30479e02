import type { GuardedUse, ShellFacts } from '../../source/scripts/shell/facts.ts';
import { pathFrom, UNKNOWN } from '../../source/scripts/shell/values.ts';
import type { SourceFile } from '../../source/source-file.ts';
import type { CommandLine, MissReason, Start } from './model.ts';
import { mounted, unmounted } from './mount.ts';
import { isMachinePath } from './resolve-path.ts';
import type { Lead, Route, Survey } from './route.ts';
import { accessOf, resolveUse, writtenOf } from './shell-uses.ts';

/** Records the files that shell code will not find, and gives the scripts that it starts. `line` is set for a command. */
export function followShell(
  survey: Survey,
  facts: ShellFacts,
  file: SourceFile,
  route: Route,
  line?: CommandLine,
): Lead[] {
  const uses: GuardedUse[] = [...facts.uses, ...facts.made.filter(({ path }) => isMachinePath(path))];
  return uses.flatMap((use): Lead[] => {
    const target = resolveUse(survey, use, file.path, route.folder, line);
    if (!target) return [];
    const access = accessOf(use);
    const offset = line?.offsetOf(use.offset) ?? use.offset;
    if (target.kind !== 'found') {
      // `|| true` hides that a command's script is missing, but does not bring it back.
      const guard = line && access === 'run' && use.guard === 'fallback' ? undefined : use.guard;
      if (!matters(target, { ...use, guard }, route, line)) return [];
      const certain = route.role !== 'extra' && !route.optional && !guard && access !== 'argument';
      survey.book.miss({ reason: target, access, file, offset, written: writtenOf(use), command: line, certain });
      return [];
    }
    const isScript = (access === 'run' || access === 'import') && !survey.tree.isFolder(target.path);
    if (!isScript || target.path.includes('node_modules/')) return [];
    const start = { ...startOf(use, route, line), command: route.command, site: { file, offset }, guard: use.guard };
    // A wrapper may pick an interpreter, or install packages, before it starts a script.
    const managed = route.managed || use.managed || start.access === 'argument';
    return [
      {
        path: target.path,
        start,
        route: { ...route, folder: settle(survey, pathFrom(route.folder, use.folder)), managed },
      },
    ];
  });
}

function matters({ kind }: MissReason, use: GuardedUse, { role }: Route, line?: CommandLine): boolean {
  if (kind === 'machine') return role === 'run' && (line !== undefined || use.guard !== 'tested');
  if (kind === 'unexpanded') return line !== undefined;
  return (
    use.guard === undefined &&
    (line !== undefined || (accessOf(use) !== 'argument' && (role === 'run' || kind !== 'relative')))
  );
}

function startOf(
  { access, interpreter }: GuardedUse,
  route: Route,
  line?: CommandLine,
): Pick<Start, 'access' | 'interpreter'> {
  if (access === 'execute' || access === 'interpret') return { access, interpreter };
  if (access !== 'source') return { access: 'argument' };
  // A command that has `-c` in it may source the file from another shell.
  const underSh = line?.launcher === 'hook' && line.form === 'shell' && !/\s-\w*c\b/.test(line.text);
  return { access, interpreter: underSh ? 'sh' : route.interpreter };
}

/** Keeps the set of working folders finite, for a script that changes folder and runs itself. */
function settle({ tree }: Survey, folder: string): string {
  if (folder === '.') return folder;
  const entry = tree.find(unmounted(folder) ?? '..');
  return entry.kind === 'folder' ? mounted(entry.real) : UNKNOWN;
}
