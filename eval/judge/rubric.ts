import type { Scale } from '../core/judge-run.ts';
import { formatCount } from '../core/text.ts';
import type { SyntaxProblem } from '../source/data.ts';
import { locate } from '../source/location.ts';
import type { SourceFile } from '../source/source-file.ts';
import { findDimensions } from './rubric-dimensions.ts';
import { linesOf, RubricProblem } from './rubric-lines.ts';
import { readScale } from './rubric-scale.ts';
import { readFloors, readThreshold } from './rubric-thresholds.ts';
import { readWeights } from './rubric-weights.ts';

interface Dimension {
  /** `D1`, `D2` and so on: its key in the judge's reply. */
  readonly id: string;
  readonly name: string;
  /** Its share in the overall score, against the others' weights. 0 for an advisory dimension. */
  readonly weight: number;
  /** The least score that passes. */
  readonly floor?: number;
}

export interface Rubric {
  readonly name: string;
  /** All that the judge is shown of it. */
  readonly text: string;
  readonly dimensions: readonly Dimension[];
  /** Of each dimension, and so of the overall score, the threshold, the floors and the labels. */
  readonly scale: Scale;
  /** The least overall score that passes. */
  readonly threshold: number;
  /** The model or family that it names as its judge, in lower case. */
  readonly model?: string;
}

/** Over ten times the longest real rubric. It is sent with every call. */
const MOST_CHARACTERS = 100_000;

const NAMED_MODEL = /\bjudge(?:[ _-]model)?[*_]*:[\s*_`"]*(claude-[a-z\d-]+|(?:claude )?(haiku|sonnet|opus))/i;

/** Reads a Markdown rubric, or says why its scores could not be computed as its author meant. */
export function parseRubric(name: string, file: SourceFile): Rubric | SyntaxProblem {
  try {
    if (file.text.length > MOST_CHARACTERS)
      throw new RubricProblem(
        `has ${formatCount(file.text.length)} characters; the limit is ${formatCount(MOST_CHARACTERS)}`,
      );
    const lines = linesOf(file.text);
    const found = findDimensions(lines);
    const scale = readScale(found, lines);
    const statements = lines.filter(({ level }) => level === undefined);
    const weights = readWeights(found, statements);
    const floors = readFloors(found, statements, scale);
    const [, id, family = id] = NAMED_MODEL.exec(file.text) ?? [];
    return {
      name,
      text: file.text.trimEnd(),
      dimensions: found.map(({ id, name }) => ({ id, name, weight: weights.get(id) ?? 0, floor: floors.get(id) })),
      scale,
      threshold: readThreshold(lines, scale, found.length),
      model: family?.toLowerCase(),
    };
  } catch (error) {
    if (!(error instanceof RubricProblem)) throw error;
    return { at: locate(file, error.line?.offset ?? 0), message: error.message };
  }
}
