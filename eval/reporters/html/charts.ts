import type { CasesReport } from '../../core/cases-report.ts';
import type { DriftReport } from '../../core/drift-report.ts';
import type { JudgeRun } from '../../core/judge-run.ts';
import type { Report } from '../../core/report.ts';
import { formatCount } from '../../core/text.ts';
import { figure, signed } from '../outline/figures.ts';
import type { Section } from '../outline/section.ts';
import { scorePlot } from './score-plot.ts';
import { html, type Markup } from './template.ts';

const MOST_MOVES = 10;

/** The pictures of one section: its scores, their movement and its tokens. */
export function chartsOf(id: Section['id'], report: Report): Markup | undefined {
  const part = id === 'errors' ? undefined : report[id];
  const drift = id === 'tier2' ? report.tier2 : undefined;
  const plots = drift ? [scorePlot('Expected against judged', drift.samples, drift.tolerance)] : [];
  if (id === 'calibration' && report.calibration) {
    const { models, rubrics } = report.calibration;
    for (const { model } of models) {
      const samples = rubrics.flatMap((each) => (each.model === model ? each.samples : []));
      plots.push(scorePlot(`Expected against judged: ${model}`, samples));
    }
  }
  if (!part || !('tokens' in part)) return undefined;
  return html`<div class="charts">
    ${plots}
    <div class="stack">${tokenMeter(part)} ${drift && movement(drift)}</div>
  </div>`;
}

const percent = (share: number): string => `${(share * 100).toFixed(1)}%`;

function tokenMeter(run: JudgeRun | CasesReport): Markup {
  const { hard } = run.tokens;
  const soft = 'mode' in run ? run.tokens.soft : undefined;
  const planned = 'mode' in run && run.mode === 'dry-run';
  const count = planned ? run.tokens.estimated : run.tokens.used;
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

function movement({ samples }: DriftReport): Markup | undefined {
  const moves = samples
    .flatMap((sample) =>
      sample.score === null || sample.recorded === undefined ? [] : { ...sample, move: sample.score - sample.recorded },
    )
    .sort((a, b) => Math.abs(b.move) - Math.abs(a.move));
  if (moves.length === 0) return undefined;
  const reach = 2 * Math.max(1, Math.abs(moves[0]?.move ?? 0));
  const bars = moves.slice(0, MOST_MOVES).map(({ rubric, kind, file, status, recorded, score, move }) => {
    const box = `left:${percent(0.5 + Math.min(0, move) / reach)};width:${percent(Math.abs(move) / reach)}`;
    return html`<li title="${file}: ${figure(recorded)} recorded, ${figure(score)} now">
      <span class="label">${rubric} (${kind})</span>
      <span class="meter">
        <span class="bar ${status}" style="${box}"></span><span class="tick" style="left:50%"></span>
      </span>
      <span class="figure">${signed(move)}</span>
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
