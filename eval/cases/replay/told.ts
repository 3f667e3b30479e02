// What the case and its plugins told the model in one session. Checked against Claude Code 2.1.358.
import { readFileSync } from 'node:fs';
import { hashOf } from '../../core/hash.ts';
import { jsonIn, listIn, recordIn } from '../../core/objects.ts';
import { byCodePoint } from '../../core/text.ts';
import type { Installed } from '../../runtime/session.ts';
import type { Data } from '../../source/data.ts';
import { childPath, nameOf } from '../../source/paths.ts';
import { textsIn } from '../agent/portable.ts';
import type { Case, CaseInput } from '../case.ts';
import { isManual } from '../own-skills.ts';
import { pagesOf, textOf } from './plugin-files.ts';
import { steadyHash } from './steady.ts';
import type { Take } from './take.ts';

export interface Told {
  /** The file, and then the part of it, as in `skills/ship/SKILL.md (description)`. */
  readonly source: string;
  readonly hash: string;
  /** For what a program printed: the hash of the program. It stands in when no two runs print the same. */
  readonly programHash?: string;
  /** It tells the model what to do, so a call that fails after it has changed may be one that is no longer made. */
  readonly isInstruction: boolean;
}

export function toldIn(take: Take, each: Case & { input: CaseInput }): Told[] {
  const sent = [...new Set(take.exchanges.flatMap(({ body }) => textsIn([body.system, body.messages])))];
  const all = [
    askedBy(each),
    ...take.setup.installs.flatMap(({ installed, name }) => [
      ...writtenIn(installed, name, take, sent),
      ...printedBy(installed, name, take, sent),
    ]),
    ...hookTexts(take, sent),
  ];
  // One program may speak more than once.
  const counts = new Map<string, number>();
  const numbered = all.map((told) => {
    const count = (counts.get(told.source) ?? 0) + 1;
    counts.set(told.source, count);
    return count === 1 ? told : { ...told, source: told.source.replace(/\)$/, ` ${count})`) };
  });
  return numbered.toSorted((a, b) => byCodePoint(a.source, b.source));
}

const written = (source: string, text: string, isInstruction = true): Told => ({
  source,
  hash: hashOf(text),
  isInstruction,
});

function askedBy({ suite, input: { prompt, files, copies = {} } }: Case & { input: CaseInput }): Told {
  const copied = Object.entries(copies).map(([path, from]) => [
    path,
    readFileSync(from, 'latin1').replaceAll('\r\n', '\n'),
  ]);
  return written(`${suite.file} (prompt and files)`, JSON.stringify([prompt, files, copied]));
}

/** Every description is listed in every session. A body or a page counts only when it was sent. */
function* writtenIn(installed: Installed, prefix: string, take: Take, sent: readonly string[]): Generator<Told> {
  const { documents, hooks, folder } = installed.plugin;
  for (const { file, fields } of documents) {
    const [name, description, when] = ['name', 'description', 'when_to_use'].map((key) => fields.get(key).value);
    if (!isManual(fields))
      yield written(`${file.path} (description)`, JSON.stringify([file.path, name, description, when]), false);
  }
  // A trigger's session ends before the body is sent. Any other may use a body that is all variables.
  const names = take.isCutShort ? [] : (take.output.skills?.used ?? []);
  const used = documents.flatMap(({ name, file }) => (names.includes(`${prefix}:${name}`) ? file.path : []));
  for (const { path, body, pieces } of pagesOf(installed)) {
    const isIn = (text: string) =>
      pieces.filter((piece) => text.includes(piece)).length * 2 >= Math.max(1, pieces.length);
    const carrier = sent.find(isIn);
    if (carrier === undefined && !used.includes(childPath(folder, path))) continue;
    yield written(`${childPath(folder, path)} (text)`, body);
    if (carrier && /!`|```!/.test(body)) yield printed(installed, [path], 'inline commands', take.setup.show(carrier));
  }
  for (const { handler } of hooks) {
    const prompt = handler.get('prompt').string;
    if (prompt && sent.some((text) => prompt.split('$ARGUMENTS').every((piece) => text.includes(piece))))
      yield written(`${handler.file.path} (prompt of a hook)`, prompt);
  }
}

/** The output of the plugin's programs. `files` are those of the plugin that it may have come from. */
function printed(installed: Installed, files: readonly string[], part: string, text: string, otherwise = '.'): Told {
  const names = files.slice(0, 3).map((file) => childPath(installed.plugin.folder, file));
  return {
    source: `${names.join(', ') || otherwise} (${part})`,
    hash: steadyHash(`${part}\n${text}`),
    programHash: hashOf(files.map((file) => textOf(installed, file)).join('\n')),
    isInstruction: false,
  };
}

