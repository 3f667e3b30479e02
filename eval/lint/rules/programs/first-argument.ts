// A hook that takes $1 for its input. The host passes no arguments.
import { HOOK_EVENTS } from '../../../core/host/events.ts';
import { lookUp } from '../../../core/objects.ts';
import type { Plugin } from '../../../loader/model.ts';
import type { Script, Start } from '../../../loader/programs/model.ts';
import { locate } from '../../../source/location.ts';
import type { ShellFacts, VariableUse } from '../../../source/scripts/shell/facts.ts';
import type { Problem } from '../../rule.ts';
import { ignoresInput } from './script-variables.ts';

/** With no default, and with no code that could give it a value. */
function firstArgumentsIn(facts: ShellFacts | undefined): VariableUse[] {
  if (
    !facts ||
    facts.commands.some(([name, ...rest]) => name?.value === 'set' && rest.some(({ value }) => value === '--'))
  )
    return [];
  return facts.variables.filter(({ text, nested }) => !nested && /^\$(1|\{1(:?-(""|'')?)?\})$/.test(text));
}

/** The places where a hook's command, or a shell script that it starts with no arguments, reads $1 and no input. */
export function* readsOfFirstArgument(plugin: Plugin): Generator<Problem['at']> {
  const { hooks, programs } = plugin;
  // For other events, an argument is as likely to be an option for those who run the script by hand.
  const handlers = new Set(hooks.filter(({ event }) => isAboutRequest(event)).map(({ handler }) => handler));
  const commands = programs.commands.filter(({ owner, form }) => owner && handlers.has(owner) && form !== 'task');
  for (const { facts, form, file, offsetOf } of commands) {
    const [use] = form === 'shell' && facts?.functions.length === 0 ? firstArgumentsIn(facts) : [];
    if (use) yield locate(file, offsetOf(use.offset));
  }
  const isBare = ({ namedAt }: Start) =>
    commands.some(
      ({ facts, file, offsetOf }) =>
        file === namedAt?.file &&
        facts?.commands.some((words) => words.slice(-1).some(({ offset }) => offsetOf(offset) === namedAt.offset)),
    );
  for (const script of programs.scripts) {
    const use = inputTakenBy(script);
    if (use && script.file && script.starts.every(isBare) && ignoresInput(script, plugin))
      yield locate(script.file, use.offset);
  }
}

function isAboutRequest(event: string): boolean {
  const input = lookUp(HOOK_EVENTS, event)?.input;
  return Boolean(input?.tool_input ?? input?.prompt);
}

/** An assignment at the start of a line, where the body of a function would be indented. */
function inputTakenBy({ file, shell }: Script): VariableUse | undefined {
  const text = file?.text ?? '';
  return firstArgumentsIn(shell).find(({ offset }) =>
    /(^|\n)\w+="?$/.test(text.slice(Math.max(0, offset - 80), offset)),
  );
}
