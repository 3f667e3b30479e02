// How the sections show a judge's agreement with the labels.
import type { MeasuredSample, ModelSummary, Rate, VerdictFigures } from '../../core/judge-reports.ts';
import { formatCount } from '../../core/text.ts';
import { topOf } from '../../source/location.ts';
import { formatChange, formatScore, NO_FIGURE } from '../figures.ts';
import type { Row } from '../section.ts';
import { describeDimension } from './judge-run.ts';

export const agreementFigures = (
  figures: Pick<ModelSummary, 'count' | 'spearman' | 'bias' | 'meanError' | 'spread'>,
) => ({
  Samples: formatCount(figures.count),
  Spearman: formatScore(figures.spearman),
  Bias: formatChange(figures.bias),
  'Mean error': formatScore(figures.meanError),
  Spread: formatScore(figures.spread),
});

const percent = (share: number): number => Math.round(share * 100);

const formatRate = (rate: Rate | null): string =>
  rate ? `${rate.count} of ${rate.of} (${percent(rate.low)}–${percent(rate.high)}%)` : NO_FIGURE;

export const verdictFigures = ({ falsePasses, falseFails, kappa }: VerdictFigures) => ({
  'False passes': formatRate(falsePasses),
  'False fails': formatRate(falseFails),
  Kappa: kappa ? `${formatScore(kappa.value)} (${formatScore(kappa.low)} to ${formatScore(kappa.high)})` : NO_FIGURE,
});

const GRAVEST_FIRST: readonly MeasuredSample['disagreement'][] = ['false pass', 'false fail', 'out of band'];

/** `isExplained` says which rows show the judge's reasons unasked. */
export const disagreementRows = (
  samples: readonly (MeasuredSample & { readonly model?: string })[],
  isExplained: (sample: MeasuredSample) => boolean = () => true,
): Row[] =>
  GRAVEST_FIRST.flatMap((kind) => samples.filter(({ disagreement }) => disagreement === kind)).map((sample) => {
    const { file, model, expected, score, disagreement, failures = [], dimensions = [] } = sample;
    return {
      name: file,
      at: topOf(file),
      figures: { ...(model && { Model: model }), Expected: formatScore(expected), Judged: formatScore(score) },
      note: disagreement,
      details: [
        ...(disagreement === 'false fail' ? failures : []),
        ...dimensions.map((each) => describeDimension(each)),
      ],
      explained: isExplained(sample),
    };
  });
