import type { DimensionScore } from '../core/judge-run.ts';
import { isRecord, parseObject } from '../core/objects.ts';
import { quote, truncate } from '../core/text.ts';
import type { ModelReply, Settings, Usage } from '../providers/provider.ts';
import type { Task } from './prompt.ts';
import type { Rubric } from './rubric.ts';
import { describeScale, isOnScale, tidy } from './scale.ts';

export interface Scored {
  readonly status: 'scored';
  /** The weighted mean of the dimensions, on the rubric's scale. */
  readonly score: number;
  readonly dimensions: readonly DimensionScore[];
  readonly answeredBy: string;
  readonly settings: Settings;
  readonly usage?: Usage;
}

export interface Unscored {
  readonly status: 'error' | 'skipped';
  readonly reason: string;
}

export type Outcome = Scored | Unscored;

const REASON_LENGTH = 600;

const error = (reason: string): Unscored => ({ status: 'error', reason });

/** Checks a reply, whatever the server promised of it, and computes the overall score. */
export function readOutcome({ rubric, model }: Task, reply: ModelReply): Outcome {
  if (reply.unusable) return error(reply.unusable);
  // Local reasoning models put their drafts before this tag.
  const text = reply.text.trimStart().startsWith('{') ? reply.text : reply.text.replace(/^[^]*?<\/think>/, '');
  const verdicts = objectsIn(text).filter((each) => rubric.dimensions.some(({ id }) => id in each));
  const [verdict] = verdicts;
  if (!verdict) return error(`malformed reply: no JSON object with the scores in ${quote(text)}`);
  if (verdicts.length > 1) return error(`malformed reply: it holds ${verdicts.length} sets of scores`);

  const dimensions: DimensionScore[] = [];
  let total = 0;
  let weights = 0;
  for (const { id, name, weight } of rubric.dimensions) {
    const entry = verdict[id];
    const { score, reason } = isRecord(entry) ? entry : { score: entry, reason: '' };
    if (score === undefined) return error(`malformed reply: no score for ${id} (${name})`);
    if (typeof score !== 'number') return error(`malformed reply: the score for ${id} is ${quote(score)}`);
    if (!isOnScale(score, rubric.scale))
      return error(`the score ${score} for ${id} is out of range (${describeScale(rubric.scale)})`);
    dimensions.push({ id, name, score, reason: typeof reason === 'string' ? truncate(reason, REASON_LENGTH) : '' });
    total += score * weight;
    weights += weight;
  }
  const answeredBy = reply.model || model;
  return {
    status: 'scored',
    score: tidy(total / weights),
    dimensions,
    answeredBy,
    settings: reply.settings ?? {},
    usage: reply.usage,
  };
}

/** Each way in which a score misses the rubric's pass threshold or a floor, in words. The work passes with none. */
export function failuresOf(rubric: Rubric, { score, dimensions }: Pick<Scored, 'score' | 'dimensions'>): string[] {
  const belowFloors = rubric.dimensions.flatMap(({ id, name, floor }) => {
    const given = dimensions.find((each) => each.id === id)?.score;
    return given !== undefined && floor !== undefined && given < floor
      ? [`${id} (${name}) scored ${given}, below its floor of ${floor}`]
      : [];
  });
  return score < rubric.threshold
    ? [`the score ${score} is below the pass threshold of ${rubric.threshold}`, ...belowFloors]
    : belowFloors;
}

/** The outermost JSON objects in a text, which may have prose or a code fence around them. */
function objectsIn(text: string): Record<string, unknown>[] {
  const objects = [];
  let start = 0;
  let depth = 0;
  let inString = false;
  for (let i = 0; i < text.length; i++) {
    const character = text[i];
    if (inString) {
      if (character === '\\') i++;
      else if (character === '"') inString = false;
    } else if (character === '{' && depth++ === 0) start = i;
    else if (depth > 0 && character === '"') inString = true;
    else if (depth > 0 && character === '}' && --depth === 0) objects.push(parseObject(text.slice(start, i + 1)));
  }
  return objects;
}
