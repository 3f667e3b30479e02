// Checked against Claude Code 2.1.358, by test/e2e/probe.test.ts.
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { readVariable, type Environment } from '../core/environment.ts';
import { messageOf } from '../core/errors.ts';
import { startDeadline } from '../core/halt.ts';
import { MANIFEST_FILE } from '../core/host/files.ts';
import { isRecord, listIn, parseObject } from '../core/objects.ts';
import type { HostLoad, Skip } from '../lint/rules/probe/evidence.ts';
import { componentFields } from '../loader/declared-paths.ts';
import type { Plugin } from '../loader/model.ts';
import { PRINT_FLAGS, readSession, runClaudeCode } from '../process/claude-code.ts';
import { writeFile } from '../runtime/session.ts';
import { withDeadEnd } from './dead-end.ts';
import { showOutput, type Testbed } from './testbed.ts';

const MOST_SECONDS = 60;

/** The host loads the plugin and runs none of it: no hook, of any type, and no server. */
const INERT = ['--strict-mcp-config', '--settings', '{"disableAllHooks":true}'];

const QUIET = {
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
  const manifest = !plugin.manifest && testbed.files.includes(MANIFEST_FILE) ? undefined : manifestFor(plugin);
  if (manifest) {
    const path = join(session.installed.root, MANIFEST_FILE);
    rmSync(path, { force: true });
    writeFile(path, JSON.stringify(manifest));
  }
  const deadline = startDeadline(MOST_SECONDS, signal);
  const skip = (reason: string): Skip => ({ kind: 'host', reason: showOutput(reason, testbed) });
  try {
    const { stdout, stderr, failure } = await withDeadEnd(({ url, env }) =>
      runClaudeCode([...PRINT_FLAGS, ...INERT, '--plugin-dir', session.installed.root], {
        cwd: session.project,
        env: {
          ...session.env,
          ...env,
          ...QUIET,
          ANTHROPIC_BASE_URL: url,
          SKILLGATE_CLAUDE_BIN: readVariable(user, 'SKILLGATE_CLAUDE_BIN'),
        },
        input: 'Hello',
        signal: deadline.signal,
        isEnough: (line) => parseObject(line).subtype === 'init',
      }),
    );
    const init = readSession(stdout).events.find(({ subtype }) => subtype === 'init');
    return init ? readInit(init, testbed) : skip(`Claude Code ${failure ?? 'ended'} with no session. ${stderr}`);
  } catch (error) {
    signal.throwIfAborted();
    return skip(deadline.passed() ? `Claude Code had not started after ${MOST_SECONDS} s` : messageOf(error));
  } finally {
    deadline.clear();
  }
}

export const isRemoteBundle = (value: unknown): boolean => typeof value === 'string' && /^https?:/i.test(value);

/**
 * What plugin.json must hold for the plugin to load alone, by its path. It gains what the marketplace's entry declares.
 * It loses other plugins that it depends on, and bundles, which the host downloads even when it starts no server.
 * Undefined when the file can stay as it is.
 */
function manifestFor({ name, manifest, entry }: Plugin): object | undefined {
  const own = manifest?.value;
  const declared = entry && !manifest ? componentFields(entry).map(({ key, value }) => [key, value]) : [];
  if (manifest && !isRecord(own)) return undefined;
  const { dependencies, mcpServers, ...rest } = isRecord(own) ? own : { name, ...Object.fromEntries(declared) };
  const hasBundle = [mcpServers].flat().some(isRemoteBundle);
  if (manifest && !hasBundle && dependencies === undefined) return undefined;
  return hasBundle ? rest : { ...rest, mcpServers };
}

function readInit(init: Record<string, unknown>, testbed: Testbed): HostLoad {
  const { root } = testbed.session.installed;
  const loaded = listIn(init.plugins).find((each) => isRecord(each) && each.path === root);
  const prefix = `${isRecord(loaded) ? loaded.name : testbed.plugin.name}:`;
  const namesIn = (key: string) =>
    listIn(init[key]).flatMap((name) => (String(name).startsWith(prefix) ? String(name).slice(prefix.length) : []));
  return {
    version: showOutput(String(init.claude_code_version), testbed),
    isLoaded: loaded !== undefined,
    errors: listIn(init.plugin_errors).map((each) => showOutput(String(isRecord(each) ? each.message : each), testbed)),
    commands: namesIn('slash_commands'),
    agents: namesIn('agents'),
  };
}
