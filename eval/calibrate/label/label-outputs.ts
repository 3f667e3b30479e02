import { UsageError } from '../../core/errors.ts';
import type { GraderAgreement } from '../../core/judge-reports.ts';
import { groupBy } from '../../core/lists.ts';
import { plural } from '../../core/text.ts';
import type { Rubric } from '../../judge/rubric.ts';
import { shareOf } from '../../judge/scale.ts';
import { formatWork } from '../../loader/calibration-context.ts';
import { RubricShelf } from '../../loader/calibration-rubric.ts';
import { SampleSaver, whyUnsavable, type RealOutput } from '../../loader/calibration-save.ts';
import type { Workspace } from '../../loader/workspace.ts';
import type { Question } from './questions.ts';

/** What there is to label in one file. */
export interface Labelling {
  readonly questions: readonly Question[];
  /** The ids that need no answer, since they have one already or repeat another output. */
  readonly done: ReadonlySet<string>;
  readonly warnings: readonly string[];
  /** The files that the answers have gone to so far. */
  readonly written: ReadonlySet<string>;
  measure?(): GraderAgreement[];
}

/** Turns the outputs of a run into samples. `chosen` is the one rubric to label for, and takes the outputs that have none. */
export function labelOutputs(
  workspace: Workspace,
  path: string,
  outputs: readonly RealOutput[],
  chosen?: string,
): Labelling {
  const shelf = new RubricShelf(workspace);
  const saver = new SampleSaver(workspace);
  const only = chosen === undefined ? undefined : shelf.require(chosen).name;
  const given = outputs.filter(({ text }) => text !== '');
  if (given.length === 0) throw new UsageError(`${path} holds no outputs; make some with: skillgate cases run`);
  const byRubric = groupBy(given, ({ rubric = only }) => rubric);
  const unnamed = byRubric.get(undefined)?.length ?? 0;
  if (unnamed === given.length) throw new UsageError(`no named rubric judged an output in ${path}; give --rubric`);

  const warnings =
    unnamed > 0 ? [`${plural(unnamed, 'output has', 'outputs have')} no named rubric; give one with --rubric`] : [];
  const [done, written, seen] = [new Set<string>(), new Set<string>(), new Set<string>()];
  const questions: Question[] = [];
  for (const [name, own] of byRubric) {
    if (name === undefined || name !== (only ?? name)) continue;
    const rubric = shelf.require(name);
    for (const output of own) {
      const id = output.run === undefined ? output.id : `${output.id}#${output.run}`;
      const content = `${name}\n${formatWork(output)}`;
      const problem = whyUnsavable(output);
      if (problem) warnings.push(problem);
      else if (seen.has(content) || saver.twinOf(output, rubric)) done.add(id);
      else {
        const save = (score: number) => saver.save(output, rubric, score).forEach((file) => written.add(file));
        questions.push({ ...questionOf(output, rubric), id, save });
      }
      seen.add(content);
    }
  }
  return { questions, done, warnings, written };
}

function questionOf(output: RealOutput, rubric: Rubric): Omit<Question, 'id' | 'save'> {
  const { text, context, dimensions = [] } = output;
  const { name, scale, threshold } = rubric;
  // A sentence may have judged it, on a scale of its own, and the stub has no dimensions.
  const share = output.rubric === name && dimensions.length > 0 ? output.share : undefined;
  return {
    scale,
    shown: {
      Prompt: context?.prompt,
      Reference: context?.reference,
      Output: text,
      Rubric: `${name}: ${rubric.dimensions.map((each) => each.name).join(', ')}. It passes at ${threshold}.`,
    },
    rubric: rubric.text,
    margin: share === undefined ? 1 : Math.abs(share - shareOf(threshold, scale)),
    judged:
      share === undefined
        ? []
        : [
            `The judge gave ${Number((scale.low + share * (scale.high - scale.low)).toFixed(2))}.`,
            ...dimensions.map((each) => `  ${each.id} ${each.name} ${each.score}: ${each.reason}`),
          ],
  };
}
