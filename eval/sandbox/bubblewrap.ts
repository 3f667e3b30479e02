import { spawnSync } from 'node:child_process';
import { existsSync, lstatSync, readlinkSync } from 'node:fs';
import { dirname } from 'node:path';
import { messageOf } from '../core/errors.ts';
import { readOrEmpty } from '../process/process-tree.ts';
import { findPrograms, realPath } from '../source/find-program.ts';
import { noSandbox, type Confinement, type Machine } from './confinement.ts';

/** Only these are shown, and read-only. A read-only root would still show other people's files, and every socket. */
const SYSTEM = '/usr /bin /sbin /lib /lib32 /lib64 /libx32 /etc /opt /sys /nix/store /gnu/store /snap'.split(' ');
const PRIVATE = ['/tmp', '/var/tmp', '/dev/shm'];
const APART = ['--unshare-all', '--die-with-parent', '--new-session', '--cap-drop', 'ALL'];

const INSTALLERS = {
  'apt-get': 'apt-get install bubblewrap',
  dnf: 'dnf install bubblewrap',
  pacman: 'pacman -S bubblewrap',
  zypper: 'zypper install bubblewrap',
  apk: 'apk add bubblewrap',
};

const isIn = (folders: readonly string[], path: string) => folders.some((each) => `${path}/`.startsWith(`${each}/`));

/** Linux. Throws `UsageError` when bubblewrap is missing, or the system does not let it work. */
export function bubblewrap({ user, root, homes, secrets, toolchains }: Machine): Confinement {
  const [bwrap] = findPrograms('bwrap', user, root);
  if (!bwrap) throw noSandbox('there is no sandbox', `install one with "sudo ${installCommand()}"`);
  // A home or a checkout may lie in a system folder, as /opt/me and /usr/src/app do.
  const own = [...new Set([...homes, realPath(root)])].filter((path) => isIn(SYSTEM, path) && !SYSTEM.includes(path));
  const covered = own.filter((path) => existsSync(path) && !isIn(own, dirname(path)));
  const isOfSystem = (path: string) => isIn(SYSTEM, path) && !isIn(covered, path);
  const shown = toolchains(isOfSystem);
  const isShown = (path: string) => isOfSystem(path) || isIn(shown, path);
  const base = [
    ...APART,
    ...SYSTEM.filter((folder) => existsSync(folder)).flatMap((folder) =>
      lstatSync(folder).isSymbolicLink() ? ['--symlink', readlinkSync(folder), folder] : ['--ro-bind', folder, folder],
    ),
    ...'--proc /proc --dev /dev'.split(' '),
    ...[...PRIVATE, ...covered].flatMap((folder) => ['--tmpfs', folder]),
    ...shown.flatMap((path) => ['--ro-bind-try', path, path]),
    ...secrets.filter(isShown).flatMap((file) => ['--dev-bind', '/dev/null', file]),
  ];
  const confinement: Confinement = {
    privateFolders: PRIVATE,
    hides: (path) => !isShown(path) && !isIn(['/proc'], path),
    wrap: (command, { writable, readable }) => [
      bwrap,
      ...base,
      // A read-only mount does not stop a connection.
      ...listSockets()
        .filter(isShown)
        .flatMap((socket) => ['--ro-bind', '/dev/null', socket]),
      ...readable.flatMap((folder) => ['--ro-bind', folder, folder]),
      ...writable.flatMap((folder) => ['--bind', folder, folder]),
      ...['/', ...covered].flatMap((folder) => ['--remount-ro', folder]),
      '--chdir',
      '/',
      ...command,
    ],
  };
  const [, ...trial] = confinement.wrap(['/bin/sh', '-c', ''], { writable: [], readable: [] });
  const { status, stderr, error } = spawnSync(bwrap, trial, { env: {}, encoding: 'utf8' });
  if (status !== 0) throw noSandbox(`the sandbox cannot start (${error ? messageOf(error) : stderr.trim()})`, cure());
  return confinement;
}

/** The files of the Unix sockets that are open on this machine. */
function listSockets(): string[] {
  const paths = readOrEmpty('/proc/net/unix', 'utf8').match(/(?<= )\/.*$/gm) ?? [];
  return [...new Set(paths)].map(realPath).filter((path) => existsSync(path) && lstatSync(path).isSocket());
}

function installCommand(): string {
  const isHere = (name: string) => ['/usr/bin', '/sbin'].some((folder) => existsSync(`${folder}/${name}`));
  return Object.entries(INSTALLERS).find(([name]) => isHere(name))?.[1] ?? INSTALLERS['apt-get'];
}

const cure = (): string =>
  readOrEmpty('/proc/sys/kernel/apparmor_restrict_unprivileged_userns').trim() === '1'
    ? 'allow it with "sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0"'
    : 'allow user namespaces, as "docker run --privileged" does for a container';
