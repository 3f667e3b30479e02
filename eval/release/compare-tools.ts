// What `--probe` adds to a comparison: each server runs as it was released and as it is now, and lists its tools.
import { SERVER_SECONDS } from '../core/host/limits.ts';
import { truncate } from '../core/text.ts';
import type { Caution } from '../lint/rules/release/evidence.ts';
import type { Project } from '../loader/model.ts';
import { Installation } from '../runtime/install.ts';
import { connectServer } from '../runtime/mcp/connect.ts';
import { breaksBetween, outlineTools, type ToolOutlines } from '../runtime/mcp/tool-breaks.ts';
import { whatWasWithheld } from '../runtime/observation.ts';
import type { Policy } from '../sandbox/policy.ts';
import type { Data } from '../source/data.ts';
import type { PluginState } from './plugin-state.ts';

export interface ToolComparison {
  readonly cautions: readonly Caution[];
  /** The servers that were not compared. `isOpen` when the release may have worked, so that a break may go unseen. */
  readonly unknown: readonly { readonly at: Data; readonly reason: string; readonly isOpen: boolean }[];
}

/** `withheld` says what the server went without. */
type Listing = { readonly withheld?: string } & (
  { readonly tools: ToolOutlines; show(text: string): string } | { readonly problem: string }
);

export async function compareTools(
  before: PluginState,
  now: PluginState,
  project: Project,
  choosePolicy: () => Promise<Policy>,
): Promise<ToolComparison> {
  const pairs = now.plugin.mcpServers.flatMap((server) => {
    const old = before.plugin.mcpServers.find(({ key }) => key === server.key);
    return old && server.get('command').exists ? { old, server } : [];
  });
  const result = { cautions: [] as Caution[], unknown: [] as ToolComparison['unknown'][number][] };
  if (pairs.length === 0) return result;
  const policy = await choosePolicy();
  const present = await Installation.open({ ...project, files: now.source, plugin: now.plugin }, policy);
  let released: Installation | undefined;
  try {
    const source = { ...project, files: before.source, plugin: before.plugin, isGitIgnored: () => false };
    released = await Installation.open({ ...source, packagesFrom: present }, policy);
    for (const { old, server } of pairs) {
      const [was, is] = [
        await listTools(old, released, project, policy),
        await listTools(server, present, project, policy),
      ];
      // The probe itself judges a server that does not start now.
      if ('problem' in is) result.unknown.push({ at: server, reason: is.problem, isOpen: false });
      else if ('problem' in was)
        result.unknown.push({
          at: server,
          reason: `at the last release, ${was.withheld ?? was.problem}`,
          isOpen: Boolean(was.withheld),
        });
      else {
        const doubt = is.withheld && !was.withheld ? `it may list less because ${is.withheld}` : undefined;
        for (const text of breaksBetween(was.tools, is.tools).map((each) => is.show(was.show(each))))
          result.cautions.push({
            cause: 'tool',
            kind: 'server',
            name: server.key,
            at: server.keyAt,
            text: `breaks calls: ${text}`,
            doubt,
          });
      }
    }
    return result;
  } finally {
    await Promise.all([present.close(), released?.close()]);
  }
}

function listTools(entry: Data, installed: Installation, { config }: Project, policy: Policy): Promise<Listing> {
  const { env, user_config: userConfig, wait_seconds: seconds = SERVER_SECONDS } = config.plugin_probe ?? {};
  const { signal = new AbortController().signal } = policy;
  return installed.withSession({ env, userConfig }, async (session) => {
    const server = await connectServer(entry, session, { signal, seconds });
    if ('refusal' in server) return { problem: server.refusal, withheld: server.refusal };
    const offer = await server.listTools();
    const { run } = await server.close();
    const withheld = whatWasWithheld(run)?.reason;
    if (!('error' in offer)) return { tools: outlineTools(offer.tools), show: session.show, withheld };
    const lack = installed.lacksPackages
      ? (installed.installProblem ?? 'its packages are not here; add --online')
      : run.cause;
    return {
      problem: `it gives no list of tools: ${truncate(session.show(offer.error), 200)}`,
      withheld: withheld ?? lack,
    };
  });
}
