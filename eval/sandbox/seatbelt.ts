// macOS, through the library that Claude Code's own sandbox uses. Its public entry keeps one policy for the whole
// process, and each of our sandboxes has its own, so we call the function beneath it, of a pinned version.
import { wrapCommandWithSandboxMacOS } from '@anthropic-ai/sandbox-runtime/dist/sandbox/macos-sandbox-utils.js';
import { realPath } from '../source/find-program.ts';
import { isInside } from '../source/paths.ts';
import type { Confinement, Machine } from './confinement.ts';

const quoteForShell = (word: string): string => `'${word.replaceAll("'", String.raw`'\''`)}'`;

/** macOS has one loopback for all, so to close the machine's is to close the sandbox's own too. */
export function seatbelt({ root, homes, secrets, toolchains }: Machine): Confinement {
  const closed = [...homes, realPath(root), '/Users', '/Volumes'];
  const isClosed = (path: string) => closed.some((folder) => isInside(folder, path));
  const shown = toolchains((path) => !isClosed(path));
  return {
    privateFolders: [],
    hides: (path) => isClosed(path) && !shown.some((folder) => isInside(folder, path)),
    wrap(command, { writable, readable, port }) {
      const line = wrapCommandWithSandboxMacOS({
        command: `exec ${command.map(quoteForShell).join(' ')}`,
        binShell: 'sh',
        needsNetworkRestriction: true,
        httpProxyPort: port,
        allowUnixSockets: [...writable],
        allowGitConfig: true,
        readConfig: { denyOnly: [...closed, ...secrets], allowWithinDeny: [...shown, ...readable, ...writable] },
        writeConfig: { allowOnly: [...writable, '/dev/null', '/dev/stdout', '/dev/stderr'], denyWithinAllow: [] },
      });
      return ['/bin/sh', '-c', `exec ${line}`];
    },
  };
}
