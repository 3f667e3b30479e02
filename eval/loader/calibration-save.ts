import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { UsageError } from '../core/errors.ts';
import { hashOf } from '../core/hash.ts';
import type { DimensionScore } from '../core/judge-run.ts';
import { lookUp } from '../core/objects.ts';
import { quote } from '../core/text.ts';
import type { Rubric } from '../judge/rubric.ts';
import { isOnScale, isPassFail, readDecimal } from '../judge/scale.ts';
import { FileTree } from '../source/file-tree.ts';
import { writeWhole } from '../source/write-whole.ts';
import { formatWork, readWork, type Work } from './calibration-context.ts';
import { loadCalibration } from './calibration.ts';
import type { Workspace } from './workspace.ts';

/** What a target gave in a run, from which a sample can be made. */
export interface RealOutput extends Work {
  /** Its case's. */
  readonly id: string;
  /** Which of a repeated case's runs, from 1. */
  readonly run?: number;
  /** The name of the rubric that it was to be judged by. */
  readonly rubric?: string;
  /** From 0 to 1, when a judge scored it. */
  readonly share?: number;
  readonly dimensions?: readonly DimensionScore[];
  /** Why no sample can be made of it. */
  readonly problem?: string;
}

const VERDICTS: Readonly<Record<string, number>> = { pass: 1, p: 1, fail: 0, f: 0 };

/** A score as a person types it. Undefined when it is none on this scale. */
export function readScore(typed: string, { scale }: Pick<Rubric, 'scale'>): number | undefined {
  const text = typed.trim().toLowerCase();
  const score = /^\d+([.,]\d+)?$/.test(text)
    ? readDecimal(text)
    : isPassFail(scale)
      ? Number(lookUp(VERDICTS, text))
      : NaN;
  return isOnScale(score, scale) ? score : undefined;
}

const contentOf = (work: Work): string => formatWork(work).replace(/\r\n?/g, '\n').trim();

export function whyUnsavable(output: RealOutput): string | undefined {
  const read = readWork(contentOf(output));
  const isKept = 'text' in read && read.text === contentOf({ text: output.text });
  return (
    output.problem ??
    (isKept ? undefined : `${quote(output.id)} holds one of the tags that set a sample's prompt apart`)
  );
}

/** Adds samples to a project's calibration set. It never replaces a file. */
export class SampleSaver {
  /** By rubric name, the path of each sample by its content. */
  readonly #saved: Map<string, Map<string, string>>;

  constructor(private readonly workspace: Workspace) {
    const { rubrics } = loadCalibration(new FileTree(workspace.root), workspace);
    this.#saved = new Map(
      rubrics.map(({ name, samples }) => [name, new Map(samples.map((each) => [contentOf(each), each.file.path]))]),
    );
  }

  /** The path of the sample that holds this work, with or without its prompt. */
  twinOf(work: Work, { name }: Rubric): string | undefined {
    const saved = this.#saved.get(name);
    return saved?.get(contentOf(work)) ?? saved?.get(contentOf({ text: work.text }));
  }

  /** Gives the new files: the sample, after the rubric when that is copied from skillgate's own. */
  save(output: RealOutput, rubric: Rubric, score: number): string[] {
    const { root, rubricsFolder, samplesFolder } = this.workspace;
    const problem = whyUnsavable(output);
    if (problem) throw new UsageError(problem);
    const twin = this.twinOf(output, rubric);
    if (twin) throw new UsageError(`${twin} already holds this output; rename it to change its score`);
    const content = contentOf(output);
    const stem = output.id
      .replace(/[^\p{L}\p{N}]+/gu, '-')
      .slice(-60)
      .replace(/^-|-$/g, '');
    const label = Number.isInteger(score) ? score.toFixed(1) : score;
    const folder = `${samplesFolder}/${rubric.name}/${score >= rubric.threshold ? 'good' : 'bad'}`;
    const sample = `${folder}/${stem}-${hashOf(content).slice(0, 6)}.score-${label}.md`;
    const saved = this.#saved.get(rubric.name);
    // Tier 2 reads only the project's own rubrics.
    const files = Object.entries({
      ...(!saved && { [`${rubricsFolder}/${rubric.name}.md`]: rubric.text }),
      [sample]: content,
    });
    for (const [path] of files) if (existsSync(join(root, path))) throw new UsageError(`${path} already exists`);
    for (const [path, text] of files) writeWhole(join(root, path), path, `${text}\n`);
    this.#saved.set(rubric.name, (saved ?? new Map<string, string>()).set(content, sample));
    return files.map(([path]) => path);
  }
}
