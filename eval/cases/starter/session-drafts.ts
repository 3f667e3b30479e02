import { createHash } from 'node:crypto';
import { posix } from 'node:path';
import type { SessionsSummary } from '../../core/cases-report.ts';
import { TOOL_INPUTS, TOOL_NAMES } from '../../core/host/tools.ts';
import { groupBy } from '../../core/lists.ts';
import { lookUp, recordIn, type JsonObject } from '../../core/objects.ts';
import { truncate } from '../../core/text.ts';
import type { EventAction } from '../case.ts';
import { hooksReached, liveHooks } from '../plugin/send-event.ts';
import { problemIn, type Draft, type Drafter } from './drafter.ts';
import { actionOf, isHeld, type Idea } from './idea.ts';
import { readTranscripts } from './read-transcript.ts';
import { hideCredentials, moveToProject } from './scrub.ts';

export interface Sessions {
  readonly paths: readonly string[];
  readonly home?: string;
  readonly onProgress?: (done: number) => void;
}

/** An input, with its credentials hidden, and what the hooks said to it. */
interface Tried {
  readonly action: EventAction;
  readonly decision?: string;
  readonly isHeld: boolean;
}

const AT_ONCE = 64;
const MOST_OF_EACH = 15;
const MOST_PROMPTS = 3;
const MOST_WARNINGS = 5;
const MOST_SHAPES = 5000;
const MOST_LISTED = 1000;
const LONGEST_INPUT = 1000;
/** What a file holds is the user's own, and seldom decides. */
const CONTENTS = ['content', 'old_string', 'new_string', 'edits', 'new_source'];

/** Gives each distinct call and prompt to the hooks, and drafts a few unlike ones. None of them is run. */
export async function draftSessions(
  drafter: Drafter,
  sessions: Sessions,
): Promise<{ drafts: Draft[]; summary: SessionsSummary }> {
  const hooks = liveHooks(drafter.installed.plugin, undefined);
  const counts = { calls: 0, prompts: 0, tried: 0, held: 0, unanswered: 0 };
  const blocked: SessionsSummary['blocked'][number][] = [];
  const shapes = new Map<string, Tried>();
  const seen = new Set<string>();
  let batch: EventAction[] = [];

  async function tryBatch(): Promise<void> {
    const played = await Promise.all(batch.map((action) => drafter.play({ actions: [action] })));
    for (const [i, given] of batch.entries()) {
      const [output] = played[i] ?? [];
      if (!output) continue;
      const action = { ...given, fields: hideCredentials(given.fields) };
      const input = truncate(labelOf(action.fields), LONGEST_INPUT);
      const problem = problemIn(output);
      if (problem !== undefined) {
        if (++counts.unanswered <= MOST_WARNINGS)
          drafter.bench.warn(`${problem}; the input was ${truncate(input, 200)}`);
        continue;
      }
      const tried = { action, decision: output.hooks?.decision, isHeld: isHeld(output) };
      if (tried.isHeld && ++counts.held <= MOST_LISTED) {
        const { reason } = hideCredentials({ reason: output.show?.(output.text || (output.hooks?.toUser ?? '')) });
        blocked.push({
          input,
          decision: tried.decision === 'ask' ? 'ask' : 'deny',
          reason: truncate(String(reason).trim(), 300),
        });
      }
      const shape = `${tried.decision} ${shapeOf(action.fields)}`;
      const other = shapes.get(shape);
      const isShorter = other ? sizeOf(action) < sizeOf(other.action) : shapes.size < MOST_SHAPES || tried.isHeld;
      if (isShorter)
        shapes.set(shape, { ...tried, action: sizeOf(action) > LONGEST_INPUT ? withoutContents(action) : action });
    }
    sessions.onProgress?.((counts.tried += batch.length));
    batch = [];
  }

  for await (const said of readTranscripts(sessions.paths, drafter.bench.warn)) {
    drafter.bench.signal.throwIfAborted();
    const fields = withoutNote(moveToProject(said.fields, said.cwd, sessions.home));
    const key = createHash('sha256').update(JSON.stringify(fields)).digest('base64');
    if (seen.has(key) || isMalformed(fields)) continue;
    seen.add(key);
    const isPrompt = fields.prompt !== undefined;
    counts[isPrompt ? 'prompts' : 'calls']++;
    const action = actionOf(isPrompt ? 'UserPromptSubmit' : 'PreToolUse', fields);
    if (hooksReached(hooks, action).length > 0 && batch.push(action) === AT_ONCE) await tryBatch();
  }
  await tryBatch();
  const drafts = await Promise.all(choose([...shapes.values()]).map((tried) => draftOf(tried, drafter)));
  return { drafts: drafts.flatMap((draft) => draft ?? []), summary: { ...counts, blocked } };
}

