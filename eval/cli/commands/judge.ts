import type { Command } from 'commander';
import { resolve } from 'node:path';
import { addJudgeOptions, addModelOption, addRubricOption, judgingOptionsFrom } from '../drift-options.ts';
import type { JudgeFlags } from '../drift-options.ts';
import { names, wholeNumber } from '../flags.ts';
import { personAt } from '../person.ts';
import type { Session } from '../session.ts';
import { addGroup, type CommonFlags } from '../subcommands.ts';

interface RecordFlags extends CommonFlags, JudgeFlags {
  readonly rubric?: readonly string[];
  readonly calls?: number;
  readonly force?: boolean;
  readonly relabel?: boolean;
  readonly rescore?: boolean;
}

interface CalibrateFlags extends CommonFlags, Omit<JudgeFlags, 'model'> {
  readonly rubric?: readonly string[];
  readonly model?: readonly string[];
  readonly force?: boolean;
}

interface StressFlags extends CommonFlags, JudgeFlags {
  readonly rubric?: readonly string[];
  readonly samples?: number;
  readonly skip?: readonly string[];
}

interface LabelFlags extends CommonFlags {
  readonly rubric?: string;
  readonly answers?: string;
  readonly dryRun?: boolean;
}

interface ScoreFlags extends CommonFlags, JudgeFlags {
  readonly rubric: string;
}

const addCallsOption = (command: Command): Command =>
  command.option('--calls <n>', 'calls on each sample (default: 3; 6 for a noisy judge)', wholeNumber(1));

/** `skillgate judge accept | record | calibrate | stress | label | score | new`. */
export function addJudgeCommand(program: Command, session: Session): void {
  const { add, run } = addGroup(program, session, 'judge', 'accept, measure and use the LLM judge');

  add(
    'accept',
    "measure the judge against the labels, and centre Tier 2's band on its scores",
    addRubricOption,
    addModelOption,
    addJudgeOptions,
    addCallsOption,
  )
    .option('--rescore', 'score again what the record already has')
    .option('--force', 'accept a judge that is clearly worse than the recorded one')
    .action((flags: RecordFlags) =>
      run(flags, async (workspace) => {
        const { acceptJudge } = await import('../../calibrate/accept-judge.ts');
        const { rubric: rubrics, calls, force, rescore } = flags;
        const options = { ...judgingOptionsFrom(flags, session), rubrics, calls, force, rescore };
        return { accept: await acceptJudge(workspace, options) };
      }),
    );

  add(
    'record',
    'score the samples and save the record, without accepting the judge',
    addRubricOption,
    addModelOption,
    addJudgeOptions,
    addCallsOption,
  )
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

  add(
    'stress',
    'dress up bad samples in ways that add no merit, and see whether they then pass',
    addRubricOption,
    addModelOption,
    addJudgeOptions,
  )
    .option('--samples <n>', 'bad samples to dress up (default: 6)', wholeNumber(1))
    .option('--skip <disguise>', 'leave out bullets, padding, spacing, self-praise or instruction', names)
    .action((flags: StressFlags) =>
      run(flags, async (workspace) => {
        const { stressJudge } = await import('../../calibrate/stress-judge.ts');
        const { rubric: rubrics, samples, skip } = flags;
        return {
          stress: await stressJudge(workspace, { ...judgingOptionsFrom(flags, session), rubrics, samples, skip }),
        };
      }),
    );

  add('label', 'score real outputs yourself, and save them as samples')
    .argument('[file]', 'a trace, or the JSON of claude plugin eval (default: the last trace)')
    .option('--rubric <name>', 'only this rubric, which also takes the outputs that have none')
    .option('--answers <file>', 'take the scores from this JSON object, by id')
    .option('--dry-run', 'list what there is to label, and ask nothing')
    .action((path: string | undefined, flags: LabelFlags) =>
      run(flags, async (workspace) => {
        const { label } = await import('../../calibrate/label/label.ts');
        const { readOutputs } = await import('../../cases/make-sample.ts');
        const { cwd, env } = session;
        const [file, answers] = [path, flags.answers].map((each) => (each === undefined ? each : resolve(cwd, each)));
        const person = personAt(session);
        const options = {
          ...flags,
          file,
          answers,
          person,
          readOutputs: () => readOutputs(workspace, { cwd, env, tracePath: file }),
        };
        return { label: await label(workspace, options).finally(person.leave) };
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
