import { UsageError } from '../../core/errors.ts';
import type { LabelReport } from '../../core/judge-reports.ts';
import { parseObject } from '../../core/objects.ts';
import { plural, truncate } from '../../core/text.ts';
import type { RealOutput } from '../../loader/calibration-save.ts';
import type { Workspace } from '../../loader/workspace.ts';
import { requireJson } from '../../source/json.ts';
import { reportPath } from '../../source/paths.ts';
import { requireSource } from '../../source/source-file.ts';
import { labelGradings } from './label-gradings.ts';
import { labelOutputs, type Labelling } from './label-outputs.ts';
import { readGradings } from './plugin-eval.ts';
import { askInTurn, takeAnswers, type Person } from './questions.ts';

export interface LabelOptions {
  /** Absolute: a trace, or the JSON of `claude plugin eval`. By default, the last trace. */
  readonly file?: string;
  /** Absolute: a file that answers in place of the person. */
  readonly answers?: string;
  readonly rubric?: string;
  /** List what there is to label, and ask nothing. */
  readonly dryRun?: boolean;
  readonly person: Person;
  /** Reads the trace. */
  readonly readOutputs: () => { path: string; outputs: readonly RealOutput[] };
}

const MOST_BYTES = 256 * 1024 * 1024;

/** `judge label`: takes a person's scores of real outputs, the most doubtful first. It makes no call. */
export async function label(workspace: Workspace, options: LabelOptions): Promise<LabelReport> {
  const { answers, dryRun = false } = options;
  if (answers && dryRun) throw new UsageError('--dry-run lists what there is to label, so it takes no --answers');
  const { questions, done, warnings, written, measure } = open(workspace, options);
  const left = new Set(questions.toSorted((a, b) => a.margin - b.margin));
  const queue = [...left].map((question) => ({
    ...question,
    save(score: number) {
      question.save(score);
      left.delete(question);
    },
  }));
  const unused = answers ? takeAnswers(queue, done, requireSource(answers, reportPath(workspace.root, answers))) : [];
  if (!answers && !dryRun) await askInTurn(queue, options.person);

  const graders = measure?.();
  const labelled = queue.length - left.size;
  const statuses = graders?.map(({ status }) => status) ?? [labelled + done.size > 0 ? 'pass' : 'skipped'];
  return {
    verdict: dryRun ? 'pass' : statuses.includes('fail') ? 'fail' : statuses.includes('pass') ? 'pass' : 'incomplete',
    dryRun,
    labelled,
    files: [...written],
    left: [...left].map(({ id, shown }) => ({ id, output: shown.Output ?? '' })),
    graders: dryRun ? undefined : graders,
    warnings: [
      ...warnings,
      ...(unused.length > 0
        ? [
            `${plural(unused.length, 'answer was', 'answers were')} not used, since the same output is labelled or asked already: ${truncate(unused.join(', '), 200)}`,
          ]
        : []),
    ],
  };
}

function open(workspace: Workspace, { file, rubric, readOutputs }: LabelOptions): Labelling {
  const source = file === undefined ? undefined : requireSource(file, reportPath(workspace.root, file), MOST_BYTES);
  if (!source || parseObject(source.text.trimStart().split('\n', 1)[0] ?? '').type === 'run.start') {
    const { path, outputs } = readOutputs();
    return labelOutputs(workspace, path, outputs, rubric);
  }
  const gradings = readGradings(requireJson(source).value, source.path);
  if (rubric !== undefined) throw new UsageError('--rubric is for a trace; a grader has its own criteria');
  return labelGradings(workspace, gradings);
}