/** With no more of the input than it takes to get the same decision. */
async function draftOf({ action, decision, isHeld: held }: Tried, drafter: Drafter): Promise<Draft | undefined> {
  const ideaOf = (each: EventAction): Idea => ({
    words: ['session', held ? 'blocks' : 'allows', shapeOf(each.fields)],
    actions: [each],
    kindOf: ([output]) => (output?.hooks?.decision !== decision ? undefined : held ? 'blocked' : 'allowed'),
    isBrief: true,
    isGuess: true,
  });
  return (await drafter.draft(ideaOf(withoutContents(action)))) ?? (held ? drafter.draft(ideaOf(action)) : undefined);
}

/** One of each program or tool comes before a second of any. */
function choose(all: readonly Tried[]): Tried[] {
  const varied = (some: readonly Tried[], count: number) => {
    const groups = [...groupBy(some, ({ action }) => shapeOf(action.fields).split(' ')[0]).values()];
    const ranked = groups.flatMap((group) => group.map((tried, rank) => ({ tried, rank })));
    return ranked
      .toSorted((a, b) => a.rank - b.rank)
      .slice(0, count)
      .map(({ tried }) => tried);
  };
  const short = all.filter(({ action }) => sizeOf(action) <= LONGEST_INPUT);
  const allowed = short.filter((tried) => !tried.isHeld);
  const isPrompt = ({ action }: Tried) => action.fields.prompt !== undefined;
  return [
    ...varied(
      short.filter((tried) => tried.isHeld),
      MOST_OF_EACH,
    ),
    ...varied(
      allowed.filter((tried) => !isPrompt(tried)),
      MOST_OF_EACH,
    ),
    ...varied(allowed.filter(isPrompt), MOST_PROMPTS),
  ];
}

/** Claude Code turns down such a call of the model's before any hook hears of it. */
function isMalformed({ tool_name: name, tool_input: input }: JsonObject): boolean {
  const tool = TOOL_NAMES.find((each) => each.toLowerCase() === String(name).toLowerCase());
  const fields = Object.entries(TOOL_INPUTS[tool ?? ''] ?? {});
  return (tool ?? name) !== name || fields.some(([key, { optional }]) => !optional && !(key in recordIn(input)));
}

const sizeOf = ({ fields }: EventAction): number => JSON.stringify(fields).length;

function without(fields: JsonObject, keys: readonly string[]): JsonObject {
  const kept = Object.entries(recordIn(fields.tool_input)).filter(([key]) => !keys.includes(key));
  return fields.tool_input ? { ...fields, tool_input: Object.fromEntries(kept) } : fields;
}

/** The model describes the same command in other words each time. */
const withoutNote = (fields: JsonObject) => (fields.tool_name === 'Bash' ? without(fields, ['description']) : fields);

/** A field that we do not know goes too, since a case that has it in place of a known one is refused. */
function withoutContents(action: EventAction): EventAction {
  const known = lookUp(TOOL_INPUTS, String(action.fields.tool_name));
  const unknown = Object.keys(recordIn(action.fields.tool_input)).filter((key) => known && !lookUp(known, key));
  return { ...action, fields: without(action.fields, [...CONTENTS, ...unknown]) };
}

function labelOf({ prompt, tool_name: tool, tool_input: input }: JsonObject): string {
  const { command, file_path: path } = recordIn(input);
  return prompt === undefined ? `${tool} ${command ?? path ?? JSON.stringify(input)}` : `prompt ${prompt}`;
}

/** What like inputs share: a program and its subcommand, a tool and the type of its file, or how a prompt starts. */
function shapeOf({ prompt, tool_name: tool, tool_input: input }: JsonObject): string {
  const { command, file_path: path } = recordIn(input);
  if (prompt !== undefined) return `prompt ${/\p{L}{1,20}/u.exec(String(prompt))?.[0] ?? ''}`;
  if (typeof command !== 'string') return `${tool} ${posix.extname(String(path ?? ''))}`;
  const start = command.replace(/^(cd \S+ && |\w+=\S* )+/, '');
  return /[\w.-]{1,30}(?![\w./-])( [a-z-]{1,20}(?!\S))?/.exec(start)?.[0] ?? String(tool);
}
