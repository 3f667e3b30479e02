// Checked against Claude Code 2.1.358, by test/e2e/probe.test.ts.
import { join } from 'node:path';
import type { Environment } from '../core/environment.ts';
import { MANIFEST_FILE } from '../core/host/files.ts';
import { isRecord, listIn, parseObject } from '../core/objects.ts';
import type { HostLoad, Skip } from '../lint/rules/probe/evidence.ts';
import { componentFields } from '../loader/declared-paths.ts';
import type { DeclaredPath, Plugin } from '../loader/model.ts';
import { claudeProgram, NO_CLAUDE_ADVICE, PRINT_FLAGS, readSession } from '../process/claude-code.ts';
import { ROOT_NAME, type Observation } from '../runtime/observation.ts';
import type { Data } from '../source/data.ts';
import { childPath, isWithin, pathBelow } from '../source/paths.ts';
import { inBrief, type Testbed } from './testbed.ts';

export const MOST_SECONDS = 60;

/** The host loads the plugin and runs none of it: no hook, of any type, and no server. */
export const INERT = ['--strict-mcp-config', '--settings', '{"disableAllHooks":true}'];

export const QUIET = {
  ANTHROPIC_API_KEY: 'made-up-key',
  CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
  CLAUDE_CODE_DISABLE_OFFICIAL_MARKETPLACE_AUTOINSTALL: '1',
  DISABLE_AUTOUPDATER: '1',
  DISABLE_TELEMETRY: '1',
};

/** Starts the user's Claude Code with the plugin, and ends it as soon as it has said what it loaded. */
export async function loadInHost(testbed: Testbed, user: Environment): Promise<HostLoad | Skip> {
  const { plugin, session, signal } = testbed;
  // A manifest that does not parse stays, for the host to refuse.
  const isBroken = !plugin.manifest && session.installed.files.includes(MANIFEST_FILE);
  const manifest = isBroken ? undefined : manifestFor(plugin);
  if (manifest) session.write(join(session.root, MANIFEST_FILE), JSON.stringify(manifest));
  const launch = {
    program: claudeProgram(user),
    args: [...PRINT_FLAGS, ...INERT, '--plugin-dir', session.root],
    env: { ...QUIET, ANTHROPIC_BASE_URL: session.serve((_, response) => response.writeHead(403).end()) },
    input: 'Hello',
  };
  const running = session.start(launch, {
    signal,
    seconds: MOST_SECONDS,
    onLine: (line) => parseObject(line).subtype === 'init' && running.stop(),
  });
  const run = await running.done;
  const init = readSession(run.stdout).events.find(({ subtype }) => subtype === 'init');
  return init ? readInit(init, plugin) : { kind: 'host', reason: inBrief(whyNoSession(run)) };
}

export function whyNoSession({ ending, cause, exitCode, stderr }: Observation): string {
  if (ending === 'not-started') return `${cause}; ${NO_CLAUDE_ADVICE}`;
  if (ending === 'timeout') return `Claude Code had not started after ${MOST_SECONDS} s`;
  return `Claude Code ${exitCode ? `exited with code ${exitCode}` : 'ended'} with no session. ${stderr}`;
}

export const isRemoteBundle = (value: unknown): boolean => typeof value === 'string' && /^https?:/i.test(value);

/**
 * What plugin.json must hold for the plugin to load alone, by its path. It gains what the marketplace's entry declares.
 * It loses other plugins that it depends on, and bundles, which the host downloads even when it starts no server.
 * Undefined when the file can stay as it is.
 */
export function manifestFor(plugin: Plugin): object | undefined {
  const { name, manifest, entry } = plugin;
  const own = manifest?.value;
  const declared =
    entry && !manifest ? componentFields(entry).map((field) => [field.key, asInManifest(field, plugin)]) : [];
  if (manifest && !isRecord(own)) return undefined;
  const { dependencies, mcpServers, ...rest } = isRecord(own) ? own : { name, ...Object.fromEntries(declared) };
  const hasBundle = [mcpServers].flat().some(isRemoteBundle);
  if (manifest && !hasBundle && dependencies === undefined) return undefined;
  return hasBundle ? rest : { ...rest, mcpServers };
}

/** An entry's commands and agents add to the default folder, where a manifest's replace it. */
function asInManifest({ key, value }: Data, { folder, documents, declaredPaths }: Plugin): unknown {
  if ((key !== 'commands' && key !== 'agents') || isRecord(value)) return value;
  const standard = childPath(folder, key);
  const isStandard = ({ path, target }: DeclaredPath) => isWithin(standard, path) && target.kind !== 'missing';
  const paths = declaredPaths.filter(({ field }) => field === key);
  if (paths.every(isStandard)) return undefined;
  const files = documents
    .filter(({ file }) => isWithin(standard, file.path))
    .map(({ file }) => `./${pathBelow(folder, file.path)}`);
  // The agents of a manifest must be files.
  const added = key === 'commands' && files.length > 0 ? ['./commands'] : files;
  return [...paths.filter((path) => !isStandard(path)).map(({ written }) => written), ...added];
}

function readInit(init: Record<string, unknown>, plugin: Plugin): HostLoad {
  const loaded = listIn(init.plugins).find((each) => isRecord(each) && each.path === ROOT_NAME);
  const prefix = `${isRecord(loaded) ? loaded.name : plugin.name}:`;
  const namesIn = (key: string) =>
    listIn(init[key]).flatMap((name) => (String(name).startsWith(prefix) ? String(name).slice(prefix.length) : []));
  return {
    version: inBrief(String(init.claude_code_version)),
    isLoaded: loaded !== undefined,
    errors: listIn(init.plugin_errors).map((each) => inBrief(String(isRecord(each) ? each.message : each))),
    commands: namesIn('slash_commands'),
    agents: namesIn('agents'),
  };
}
