import { existsSync } from 'node:fs';
import { join } from 'node:path';
import validate from 'virtual:validators/grader-verdicts';
import type { GraderAgreement } from '../../core/judge-reports.ts';
import { groupBy } from '../../core/lists.ts';
import { lookUp } from '../../core/objects.ts';
import { truncate } from '../../core/text.ts';
import { PASS_FAIL } from '../../judge/scale.ts';
import type { Workspace } from '../../loader/workspace.ts';
import { readStored, writeStored } from '../../source/stored.ts';
import { verdictFiguresOf, whyKappaFails } from '../verdict-agreement.ts';
import type { Labelling } from './label-outputs.ts';
import type { Grading } from './plugin-eval.ts';
import type { Question } from './questions.ts';

/** By a grading's key. Its id is only for people who read the file. */
type Verdicts = Readonly<Record<string, { readonly id: string; readonly pass: boolean }>>;

/** Fewer verdicts than this say nothing of a grader. */
const LEAST_VERDICTS = 3;
const EVIDENCE_SHOWN = 200;

const passesIn = ({ votes }: Grading): number => votes.filter(Boolean).length;
const isPassed = (grading: Grading): boolean => 2 * passesIn(grading) > grading.votes.length;

/** Takes a person's verdicts on what the graders of `claude plugin eval` saw, and measures their votes against them. */
export function labelGradings({ root, samplesFolder }: Workspace, gradings: readonly Grading[]): Labelling {
  const path = `${samplesFolder}/grader-verdicts.json`;
  const file = join(root, path);
  const read = (): Verdicts =>
    existsSync(file) ? (readStored(file, path, validate) as { verdicts: Verdicts }).verdicts : {};
  const before = read();
  const written = new Set<string>();
  const questionOf = (grading: Grading): Question => {
    const { id, key, criteria, prompt, evidence, votes } = grading;
    return {
      id,
      scale: PASS_FAIL,
      shown: { Prompt: prompt, Output: evidence || '(empty)', Criteria: criteria },
      margin: Math.abs(passesIn(grading) / votes.length - 0.5),
      judged: [
        `The grader ${isPassed(grading) ? 'passed' : 'failed'} it: ${passesIn(grading)} of ${votes.length} votes were to pass.`,
      ],
      save(score) {
        const verdicts = { ...read(), [key]: { id, pass: score === PASS_FAIL.high } };
        writeStored(file, path, `${JSON.stringify({ version: 1, verdicts }, null, 2)}\n`);
        written.add(path);
      },
    };
  };
  return {
    questions: gradings.filter(({ key }) => !lookUp(before, key)).map(questionOf),
    done: new Set(gradings.filter(({ key }) => lookUp(before, key)).map(({ id }) => id)),
    warnings: [],
    written,
    measure() {
      const verdicts = read();
      const each = [...groupBy(gradings, ({ grader, criteria }) => `${grader}\n${criteria}`).values()];
      const graders = each.map((own) => agreementOf(own, verdicts));
      // Cases often have a grader of their own, with too few outputs to measure it alone.
      return graders.length > 1
        ? [...graders, { ...agreementOf(gradings, verdicts), grader: null, criteria: null, mistakes: [] }]
        : graders;
    },
  };
}

function agreementOf(gradings: readonly Grading[], verdicts: Verdicts): GraderAgreement {
  const pairs = gradings.flatMap((grading) => {
    const verdict = lookUp(verdicts, grading.key);
    return verdict ? { grading, shouldPass: verdict.pass, passes: isPassed(grading), isFarOff: true } : [];
  });
  const reason = pairs.length < LEAST_VERDICTS ? undefined : whyKappaFails(pairs);
  return {
    grader: gradings[0]?.grader ?? null,
    criteria: gradings[0]?.criteria ?? null,
    ...(pairs.length < LEAST_VERDICTS
      ? { status: 'skipped', reason: `it needs ${LEAST_VERDICTS} verdicts` }
      : { status: reason ? 'fail' : 'pass', reason }),
    count: pairs.length,
    ...verdictFiguresOf(pairs),
    mistakes: pairs
      .filter(({ shouldPass, passes }) => shouldPass !== passes)
      .map(({ grading: { id, votes, evidence }, passes }) => ({
        id,
        passed: passes,
        votes,
        evidence: truncate(evidence, EVIDENCE_SHOWN),
      })),
  };
}
