import type { Budget } from '../../core/budget.ts';
import { STUB_JUDGE } from '../../core/cases-report.ts';
import type { Config } from '../../core/config.ts';
import type { Temperature } from '../../core/judge-run.ts';
import { plural } from '../../core/text.ts';
import { modelFor, openJudge, providerFor, warnOfNamedModels, type JudgeOptions } from '../../judge/open-judge.ts';
import type { Scored } from '../../judge/outcome.ts';
import type { TaskContext } from '../../judge/prompt.ts';
import type { Rubric } from '../../judge/rubric.ts';
import { shareOf, tidy } from '../../judge/scale.ts';
import type { Provider } from '../../providers/provider.ts';
import { CaseError, NoVerdict, type Judgement } from '../case.ts';

export interface CaseJudge {
  score(rubric: Rubric, text: string, context: TaskContext): Promise<Judgement>;
  readonly provider: Provider;
  /** Those that its replies so far were sampled at. */
  temperatures(): Temperature[];
  /** For a rubric, one reply of each model that has answered. */
  repliesOn(rubric: Rubric): Scored[];
  /** Why no model can be asked. */
  readonly unavailable?: string;
}

interface CaseJudgeOptions extends JudgeOptions {
  warn(message: string): void;
  /** Hears that the budget has no room for another call. */
  onCap(message: string): void;
}

/** Tier 2's judge, on the run's budget. The stub judges only when it is chosen. */
export async function openCaseJudge(config: Config, options: CaseJudgeOptions, budget: Budget): Promise<CaseJudge> {
  const judge = await openJudge(config, options, budget);
  const { provider } = judge;
  const isStub = providerFor(config, options) === STUB_JUDGE;
  const unavailable = await provider.whyUnavailable?.();
  const replies = new Map<string, Map<string, Scored>>();
  return {
    provider,
    unavailable,
    temperatures: () => [...judge.ledger.temperatures],
    repliesOn: ({ name }) => [...(replies.get(name)?.values() ?? [])],
    async score(rubric, text, context) {
      if (isStub) return { judge: STUB_JUDGE, ...scoreByKeywords(rubric, text) };
      if (unavailable) throw new NoVerdict(`it needs a judge, but ${unavailable}`);
      const outcome = await judge.score({ rubric, text, context, model: modelFor(config, options, rubric.name) });
      for (const warning of [...judge.ledger.warnings, ...warnOfNamedModels(config, options, [rubric])])
        options.warn(warning);
      if (outcome.status === 'scored') {
        replies.set(
          rubric.name,
          (replies.get(rubric.name) ?? new Map<string, Scored>()).set(outcome.answeredBy, outcome),
        );
        const [weakest] = outcome.dimensions.toSorted((a, b) => a.score - b.score);
        const score = shareOf(outcome.score, rubric.scale);
        return { judge: outcome.answeredBy, score, reason: weakest?.reason ?? '', scored: outcome };
      }
      const { stopped } = judge.ledger;
      if (stopped?.cause === 'cap') options.onCap(stopped.message);
      throw new CaseError(
        `the judge gave no score: ${stopped?.cause === 'provider' ? stopped.message : outcome.reason}`,
      );
    },
  };
}

/** Words that tell how a rubric is phrased, and not what it is about. */
const FILLER = new Set(
  `the and for are was not but with that this these those from has have had its how what when why which who whether does
  should must will can each every any all into than then there their they about`.split(/\s+/),
);

function keywordsOf(text: string): Set<string> {
  const words =
    text
      .normalize()
      .toLowerCase()
      .match(/[\p{L}\p{M}\p{N}]{3,}/gu) ?? [];
  return new Set(words.filter((word) => !FILLER.has(word)).map((word) => word.replace(/(?<=...)s$/, '')));
}

/** The share of the keywords in a rubric's dimensions that the text has. It says nothing of quality. */
function scoreByKeywords({ dimensions }: Rubric, text: string): { score: number; reason: string } {
  const wanted = [...keywordsOf(dimensions.map(({ name }) => name).join(' '))];
  const present = keywordsOf(text);
  const found = wanted.filter((word) => present.has(word)).length;
  return {
    score: tidy(found / Math.max(1, wanted.length)),
    reason: `the stub judge found ${found} of the rubric's ${plural(wanted.length, 'keyword')}`,
  };
}
