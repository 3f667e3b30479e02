// The conditions under which users have reported that hooks fail, though they work for their authors.
import { existsSync, mkdirSync, readdirSync, symlinkSync } from 'node:fs';
import { delimiter, join, sep } from 'node:path';
import { pathVariableOf } from '../core/environment.ts';
import { eventNamed } from '../core/host/events.ts';
import { recordIn, type JsonObject } from '../core/objects.ts';
import { ABSENT_PROGRAMS, type Platform } from '../core/platforms.ts';
import type { Change } from '../lint/rules/probe/evidence.ts';
import type { Hook, Plugin } from '../loader/model.ts';
import { longTranscript } from '../runtime/event-files.ts';
import type { Session } from '../runtime/session.ts';
import { canRun } from '../source/find-program.ts';
import type { Sample } from './try-input.ts';

/** One way to change an input, or the machine that it is fired on. */
export interface Condition extends Pick<Change, 'condition' | 'when' | 'program'> {
  /** Undefined for an input that it does not bear on. */
  apply(fields: JsonObject, hook: Hook): Sample | undefined;
  /** What it is made of, to find the one to blame. */
  readonly parts?: readonly Condition[];
  /** The same machine with nothing taken away. */
  readonly usual?: Sample['env'];
}

/** Sets a condition up in a new session, before any of the plugin's code has run there. */
export type Arrange = (session: Session) => Condition;

/** Neither Debian nor every macOS ships these. Runtimes are left out, since a plugin may ask for one. */
const EXTRAS = ['jq', 'yq', 'rg', 'fd', 'gh', 'bc', 'python'];
const GNU_PROGRAMS = ['timeout', 'flock', 'setsid', 'tac', 'nproc', 'shuf'];

export function conditionsFor(plugin: Plugin, platforms: readonly Platform[]): Arrange[] {
  const { commands, scripts } = plugin.programs;
  const texts = [...commands.map(({ text }) => text), ...scripts.map(({ file }) => file?.text ?? '')];
  const names = (word: string) =>
    texts.some((text) => new RegExp(String.raw`(?<![\w.-])(${word})(?![\w.-])`).test(text));
  const isAbsent = (name: string) =>
    ABSENT_PROGRAMS.some(({ programs, from }) => programs.test(name) && from.some((each) => platforms.includes(each)));
  // Code that asks for the system would take another branch on one that lacks them.
  const ofSystem = names('uname|OSTYPE|[Dd]arwin') ? [] : GNU_PROGRAMS.filter(isAbsent);
  const programs = sep === '/' ? [...EXTRAS, ...ofSystem].filter(names) : [];
  const without: Arrange[] = programs.length > 0 ? [(session) => withoutPrograms(programs, session)] : [];
  return [...without, inSubfolder, withLongTranscript, withLargeWrite];
}

/** Each folder of the PATH that holds one of them gives way to a folder of links to all its other programs. */
function withoutPrograms(wanted: readonly string[], session: Session): Condition {
  const [variable, path] = pathVariableOf(session.env);
  const folders = [...new Set(path.split(delimiter))].filter((folder) => folder.startsWith('/') && existsSync(folder));
  const placeOf = (name: string) => folders.map((folder) => join(folder, name)).find(canRun);
  const programs = wanted.filter(placeOf);
  const linkTo = (name: string, targets: readonly string[]) => {
    // What lies in a cache is not watched for changes.
    const folder = join(session.home, '.cache', 'path', name);
    mkdirSync(folder, { recursive: true });
    for (const target of targets) symlinkSync(target, join(folder, target.slice(target.lastIndexOf('/') + 1)));
    return folder;
  };
  const rest = folders.map((folder, index) => {
    if (!programs.some((name) => existsSync(join(folder, name)))) return folder;
    const others = readdirSync(folder).filter((name) => !programs.includes(name));
    return linkTo(
      String(index),
      others.map((name) => join(folder, name)),
    );
  });
  const own = new Map(programs.map((name) => [name, linkTo(name, [placeOf(name) ?? name])]));
  const envWithout = (absent: readonly string[]) => ({
    [variable]: [...rest, ...programs.flatMap((name) => (absent.includes(name) ? [] : (own.get(name) ?? [])))].join(
      ':',
    ),
  });
  const without = (absent: readonly string[]): Condition => ({
    condition: 'program',
    when: `without ${absent.join(' and ')}`,
    program: absent[0],
    usual: envWithout([]),
    apply: (fields) => (absent.length > 0 ? { fields, env: envWithout(absent) } : undefined),
  });
  return { ...without(programs), parts: programs.map((name) => without([name])) };
}

function inSubfolder(session: Session): Condition {
  const cwd = join(session.project, 'subfolder');
  mkdirSync(cwd, { recursive: true });
  return {
    condition: 'subfolder',
    when: 'from a subfolder of the project',
    apply: (fields, { event }) =>
      isFirst(fields, event) || fields.source === 'resume' ? undefined : { fields: { ...fields, cwd } },
  };
}

function withLongTranscript(session: Session): Condition {
  const path = session.transcript.replace(/\.jsonl$/, '-long.jsonl');
  session.write(path, longTranscript(session, 20_000_000));
  return {
    condition: 'transcript',
    when: 'with a 20 MB transcript',
    apply(fields, { event }) {
      const agents = eventNamed(event).input?.agent_transcript_path && { agent_transcript_path: path };
      return isFirst(fields, event) ? undefined : { fields: { ...fields, transcript_path: path, ...agents } };
    },
  };
}

/** Linux takes no argument or variable of more than 128 KB, and a pipe holds 64 KB. */
function withLargeWrite(): Condition {
  const filler = Array.from({ length: 2500 }, (_, i) => `export const line${i} = '${'word '.repeat(11)}';\n`).join('');
  return {
    condition: 'write',
    when: 'with a 200 KB Write',
    apply(fields) {
      const call = recordIn(fields.tool_input);
      const content = String(call.content) + filler;
      return fields.tool_name === 'Write' ? { fields: { ...fields, tool_input: { ...call, content } } } : undefined;
    },
  };
}

/** Nothing has happened in the conversation yet. */
const isFirst = ({ source }: JsonObject, event: string): boolean =>
  eventNamed(event).isAtStart === true && source !== 'compact' && source !== 'resume';
