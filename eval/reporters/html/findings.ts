import { SEVERITIES, type Finding } from '../../core/lint-report.ts';
import { groupBy } from '../../core/lists.ts';
import { byCodePoint, formatCount } from '../../core/text.ts';
import { countOf, diffLines, groupRepeats, splitExcerpt } from '../findings.ts';
import type { NamedSection } from '../outline.ts';
import type { Detail } from '../reporter.ts';
import { ruleAnchor } from './overview.ts';
import { badge } from './table.ts';
import { html, type Markup } from './template.ts';

export const FILTER_SCRIPT = `
function filter(form) {
  const chosen = new FormData(form);
  const words = chosen.get('text').toLowerCase().split(' ');
  const severities = chosen.getAll('severity');
  let shown = 0;
  let all = 0;
  for (const file of form.parentNode.querySelectorAll('.file')) {
    file.hidden = true;
    file.open = Boolean(chosen.get('text') || chosen.get('rule'));
    for (const finding of file.querySelectorAll('.finding')) {
      const text = (file.firstElementChild.textContent + finding.textContent).toLowerCase();
      finding.hidden = !(
        severities.includes(finding.dataset.severity) &&
        ['', finding.dataset.rule].includes(chosen.get('rule')) &&
        words.every((word) => text.includes(word))
      );
      all++;
      if (!finding.hidden) { shown++; file.hidden = false; }
    }
  }
  form.querySelector('output').textContent = shown + ' of ' + all + ' shown';
}
for (const form of document.querySelectorAll('.filter')) {
  form.hidden = false;
  form.addEventListener('input', () => filter(form));
  form.addEventListener('submit', (event) => event.preventDefault());
  filter(form);
}
`;

/** The findings by file, worst file first, and then their repeats, under their filters. */
export function findingsView(section: NamedSection, detail: Detail): Markup | undefined {
  const { findings = [] } = section;
  if (findings.length === 0) return undefined;
  const rank = (group: readonly Finding[]) =>
    SEVERITIES.findIndex((each) => group.some(({ severity }) => severity === each));
  const { shown, groups } = groupRepeats(findings, detail);
  const files = [...groupBy(shown, ({ file }) => file)].sort(([, a], [, b]) => rank(a) - rank(b));
  const rules = [...groupBy(findings, ({ rule }) => rule)].sort(([a], [b]) => byCodePoint(a, b));
  const toggles = SEVERITIES.filter((severity) => countOf(findings, severity) > 0).map(
    (severity) =>
      html`<label>
        <input
          type="checkbox"
          name="severity"
          value="${severity}"
          ${(severity !== 'info' || detail === 'verbose') && 'checked'}
        />
        ${badge(severity, `${formatCount(countOf(findings, severity))} ${severity}`)}
      </label>`,
  );
  return html`<form class="filter" hidden>
      <input type="search" name="text" placeholder="Filter by file or text" aria-label="Filter by file or text" />
      <select name="rule" aria-label="Rule">
        <option value="">All rules</option>
        ${rules.map(([rule, { length }]) => html`<option value="${rule}">${rule} (${formatCount(length)})</option>`)}
      </select>
      ${toggles} <output class="muted"></output>
    </form>
    ${files.map(
      ([file, group]) =>
        html`<div class="card file">
          <h3 class="name">${file}</h3>
          ${group.map((finding) => findingView(finding, section))}
        </div>`,
    )}
    ${groups.map(
      ({ rule, severity, findings: repeats }) =>
        html`<details class="card file">
          <summary>${badge(severity)} ${formatCount(repeats.length)} more of <code>${rule}</code></summary>
          ${repeats.map((finding) => findingView(finding, section, finding.file))}
        </details>`,
    )}`;
}

function findingView(finding: Finding, section: NamedSection, file?: string): Markup {
  const { severity, rule, line, column } = finding;
  const excerpt = splitExcerpt(finding);
  const source = excerpt && html`${excerpt.before}<mark>${excerpt.marked || ' '}</mark>${excerpt.after}`;
  return html`<article class="finding ${severity}" data-severity="${severity}" data-rule="${rule}">
    <p>${badge(severity)} ${finding.message}</p>
    ${source && html`<pre data-line="${line}"><code>${source}</code></pre>`}
    ${finding.doubt && html`<p><strong>Doubt:</strong> ${finding.doubt}</p>`}
    <p><strong>Help:</strong> ${finding.help}${finding.fixable && html` (try <code>--fix</code>)`}</p>
    <p class="muted small">
      ${file && `${file} · `}Line ${line}, column ${column} ·
      <a href="#${ruleAnchor(section, rule)}"><code>${rule}</code></a>
    </p>
  </article>`;
}

export const fixesView = ({ fixes = [] }: NamedSection): Markup[] =>
  fixes.map(({ file, diff, written }) => {
    const kindOf = (line: string) => (line[0] === '+' ? 'pass' : line[0] === '-' ? 'fail' : 'skipped');
    const lines = diffLines(diff);
    return html`<details class="card fix">
      <summary>${written ? 'Fixed' : 'Would fix'} <span class="name">${file}</span></summary>
      <pre><code>${lines.map((line) => html`<span class="${kindOf(line)}">${line}</span>`)}</code></pre>
    </details>`;
  });
