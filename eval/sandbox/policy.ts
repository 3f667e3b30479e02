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
import type { Mirror } from './online/mirror.ts';
import { findSettingsFiles } from './online/settings-files.ts';
import { findToolchains } from './toolchains.ts';

/** What every sandbox of one run allows. It comes from the user's environment and flags, and from no file. */
export interface Policy {
  /** Absent under `--no-sandbox`. */
  readonly confinement?: Confinement;
  /** What code gets of the user's environment. */
  readonly kept: Environment;
  /** Present under `--online`. */
  readonly mirror?: Mirror;
  /** Stops an install of packages. */
  readonly signal?: AbortSignal;
}

export interface PolicyOptions {
  readonly env: Environment;
  /** False runs the plugin's code unconfined. */
  readonly sandbox?: boolean;
  /** Lets it fetch packages from the user's registries. */
  readonly online?: boolean;
  readonly signal?: AbortSignal;
}

/** `root` is the folder that is being checked. Throws `UsageError` where this machine has no sandbox, or no room for one. */
export async function choosePolicy(root: string, options: PolicyOptions): Promise<Policy> {
  const { env, sandbox = true, online, signal } = options;
  await requireRoomToRun();
  const mirror = online ? new (await import('./online/mirror.ts')).Mirror(env, root) : undefined;
  const policy = { kept: keptOf(env), mirror, signal };
  if (!sandbox) return policy;
  const machine = describeMachine(root, env);
  if (platform === 'linux') return { ...policy, confinement: bubblewrap(machine) };
  if (platform === 'darwin') return { ...policy, confinement: (await import('./seatbelt.ts')).seatbelt(machine) };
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
  const secrets = findSettingsFiles(user, needs.path, needs.folders);
  return { user, root, homes, secrets, toolchains: (isShown) => findToolchains({ ...needs, homes, root, isShown }) };
}

/** HOME may name another folder than the account's own. In a container, the user may have no account. */
function accountHome(): string | undefined {
  try {
    return userInfo().homedir;
  } catch {
    return undefined;
  }
}