/** The plugin's files that some commands name: by path, or else by name, as after `cd` or from `bin`. */
function filesNamed({ files }: Installed, commands: unknown): string[] {
  const words = textsIn(commands).flatMap((text) => text.split(/[\s"'`;|&()<>=]+/));
  const byPath = files.filter((file) =>
    words.some((word) => word.endsWith(`}/${file}`) || word.endsWith(`ROOT/${file}`)),
  );
  return byPath.length > 0 ? byPath : files.filter((file) => words.some((word) => nameOf(word) === nameOf(file)));
}

function* printedBy(installed: Installed, name: string, take: Take, sent: readonly string[]): Generator<Told> {
  const { show } = take.setup;
  const { mcpServers, folder } = installed.plugin;
  const ofServer = (server: Data, part: string, text: string) =>
    printed(installed, filesNamed(installed, server.value), part, show(text), server.file.path);
  const tools = new Map(
    take.exchanges.flatMap(({ body }) => listIn(body.tools).map(recordIn)).map((tool) => [tool.name, tool]),
  );
  const offered = listIn(take.events.find(({ subtype }) => subtype === 'init')?.tools).map(String);
  const programs = installed.files.filter((file) => file.startsWith('bin/'));
  for (const server of mcpServers) {
    const prefix = `mcp__${`plugin_${name}_${server.key}`.replace(/[^\w-]/g, '_')}__`;
    // A tool's description is sent only once the model has looked the tool up.
    const own = offered.filter((tool) => tool.startsWith(prefix)).toSorted(byCodePoint);
    const listed = own.map((tool) => [tool, tools.get(tool)?.description, tools.get(tool)?.input_schema]);
    yield ofServer(server, 'tools', JSON.stringify(listed));
    const heading = `## plugin:${name}:${server.key}\n`;
    const instructions = sent
      .find((text) => text.includes(heading))
      ?.split(heading)[1]
      ?.split(AFTER_INSTRUCTIONS)[0];
    if (instructions) yield ofServer(server, 'instructions', instructions);
    for (const { name: tool, result, failed } of take.calls.values())
      if (tool.startsWith(prefix) && result !== undefined && !failed) yield ofServer(server, 'result', result);
  }
  for (const call of take.calls.values()) {
    if (call.result === undefined || call.failed || call.name.startsWith('mcp__') || call.name === 'Agent') continue;
    const input = textsIn(call.input).map(show);
    const files = filesNamed(installed, input);
    const isOwn =
      input.some((text) => text.includes(`\${plugin:${name}}`)) ||
      (call.name === 'Bash' && files.some((file) => programs.includes(file)));
    if (isOwn) yield printed(installed, files, `result of ${call.name}`, show(call.result), folder || '.');
  }
}

/** Claude Code marks no end, and goes on with the next server or its own text. */
const AFTER_INSTRUCTIONS = /\n\n(?:## plugin:|The following skills are available|Today's date)|\n<\/system-reminder>/;

/** Claude Code says what each hook printed, but not which hook it was. */
function hookTexts({ events, setup }: Take, sent: readonly string[]): Told[] {
  const told = events.flatMap(({ subtype, hook_event: event, stdout, stderr }) => {
    if (subtype !== 'hook_response') return [];
    const answer = recordIn(jsonIn(String(stdout)));
    const { additionalContext, permissionDecisionReason } = recordIn(answer.hookSpecificOutput);
    const texts = textsIn([stdout, stderr, answer.reason, additionalContext, permissionDecisionReason])
      .map((text) => text.trim())
      // Of a long text, only the start is sent.
      .filter((text) => text !== '' && sent.some((each) => each.includes(text.slice(0, 500))));
    const hooksOf = ({ plugin }: Installed) =>
      plugin.hooks.filter((hook) => hook.event === event).map(({ handler }) => handler);
    const installed = setup.installs.map((each) => each.installed).find((each) => hooksOf(each).length > 0);
    if (!installed || texts.length === 0) return [];
    const handlers = hooksOf(installed);
    const files = filesNamed(
      installed,
      handlers.map(({ value }) => value),
    );
    return printed(installed, files, `${String(event)} hook`, setup.show(texts.join('\n')), handlers[0]?.file.path);
  });
  // Hooks of one event end in any order.
  return told.toSorted((a, b) => byCodePoint(a.hash, b.hash));
}
