import { stripVTControlCharacters } from 'node:util';
import { truncate } from '../core/text.ts';
import { redactorOf } from '../lint/credentials.ts';
import type { Plugin } from '../loader/model.ts';
import type { Session } from '../runtime/session.ts';

/** Where, and within what limits, the parts of one plugin are run. */
export interface Testbed {
  readonly plugin: Plugin;
  readonly session: Session;
  /** The files of the installed plugin, from its folder. */
  readonly files: readonly string[];
  readonly signal: AbortSignal;
  /** How long to wait for one hook or server. */
  readonly seconds: number;
  /** Holds work back while the processors are busy, so that its time is its own. */
  readonly inTurn: <T>(work: () => Promise<T>) => Promise<T>;
}

/** A plugin's output, fit for a message: short, the same from run to run, and without credentials. */
export function showOutput(output: string, { session, plugin }: Testbed): string {
  const { installed, data, project, home } = session;
  const names = [
    [installed.root, '${CLAUDE_PLUGIN_ROOT}'],
    [data, '${CLAUDE_PLUGIN_DATA}'],
    [project, '${CLAUDE_PROJECT_DIR}'],
    [home, '~'],
    [installed.folder.slice(0, installed.folder.lastIndexOf(' ') + 1).trimEnd(), '…/my'],
  ].filter(([path]) => path) as [string, string][];
  const text = names.reduce(
    (shown, [path, name]) => shown.split(path).join(name).split(encodeURI(path)).join(name),
    stripVTControlCharacters(output.slice(0, 4000)),
  );
  // A server may print a value of its entry without the name that gives it away.
  const declared = plugin.mcpServers.map(({ value }) => JSON.stringify(value));
  const redact = redactorOf([text, ...declared, JSON.stringify([session.env, session.userConfig])].join('\n'));
  return truncate(redact(text).replace(/\s+/g, ' ').trim(), 300);
}
