import { PLUGIN_DATA, PLUGIN_ROOT, PROJECT_DIR } from '../../../core/host/variables.ts';
import type { Command, CommandLine } from '../../../loader/programs/model.ts';
import type { Data } from '../../../source/data.ts';
import { locate } from '../../../source/location.ts';
import { skillBody } from '../../examples.ts';
import type { Problem, Rule } from '../../rule.ts';
import { hasFallback, missesOf, placeOf } from './misses.ts';

export const unexpandedVariable: Rule = {
  id: 'unexpanded-variable',
  severity: 'critical',
  why: 'In inline commands, servers and exec-form hooks Claude Code replaces only the exact form `${NAME}`. In a shell-form hook the shell expands it, but not inside single quotes. An `http` hook fills in only what `allowedEnvVars` lists. In a URL, a header or `env` it is a WARNING, and so is a `{{placeholder}}` in the command of a hook.',
  bad: skillBody('Files: !`ls "$CLAUDE_SKILL_DIR"`'),
  good: skillBody('Files: !`ls "${CLAUDE_SKILL_DIR}"`'),
  *check(plugin) {
    for (const command of plugin.programs.commands) {
      const { facts, given, file, offsetOf, launcher } = command;
      for (const { name, text, offset, optional } of facts?.variables ?? []) {
        if (
          launcher === 'server' &&
          [PLUGIN_ROOT, PLUGIN_DATA].includes(name) &&
          text.startsWith(`\${${name}:-`) &&
          given.replaced.includes(name)
        ) {
          const message = `${text} always becomes its default here`;
          yield { at: locate(file, offsetOf(offset)), severity: 'warning', message, help: `write exactly \${${name}}` };
        }
        if (!given.replaced.includes(name) || given.exported.includes(name) || text === `\${${name}}`) continue;
        // The default is most likely the working folder, which is right.
        if (optional && name === PROJECT_DIR) continue;
        yield {
          at: locate(file, offsetOf(offset)),
          severity: optional || name === PROJECT_DIR || hasFallback(command) ? 'warning' : undefined,
          message: `${text} is not replaced here, and the shell has no such variable`,
          help: `write exactly \${${name}}`,
        };
      }
    }
    for (const miss of missesOf(plugin, 'unexpanded')) {
      const { variable } = miss.reason;
      yield { ...placeOf(miss), ...explain(variable, miss.command) };
    }
    for (const command of plugin.programs.commands) if (command.launcher === 'hook') yield* findPlaceholders(command);
    for (const server of plugin.mcpServers) yield* findInServer(server);
    for (const { handler } of plugin.hooks) if (handler.get('type').value === 'http') yield* findInHeaders(handler);
  },
};

/** A whole word, or the start of a path. The host's own names are among the misses. */
const PLACEHOLDER = /^\{\{(?!CLAUDE_)[A-Za-z_][\w.]*\}\}(?=[\\/]|$)/;
/** These may be given a placeholder as the text to find, to write or to fill in. */
const HANDLES_TEXT = /^(echo|printf|[ef]?grep|rg|sed|awk|sd|docker|podman|gh|go|kubectl|helm)$/;

function* findPlaceholders({ facts, file, offsetOf }: Command): Generator<Problem> {
  for (const words of facts?.commands.filter(([program]) => !HANDLES_TEXT.test(program?.value ?? '')) ?? []) {
    for (const { value, offset } of words) {
      const [written] = PLACEHOLDER.exec(value) ?? [];
      if (!written) continue;
      // An installer may fill it in, so this is never CRITICAL.
      yield {
        at: locate(file, offsetOf(offset)),
        severity: 'warning',
        message: `${written} stays as text, since Claude Code fills in no such placeholder`,
        help: `start a path from \${${PLUGIN_ROOT}} or \${${PROJECT_DIR}}, and read the event's JSON from standard input`,
      };
    }
  }
}

/** A path in `env` that starts from a variable is among the misses. */
function* findInServer(server: Data): Generator<Problem> {
  for (const data of [...server.get('headers').members(), ...server.get('env').members(), server.get('url')]) {
    const [written, name] = /(?<=^|[\s=])\$([A-Z][A-Z\d_]+)(?=$|&)/.exec(data.string ?? '') ?? [];
    if (written === undefined) continue;
    const message = `${written} stays as text, since no shell reads this value`;
    yield { at: data.atPart(written), severity: 'warning', message, help: `write exactly \${${name}}` };
  }
}

function* findInHeaders(handler: Data): Generator<Problem> {
  const allowed = new Set(
    handler
      .get('allowedEnvVars')
      .items()
      .map(({ string }) => string),
  );
  for (const data of handler.get('headers').members()) {
    const found = [...(data.string ?? '').matchAll(/\$\{?(?!CLAUDE_)([A-Z_][A-Z\d_]*)\}?/g)].find(
      ([, name]) => !allowed.has(name),
    );
    if (!found) continue;
    const message = `${found[0]} is sent empty, since "allowedEnvVars" does not list it`;
    yield { at: data.atPart(found[0]), severity: 'warning', message, help: `add "${found[1]}" to "allowedEnvVars"` };
  }
}

function explain(variable: string, command?: CommandLine): Pick<Problem, 'message' | 'help'> {
  const name = /\w+/.exec(variable)?.[0] ?? 'HOME';
  const exactly = `write exactly \${${name}}`;
  if (!/^[$~]/.test(variable)) return { message: `${variable} is not how a variable is written`, help: exactly };
  if (command?.form !== 'exec') {
    return {
      message: `${variable} stays as text, since it is in single quotes or escaped`,
      help: 'put it in double quotes',
    };
  }
  const replaceable = command.launcher === 'server' || command.given.replaced.includes(name);
  return {
    message: `${variable} stays as text, since no shell reads this command`,
    help: replaceable ? exactly : 'drop "args", so that a shell runs the command',
  };
}
