import { quote } from '../../../core/text.ts';
import type { Command } from '../../../loader/programs/model.ts';
import { locate } from '../../../source/location.ts';
import { nameOf } from '../../../source/paths.ts';
import { isScriptName } from '../../../source/scripts/interpreters.ts';
import { hook } from '../../examples.ts';
import type { Rule } from '../../rule.ts';

const CONFIG = { 'config.json': { portability: { platforms: ['linux', 'macos', 'windows'] } } };
const POSIX_PROGRAMS =
  /^((ba|z|da)?sh|\[|test|source|export|exec|env|command|true|printf|[ef]?grep|sed|awk|cut|tr|head|tail|xargs|touch|chmod|dirname)$/;
/** On Windows these are .cmd files, which only a shell can start. */
const SHIMS = /^(npm|npx|pnpm|yarn|tsx|tsc|eslint|prettier)$/;

export const posixOnlyHook: Rule = {
  id: 'posix-only-hook',
  severity: 'warning',
  why: "On Windows without Git Bash, PowerShell reads a hook's command, and a hook with `args` must name a real executable. The rule runs when `portability.platforms` has `windows`. It rests on Claude Code's docs, and was not run on Windows.",
  bad: { ...CONFIG, ...hook('grep -c TODO notes.txt') },
  good: { ...CONFIG, ...hook('node --version') },
  *check({ programs, hooks }, { config }) {
    if (!config.portability?.platforms?.includes('windows')) return;
    // A group that also has a PowerShell hook has one for each system.
    const paired = new Set(
      hooks.filter(({ handler }) => handler.get('shell').value === 'powershell').map(({ group }) => group),
    );
    const handlers = new Set(hooks.filter(({ group }) => !paired.has(group)).map(({ handler }) => handler));
    for (const command of programs.commands) {
      const need =
        command.owner && handlers.has(command.owner) && command.form !== 'task' ? findNeed(command) : undefined;
      if (!need) continue;
      yield {
        at: locate(command.file, command.offsetOf(need.offset)),
        message: `${need.what}, so the hook fails on Windows${command.form === 'shell' ? ' without Git Bash' : ''}`,
        help: 'start "node" with a script of the plugin, and do the rest in that script',
      };
    }
  },
};

function findNeed({ form, facts, owner, text }: Command): { what: string; offset: number } | undefined {
  if (!facts) return undefined;
  if (form === 'shell' && owner?.get('shell').value === 'bash') return { what: '"shell" is "bash"', offset: 0 };
  for (const [program] of facts.commands) {
    if (!program) continue;
    const { value, offset } = program;
    const name = nameOf(value);
    if (POSIX_PROGRAMS.test(name)) return { what: `${quote(name)} is a POSIX program`, offset };
    if (form === 'exec' && (SHIMS.test(name) || /\.(cmd|bat)$/.test(name)))
      return { what: `${quote(name)} is no executable`, offset };
    const isScript = isScriptName(name)
      ? !name.endsWith('.ps1')
      : value.includes('/') && !name.includes('.') && form === 'shell';
    if (isScript) return { what: 'the script is started by its shebang', offset };
  }
  if (form !== 'shell') return undefined;
  // The host rewrites only its own placeholders for PowerShell.
  const variable = facts.variables.find((use) => !/^\$\{CLAUDE_\w+\}$/.test(use.text));
  if (variable) return { what: `${quote(variable.text)} is a variable of a POSIX shell`, offset: variable.offset };
  const device = facts.made.find(({ value }) => value.startsWith('/dev/'));
  if (device) return { what: `${quote(device.value)} is a POSIX device`, offset: device.offset };
  const start = facts.commands[0]?.[0]?.offset ?? 0;
  return text.slice(0, start).includes('=') ? { what: 'a variable is set as in a POSIX shell', offset: 0 } : undefined;
}
