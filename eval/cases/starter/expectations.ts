import { posix } from 'node:path';
import { eventNamed } from '../../core/host/events.ts';
import { recordIn, type JsonObject } from '../../core/objects.ts';
import { DATA_NAME, PROJECT_NAME } from '../../runtime/observation.ts';
import type { Action, Output } from '../case.ts';
import { spread, type Idea } from './idea.ts';

/** What the plugin's author wrote, as against what comes of the day or the machine. */
export interface Authored {
  has(text: string): boolean;
  /** Of its skills, commands and agents, with and without its prefix. */
  readonly names: readonly string[];
}

const MOST_PHRASES = 12;
const MOST_FILES = 5;
/** A longer text names many things in passing. */
const SHORT_TEXT = 1500;

/** What two runs of one action agree on, as the `expect` of a case. Undefined when they differ in what matters. */
export function expectationOf(
  idea: Idea,
  action: Action,
  runs: readonly [Output, Output],
  authored: Authored,
  earlier: readonly Output[],
) {
  const [first, second] = runs.map(factsOf);
  if (JSON.stringify(first) !== JSON.stringify(second)) return undefined;
  if (idea.isBrief) return { decision: first?.decision, exitSuccess: true };
  const texts = runs.map(({ text, show }) => show?.(text) ?? text);
  const isGuard = action.kind === 'event' && eventNamed(action.event).isGuard && first?.decision !== 'none';
  // A guard's reason is often reworded, so any will do.
  const ofReason = texts.every((text) => text.trim() !== '') ? { regex: '\\S' } : {};
  const ofText = action.kind === 'list' ? {} : isGuard ? ofReason : expectationOfText(idea, texts, authored);
  const [files = [], again] = runs.map(filesOf);
  const there = [...Object.keys(idea.files ?? {}), ...earlier.flatMap(filesOf)];
  const lasting = files.filter((path) => again?.includes(path) && !there.includes(path)).slice(0, MOST_FILES);
  return { ...first, ...ofText, fileCreated: lasting.length > 0 ? lasting : undefined };
}

function factsOf({ hooks, tools, failure, show }: Output): JsonObject {
  if (tools) return { toolsOffered: tools };
  // A case cannot name the folders of its session.
  const isPortable = (value: unknown) => show?.(JSON.stringify(value)) === JSON.stringify(value);
  const rewritten = Object.entries(hooks?.updatedInput ?? {}).filter(([, value]) => isPortable(value));
  return {
    decision: hooks?.decision,
    exitSuccess: failure === undefined,
    stops: hooks?.stops || undefined,
    updatedInput: rewritten.length > 0 ? Object.fromEntries(rewritten) : undefined,
    userSees: (hooks?.decision === 'none' && hooks.toUser.trim() !== '') || undefined,
  };
}

function expectationOfText({ actions }: Idea, texts: readonly string[], authored: Authored): JsonObject {
  // A path stands here under a name that the real output lacks.
  const text = (texts[0] ?? '').replace(/\$\{CLAUDE_\w+\}\S*/g, '\n');
  if (texts.every((each) => each.trim() === '')) return { equals: '' };
  if (texts.some((each) => each.trim() === '')) return {};
  const isLasting = (part: string) => texts.every((each) => each.includes(part));
  const find = (pattern: RegExp) =>
    [...new Set(text.match(pattern))].filter((part) => isLasting(part) && authored.has(part));
  const pairs = find(/\p{L}{3,} \p{L}{3,}/gu);
  const phrases = spread(pairs.length > 3 ? pairs : find(/\p{L}{3,}/gu), MOST_PHRASES);
  // The file that it was told of, and the parts that it sends the model to, are more than wording.
  const paths = actions.flatMap((each) => (each.kind === 'event' && recordIn(each.fields.tool_input).file_path) || []);
  const words = text.length <= SHORT_TEXT ? text.split(/[^\w:-]+|:(?!\w)/) : [];
  const names = authored.names.filter((name) => /[-:]/.test(name) && words.includes(name));
  const exact = [...new Set([...paths.map((path) => posix.basename(String(path))), ...names])].filter(isLasting);
  return {
    contains: exact.length > 0 ? exact : undefined,
    ...(phrases.length > 0 ? { containsMost: phrases } : { regex: '\\S' }),
  };
}

/** What is written elsewhere may be a tool's cache, and a name with a digit may hold the date. */
const filesOf = ({ written = [] }: Output): string[] =>
  written
    .filter((path) => [PROJECT_NAME, DATA_NAME].some((folder) => path.startsWith(`${folder}/`)))
    .filter((path) => !/[\d*?:\\]|\/(\.git|__pycache__|node_modules|\.?venv|\.?cache)\//.test(path))
    .map((path) => path.replace(`${PROJECT_NAME}/`, ''));
