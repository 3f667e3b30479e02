import { formatCount } from '../../core/text.ts';
import { formatChange, formatScore } from '../figures.ts';
import type { Charts } from '../section.ts';
import { scorePlots } from './score-plot.ts';
import { html, type Markup } from './template.ts';

const MOST_MOVES = 10;

export const chartsView = ({ plots = [], tokens, moves }: Charts): Markup =>
  html`<div class="charts">
    ${plots.map(scorePlots)}
    <div class="stack">${tokens.count > 0 && tokenMeter(tokens)} ${movement(moves)}</div>
  </div>`;

const percent = (share: number): string => `${(share * 100).toFixed(1)}%`;

function tokenMeter({ count, planned, soft, hard }: Charts['tokens']): Markup {
  const whole = Math.max(hard, count, 1);
  const kind = count > hard ? 'fail' : count > (soft ?? hard) ? 'warning' : 'info';
  const tick = (cap: number) => html`<span class="tick" style="left:${percent(Math.min(cap / whole, 1))}"></span>`;
  const caps =
    soft === undefined
      ? `The cap is ${formatCount(hard)}.`
      : `The marks are the soft cap, ${formatCount(soft)}, and the hard cap, ${formatCount(hard)}.`;
  return html`<figure class="card">
    <figcaption>Tokens against the caps</figcaption>
    <p><span class="large">${formatCount(count)}</span> ${planned ? 'estimated' : 'used'}</p>
    <div class="meter">
      <span class="bar ${kind}" style="width:${percent(count / whole)}"></span>
      ${soft !== undefined && tick(soft)} ${tick(hard)}
    </div>
    <p class="muted small">${caps}</p>
  </figure>`;
}

function movement(samples: Charts['moves'] = []): Markup | undefined {
  const moves = samples
    .flatMap((sample) =>
      sample.score === null || sample.recorded === undefined ? [] : { ...sample, move: sample.score - sample.recorded },
    )
    .sort((a, b) => Math.abs(b.move) - Math.abs(a.move));
  if (moves.length === 0) return undefined;
  const reach = 2 * Math.max(1, Math.abs(moves[0]?.move ?? 0));
  const bars = moves.slice(0, MOST_MOVES).map(({ label, file, status, recorded, score, move }) => {
    const box = `left:${percent(0.5 + Math.min(0, move) / reach)};width:${percent(Math.abs(move) / reach)}`;
    return html`<li title="${file}: ${formatScore(recorded)} recorded, ${formatScore(score)} now">
      <span class="label">${label}</span>
      <span class="meter">
        <span class="bar ${status}" style="${box}"></span><span class="tick" style="left:50%"></span>
      </span>
      <span class="figure">${formatChange(move)}</span>
    </li>`;
  });
  return html`<figure class="card">
    <figcaption>Movement against the record</figcaption>
    <ul class="moves small">
      ${bars}
    </ul>
    ${moves.length > MOST_MOVES && html`<p class="muted small">The ${MOST_MOVES} largest of ${moves.length} moves.</p>`}
  </figure>`;
}
