import { createHash } from 'node:crypto';
import { outline, type NamedSection } from '../outline.ts';
import { OUTCOMES, remarksOf } from '../section.ts';
import type { Detail, Reporter } from '../reporter.ts';
import { chartsView } from './charts.ts';
import { FILTER_SCRIPT, findingsView, fixesView } from './findings.ts';
import { overview } from './overview.ts';
import { STYLES } from './styles.ts';
import { badge, tableView } from './table.ts';
import { html, type Markup } from './template.ts';
import packageJson from '../../../package.json' with { type: 'json' };

/** One file that asks for nothing. It reads whole without its script, which only filters. */
export const renderHtml: Reporter = (report, { detail, checkout }) => {
  const { outcome, headline, sections: inOrder } = outline(report, 'verbose');
  const sections = inOrder.toSorted((a, b) => troubleOf(b) - troubleOf(a));
  const { marketplace, plugins = [] } = report.tier1 ?? {};
  const name = marketplace ?? (plugins.length === 1 ? plugins[0]?.name : checkout?.folder);
  const scriptHash = createHash('sha256').update(FILTER_SCRIPT).digest('base64');
  const page = html`<!doctype html>
    <html lang="en">
      <head>
        <meta charset="utf-8" />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <meta
          http-equiv="Content-Security-Policy"
          content="default-src 'none'; style-src 'unsafe-inline'; script-src 'sha256-${scriptHash}'"
        />
        <title>${name && `${name} · `}skillgate: ${headline}</title>
        ${{ markup: `<style>${STYLES}</style>` }}
      </head>
      <body>
        <header class="${outcome}">
          <div class="spread">
            <p class="project"><strong>${name}</strong> ${checkout?.commit && commitView(checkout.commit)}</p>
            <p class="muted">skillgate ${packageJson.version} · exit code ${report.exitCode}</p>
          </div>
          <h1>${headline}</h1>
          <nav>${sections.map(summaryCard)}</nav>
        </header>
        <main>
          ${sections.filter((each) => each.outcome !== 'inapplicable').map((section) => sectionView(section, detail))}
        </main>
        ${{ markup: `<script>${FILTER_SCRIPT}</script>` }}
      </body>
    </html>`;
  return `${page.markup}\n`;
};

const troubleOf = ({ outcome }: NamedSection): number => ['warn', 'incomplete', 'fail'].indexOf(outcome);

const commitView = (commit: string): Markup =>
  html`<span class="muted" title="${commit}">at <code>${commit.slice(0, 12)}</code></span>`;

const summaryCard = ({ id, title, outcome, summary }: NamedSection): Markup =>
  html`<a class="card" href="#${id}">
    <span class="spread"><strong>${title}</strong> ${badge(outcome, OUTCOMES[outcome])}</span>
    <span class="muted">${summary}</span>
  </a>`;

function sectionView(section: NamedSection, detail: Detail): Markup {
  const problems = section.problems?.map(
    ({ status, note = '' }) =>
      html`<div class="card problem ${status}">
        ${badge(status)} ${note.split('\n').map((line) => html`<p>${line}</p>`)}
      </div>`,
  );
  return html`<section id="${section.id}">
    <h2>${section.title}</h2>
    <ul class="facts muted">
      ${remarksOf(section).map((fact) => html`<li>${fact}</li>`)}
    </ul>
    ${problems} ${overview(section)} ${findingsView(section, detail)} ${fixesView(section)}
    ${section.charts && chartsView(section.charts)} ${section.tables?.map(tableView)}
  </section>`;
}
