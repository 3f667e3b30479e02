import { userInfo } from 'node:os';
import { delimiter, isAbsolute, resolve } from 'node:path';
import { execPath, platform } from 'node:process';
import { homeOf, readVariable, type Environment } from '../core/environment.ts';
import { claudeProgram } from '../process/claude-code.ts';
import { requireRoomToRun } from '../process/temporary-folder.ts';
import { realPath } from '../source/find-program.ts';
import { bubblewrap } from './bubblewrap.ts';
import { noSandbox, type Confinement, type Machine } from './confinement.ts';
import { keptOf, versionManagersOf } from './environment.ts';
import { findToolchains } from './toolchains.ts';

/** What every sandbox of one run allows. It comes from the user's environment and flags, and from no file. */
export interface Policy {
  /** Absent under `--no-sandbox`. */
  readonly confinement?: Confinement;
  /** What code gets of the user's environment. */
  readonly kept: Environment;
}

export interface PolicyOptions {
  readonly env: Environment;
  /** False runs the plugin's code unconfined. */
  readonly sandbox?: boolean;
}

/** `root` is the folder that is being checked. Throws `UsageError` where this machine has no sandbox, or no room for one. */
export async function choosePolicy(root: string, { env, sandbox = true }: PolicyOptions): Promise<Policy> {
  await requireRoomToRun();
  const kept = keptOf(env);
  if (!sandbox) return { kept };
  const machine = describeMachine(root, env);
  if (platform === 'linux') return { kept, confinement: bubblewrap(machine) };
  if (platform === 'darwin') return { kept, confinement: (await import('./seatbelt.ts')).seatbelt(machine) };
  throw noSandbox('this system has no sandbox', 'use WSL, which "wsl --install" sets up');
}

export function describeMachine(root: string, user: Environment): Machine {
  const homes = [...new Set([homeOf(user) ?? [], accountHome() ?? []].flat().filter(isAbsolute).map(realPath))];
  const absolute = (paths: readonly (string | undefined)[]) =>
    paths.flatMap((path) => (path && isAbsolute(path) ? resolve(path) : []));
  const needs = {
    path: absolute(user.PATH?.split(delimiter) ?? []),
    programs: absolute([execPath, claudeProgram(user)]),
    folders: absolute([...Object.values(versionManagersOf(user)), readVariable(user, 'JAVA_HOME')]),
  };
  return { user, root, homes, toolchains: (isShown) => findToolchains({ ...needs, homes, root, isShown }) };
}

/** HOME may name another folder than the account's own. In a container, the user may have no account. */
function accountHome(): string | undefined {
  try {
    return userInfo().homedir;
  } catch {
    return undefined;
  }
}
