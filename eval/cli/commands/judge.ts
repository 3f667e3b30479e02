import type { Command } from 'commander';
import { resolve } from 'node:path';
import { addJudgeOptions, addModelOption, addRubricOption, judgingOptionsFrom } from '../drift-options.ts';
import type { JudgeFlags } from '../drift-options.ts';
import { names, wholeNumber } from '../flags.ts';
import type { Session } from '../session.ts';
import { addGroup, type CommonFlags } from '../subcommands.ts';

interface RecordFlags extends CommonFlags, JudgeFlags {
  readonly rubric?: readonly string[];
  readonly calls?: number;
  readonly force?: boolean;
  readonly relabel?: boolean;
}

interface CalibrateFlags extends CommonFlags, Omit<JudgeFlags, 'model'> {
  readonly rubric?: readonly string[];
  readonly model?: readonly string[];
  readonly force?: boolean;
}

interface ScoreFlags extends CommonFlags, JudgeFlags {
  readonly rubric: string;
}

/** `skillgate judge record | calibrate | score | new`. */
export function addJudgeCommand(program: Command, session: Session): void {
  const { add, run } = addGroup(program, session, 'judge', 'record, calibrate and use the LLM judge');

  add(
    'record',
    'score the samples, and save the record that Tier 2 compares with',
    addRubricOption,
    addModelOption,
    addJudgeOptions,
  )
    .option('--calls <n>', 'calls on each sample (default: 3; 6 for a noisy judge)', wholeNumber(1))
    .option('--force', 'score again what the record already has')
    .option('--relabel', 'rename each sample to its recorded score')
    .action((flags: RecordFlags) =>
      run(flags, async (workspace) => {
        const { recordScores } = await import('../../calibrate/record-scores.ts');
        const { rubric: rubrics, calls, force, relabel } = flags;
        const options = { ...judgingOptionsFrom(flags, session), rubrics, calls, force, relabel };
        return { record: await recordScores(workspace, options) };
      }),
    );

  add('calibrate', "measure how well the judge's scores agree with the labels", addRubricOption, addJudgeOptions)
    .option('--model <model>', 'the model to measure; repeat it to compare models', names)
    .option('--force', 'score again what the record already has')
    .action(({ model: models, ...flags }: CalibrateFlags) =>
      run(flags, async (workspace) => {
        const { calibrateJudge } = await import('../../calibrate/calibrate-judge.ts');
        const options = { ...judgingOptionsFrom(flags, session), rubrics: flags.rubric, models, force: flags.force };
        return { calibration: await calibrateJudge(workspace, options) };
      }),
    );

  add('score <files...>', "score files against a rubric's pass threshold and floors", addModelOption, addJudgeOptions)
    .requiredOption('--rubric <name>', "one of the project's rubrics, or one that ships with skillgate")
    .action((files: string[], flags: ScoreFlags) =>
      run(flags, async (workspace) => {
        const { scoreFiles } = await import('../../calibrate/score-files.ts');
        const options = {
          ...judgingOptionsFrom(flags, session),
          files: files.map((file) => resolve(session.cwd, file)),
          rubric: flags.rubric,
        };
        return { score: await scoreFiles(workspace, options) };
      }),
    );

  add('new <name>', 'start a rubric and its samples, or copy the shipped ones of that name').action(
    (name: string, flags: CommonFlags) =>
      run(flags, async (workspace) => {
        const { scaffoldRubric } = await import('../../calibrate/scaffold.ts');
        return { scaffold: scaffoldRubric(workspace, name) };
      }),
  );
}
