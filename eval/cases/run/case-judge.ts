import type { Budget } from '../../core/budget.ts';
import { STUB_JUDGE } from '../../core/cases-report.ts';
import type { Config } from '../../core/config.ts';
import { UsageError } from '../../core/errors.ts';
import type { Temperature } from '../../core/judge-run.ts';
import { plural } from '../../core/text.ts';
import { modelFor, openJudge, type JudgeOptions } from '../../judge/open-judge.ts';
import type { TaskContext } from '../../judge/prompt.ts';
import type { Rubric } from '../../judge/rubric.ts';
import { shareOf, tidy } from '../../judge/scale.ts';
import type { Provider } from '../../providers/provider.ts';
import { CaseError, type Judgement } from '../case.ts';

export interface CaseJudge {
  score(rubric: Rubric, text: string, context: TaskContext): Promise<Judgement>;
  readonly provider: Provider;
  /** Those that its replies so far were sampled at. */
  temperatures(): Temperature[];
  /** Why the stub stands in, if it does. */
  readonly unavailable?: string;
}

interface CaseJudgeOptions extends JudgeOptions {
  readonly required?: boolean;
  warn(message: string): void;
  /** Hears that the budget has no room for another call. */
  onCap(message: string): void;
}

/** Tier 2's judge, on the run's budget. When it has no key, the stub. A judge that fails never becomes the stub. */
export async function openCaseJudge(config: Config, options: CaseJudgeOptions, budget: Budget): Promise<CaseJudge> {
  const judge = await openJudge(config, options, budget);
  const { provider } = judge;
  const temperatures = () => [...judge.ledger.temperatures];
  const unavailable = await provider.whyUnavailable?.();
  if (unavailable) {
    if (options.required) throw new UsageError(`a judge is required, but ${unavailable}`);
    options.warn(`the ${STUB_JUDGE} judge only counts keywords, and was used because ${unavailable}`);
    return {
      provider,
      temperatures,
      unavailable,
      score: async (rubric, text) => ({ judge: STUB_JUDGE, ...scoreByKeywords(rubric, text) }),
    };
  }
  return {
    provider,
    temperatures,
    async score(rubric, text, context) {
      const outcome = await judge.score({ rubric, text, context, model: modelFor(config, options, rubric.name) });
      for (const warning of judge.ledger.warnings) options.warn(warning);
      if (outcome.status === 'scored') {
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
