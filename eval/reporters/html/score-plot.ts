import { groupBy } from '../../core/lists.ts';
import { plural } from '../../core/text.ts';
import { formatScore } from '../figures.ts';
import type { Charts, Point } from '../section.ts';
import { html, type Markup } from './template.ts';

const SIZE = 320;
const MARGIN = 40;
const RADIUS = 4.5;

/** Scores on different scales, or in different bands, cannot share axes, so each kind gets a plot. */
export function scorePlots({ title, points, band }: NonNullable<Charts['plots']>[number]): (Markup | undefined)[] {
  const kinds = groupBy(points, ({ scale, tolerance = band }) => `${scale?.low} ${scale?.high} ${tolerance}`);
  return [...kinds.values()].map((kind) => scorePlot(title, kind, kind[0]?.tolerance ?? band));
}

/** Labels across and the judge's scores up, with the band when there is a tolerance. An unscored sample has no point. */
function scorePlot(title: string, samples: readonly Point[], tolerance?: number): Markup | undefined {
  const points = samples.flatMap((sample) => (sample.score === null ? [] : { ...sample, score: sample.score }));
  if (points.length === 0) return undefined;
  const values = points.flatMap(({ expected, score }) => [expected, score]);
  const scale = points[0]?.scale ?? { low: 1, high: 5 };
  const [first, last] = [Math.floor(Math.min(scale.low, ...values)), Math.ceil(Math.max(scale.high, ...values))];
  const padding = (last - first) / 16;
  const [low, high] = [first - padding, last + padding];
  const x = (value: number) => Math.round(((value - low) / (high - low)) * SIZE * 10) / 10;
  const y = (value: number) => Math.round((SIZE - x(value)) * 10) / 10;
  const step = Math.ceil((last - first) / 10);
  const ticks = Array.from({ length: Math.floor((last - first) / step) + 1 }, (_, i) => first + i * step);
  const width = Math.min(SIZE, x(low + (tolerance ?? 0)));
  const band = `M0 ${SIZE}V${SIZE - width}L${SIZE - width} 0H${SIZE}V${width}L${width} ${SIZE}Z`;

  const marks = points.map(({ file, expected, score, status = 'info' }) => {
    const tip = html`<title>${file}: expected ${formatScore(expected)}, judged ${formatScore(score)}</title>`;
    // A failure has its own shape, so that colour is not the only sign.
    return status === 'fail'
      ? html`<path class="point fail" d="M${x(expected)} ${y(score) - 7}l7 7-7 7-7-7z">${tip}</path>`
      : html`<circle class="point ${status}" cx="${x(expected)}" cy="${y(score)}" r="${RADIUS}">${tip}</circle>`;
  });
  const grid = ticks.map(
    (tick) =>
      html`<path class="grid" d="M${x(tick)} 0V${SIZE}M0 ${y(tick)}H${SIZE}" />
        <text x="${x(tick)}" y="${SIZE + 15}">${tick}</text><text x="-10" y="${y(tick) + 4}">${tick}</text>`,
  );
  const unscored = samples.length - points.length;
  return html`<figure class="card">
    <figcaption>${title}</figcaption>
    <svg viewBox="${-MARGIN} -4 ${SIZE + MARGIN + 4} ${SIZE + MARGIN + 4}" role="img" aria-label="${title}">
      ${grid} ${tolerance !== undefined && html`<path class="band" d="${band}" />`}
      <path class="diagonal" d="M0 ${SIZE}L${SIZE} 0" />
      ${marks}
      <text x="${SIZE / 2}" y="${SIZE + 34}">Expected</text>
      <text transform="translate(-28 ${SIZE / 2}) rotate(-90)">Judged</text>
    </svg>
    <p class="muted small">
      ${tolerance !== undefined && `The band is ±${tolerance}. A diamond failed.`}
      ${unscored > 0 && `Not shown: ${plural(unscored, 'unscored sample')}.`}
    </p>
  </figure>`;
}
