import { groupBy } from '../../core/lists.ts';
import { byCodePoint } from '../../core/text.ts';
import type { Behaviour, Place } from '../../source/scripts/behaviour/behaviour.ts';
import { literal } from '../../source/scripts/behaviour/code.ts';
import { behaviourOf } from '../../source/scripts/behaviour/evaluate-code.ts';
import { shiftBehaviour } from '../../source/scripts/behaviour/shift-behaviour.ts';
import type { Translation } from '../../source/scripts/behaviour/translate.ts';
import type { Unit } from '../../source/scripts/behaviour/values.ts';
import { describeInterpreter } from '../../source/scripts/interpreters.ts';
import type { Command, Programs, Script } from './model.ts';
import type { Parsers } from './parsers.ts';

/** Gives each hook's command its behaviour, by following it into the scripts that it starts and they import. */
export async function traceHooks(programs: Programs, parsers: Parsers): Promise<Programs> {
  const units = new Map<Script, Unit>();
  const keyOf = ({ file, offset }: Place) => `${offset} ${file.path}`;
  const links = programs.scripts.flatMap((script) =>
    script.starts.flatMap(({ namedAt, command }) =>
      namedAt && command?.launcher === 'hook'
        ? { key: keyOf(namedAt), from: namedAt.file.path, owner: command.owner, script }
        : [],
    ),
  );
  const linksByPlace = groupBy(links, ({ key }) => key);

  const linksByOwner = groupBy(links, ({ owner }) => owner);
  const linksByFile = groupBy(links, ({ from }) => from);

  /** All that the tracer can come to from a command. While this stays the same, so does the command's behaviour. */
  function reachOf({ owner }: Command): unknown[] {
    const reached = new Set(linksByOwner.get(owner));
    const scripts = new Set<Script>();
    for (const { script } of reached) {
      if (!scripts.has(script)) for (const link of linksByFile.get(script.path) ?? []) reached.add(link);
      scripts.add(script);
    }
    return [
      ...[...new Set([...reached].map(({ key, script }) => `${key} ${script.path}`))].sort(),
      ...[...scripts].sort((a, b) => byCodePoint(a.path, b.path)).flatMap((each) => [each.file, units.get(each)?.code]),
    ];
  }

  async function unitOf(translation: Translation, placeIn: (offset: number) => Place): Promise<Unit> {
    const { code, inline = [], offsetOf = (offset) => offset } = translation;
    const placeOf = (offset: number) => placeIn(offsetOf(offset));
    const inlineUnits = new Map<number, Unit[]>();
    for (const { language, text, offset, start } of inline) {
      const inner = await parsers.translate(language, text);
      if (inner) inlineUnits.set(offset, [await unitOf(inner, (within) => placeOf(start + within))]);
    }
    const linksAt = (offset: number) => {
      const scripts = new Set(linksByPlace.get(keyOf(placeOf(offset)))?.map(({ script }) => script));
      return scripts.size > 0
        ? [...scripts].flatMap((script) => units.get(script) ?? [])
        : (inlineUnits.get(offset) ?? []);
    };
    return { code, placeOf, linksAt };
  }

  async function trace(command: Command): Promise<Behaviour | undefined> {
    const { form, facts, file, text, offsetOf } = command;
    const translation = form === 'shell' ? await parsers.translate('shell', text, '', facts) : translateWords(command);
    const unit = translation && (await unitOf(translation, (offset) => ({ file, offset: offsetOf(offset) })));
    const input = [file, form === 'shell' ? translation : JSON.stringify(translation), ...reachOf(command)];
    return unit && parsers.keep(`behaviour ${offsetOf(0)} ${file.path}`, input, () => behaviourOf(unit));
  }

  await Promise.all(
    [...new Set(links.map(({ script }) => script))].map(async (script) => {
      const { file, language, syntaxError } = script;
      const translation =
        file && language && !syntaxError && (await parsers.translate(language, file.text, file.path, script.shell));
      if (translation) units.set(script, await unitOf(translation, (offset) => ({ file, offset })));
    }),
  );
  // One command often serves several events, and is traced for the first of them alone.
  const behaviours = new Map<Command, Behaviour>();
  const hooks = programs.commands.filter(
    ({ launcher, form, facts }) => launcher === 'hook' && form !== 'task' && facts,
  );
  for (const [first, ...twins] of groupBy(hooks, spellingOf).values()) {
    const behaviour = first && (await trace(first));
    if (!behaviour) continue;
    behaviours.set(first, behaviour);
    for (const twin of twins)
      behaviours.set(twin, shiftBehaviour(behaviour, twin.file, twin.offsetOf(0) - first.offsetOf(0)));
  }
  return { ...programs, commands: programs.commands.map((each) => ({ ...each, behaviour: behaviours.get(each) })) };
}

/** Equal for shell commands that one file spells alike, escapes and all, so that their places differ by one distance. */
function spellingOf(command: Command): string | Command {
  const { form, file, text, data } = command;
  if (form !== 'shell' || !data) return command;
  const { start, end } = data.span;
  return JSON.stringify([file.path, text, file.text.slice(start, end)]);
}

/** A program with a list of arguments. */
function translateWords({ facts }: Command): Translation {
  const words = (facts?.commands[0] ?? []).map(({ value, offset }) => ({ code: literal(value, offset), offset }));
  const inline = (facts?.snippets ?? []).flatMap(({ interpreter, value, offset }) => {
    const { language } = describeInterpreter(interpreter);
    return language ? { language, text: value, offset, start: offset } : [];
  });
  return { code: { kind: 'run', words, readsInput: true, ending: 'passed' }, inline };
}
