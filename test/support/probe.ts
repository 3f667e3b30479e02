import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { hook } from '../../eval/lint/examples.ts';
import { probeRules } from '../../eval/lint/rules/probe/index.ts';
import { chooseParts } from '../../eval/loader/choose-parts.ts';
import { runTiers } from '../../eval/run.ts';
import { cleanEnv } from './cli.ts';
import { folder } from './folder.ts';
import { git } from './git.ts';
import { linesOf, pluginFolder } from './lint.ts';

export { hook };
export { guardTesting, hookRunning, serverRunning } from '../../eval/lint/rules/probe/examples.ts';

/**
 * Lists the skills that are in the installed folder, and misses a folder that the manifest names, as the host does.
 * Asked about a command, it denies one with `$(…)`. A hooks module fails if it names JSON.
 */
const HOST = `#!/bin/sh
for root; do :; done
if [ -n "$CLAUDE_CODE_SHELL_PREFIX" ]; then
  for root; do [ -d "$root" ] && cd "$root"; done
  grep -qF '$(' skills/ship/SKILL.md && denied='{"tool_use_id":"toolu_0"}'
  echo '{"message":{"content":[{"tool_use_id":"toolu_0","content":"It needs approval."}]}}'
  echo "{\\"type\\":\\"result\\",\\"permission_denials\\":[$denied]}"
  exit
fi
cd "$root"
case "$*" in *--debug-to-stderr*)
  grep -q JSON hooks/*.js && said='failed to load: JSON Parse error' || said='loaded (worker); events: session.start'
  echo "12:00 [DEBUG] hooks module demo@inline $said" >&2;;
esac
names=; errors=
for skill in skills/*/SKILL.md; do [ -f "$skill" ] && names="$names,\\"demo:$(basename "$(dirname "$skill")")\\""; done
grep -q '"skills"' .claude-plugin/plugin.json && [ ! -d skills ] && errors="{\\"message\\":\\"Path not found: $root/skills\\"}"
echo "{\\"subtype\\":\\"init\\",\\"claude_code_version\\":\\"9.9.9\\",\\"plugins\\":[{\\"name\\":\\"demo\\",\\"path\\":\\"$root\\"}],\\"slash_commands\\":[\\"help\\"$names],\\"plugin_errors\\":[$errors]}"
`;

/** Variables that put a script in the place of Claude Code. test/e2e/probe.test.ts uses the real one. */
export const standInHost = (script = HOST) => ({ SKILLGATE_CLAUDE_BIN: join(folder({ claude: script }), 'claude') });

/** The probe's part of the report, with no finding of Tier 1 to stand for one. A .gitignore makes it a repository. */
export async function probeFolder(root, { env = standInHost(), skill, ...options } = {}) {
  if (existsSync(join(root, '.gitignore'))) git(root, 'init', '-q');
  const rules = probeRules.map(({ id }) => id);
  const tier1 = { env: cleanEnv(env), skill, rules };
  return (
    await runTiers(chooseParts({ cwd: root, root, paths: [] }, tier1.env), {
      tier1,
      probe: { sandbox: false, ...options },
    })
  ).probe;
}

export const probePlugin = (files, options) => probeFolder(pluginFolder(files), options);

/** Every finding, then everything that was not run. */
export async function probed(files, options) {
  const report = await probePlugin(files, options);
  return [...linesOf(report), ...report.skipped.map(({ kind, reason }) => `skipped ${kind}: ${reason}`)];
}

export const configured = (settings) => ({ 'config.json': { plugin_probe: settings } });

export const pythonHook = (code) => ({
  ...hook('python3 "${CLAUDE_PLUGIN_ROOT}/hooks/run.py"', 'Stop'),
  'hooks/run.py': code,
});

/** Options for a machine that has this program too. */
export const withProgram = (name, script) => ({
  env: { ...standInHost(), PATH: folder({ [name]: script }) + delimiter + process.env.PATH },
});
