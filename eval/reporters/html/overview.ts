// The two summaries that stand above a section's findings.
import { SEVERITIES, type Finding, type PluginSummary } from '../../core/lint-report.ts';
import { groupBy } from '../../core/lists.ts';
import { lookUp } from '../../core/objects.ts';
import { byCodePoint, formatCount } from '../../core/text.ts';
import { isWithin } from '../../source/paths.ts';
import { countOf, listKinds } from '../findings.ts';
import type { NamedSection } from '../outline.ts';
import { badge } from './table.ts';
import { html, withCode, type Markup } from './template.ts';

interface Entry {
  readonly key: string;
  readonly findings: readonly Finding[];
  readonly view: Markup;
}

const SHARED = html`<p>In one folder, so counted together:</p>`;

export const ruleAnchor = ({ id }: NamedSection, rule: string): string => `${id}-${rule}`;

export const overview = (section: NamedSection): Markup =>
  html`<div class="overview">${panel('Plugins', pluginEntries(section))} ${panel('Rules', ruleEntries(section))}</div>`;

/** A finding belongs to the deepest plugin folder that holds its file. Plugins that share a folder share an entry. */
function pluginEntries({ plugins = [], findings = [] }: NamedSection): Entry[] {
  if (plugins.length === 0) return [];
  const folders = groupBy(plugins, ({ folder }) => (folder === '.' ? '' : folder));
  const deepestFirst = [...folders.keys()].sort((a, b) => b.length - a.length);
  const owned = groupBy(findings, ({ file }) => deepestFirst.find((folder) => isWithin(folder, file)));
  const outside = owned.get(undefined);
  return [
    ...[...folders].map(([key, group]) => ({
      key,
      findings: owned.get(key) ?? [],
      view: html`${group.length > 1 && SHARED}${group.map(pluginView)}`,
    })),
    ...(outside ? [{ key: '', findings: outside, view: html`<p>Outside the plugins</p>` }] : []),
  ];
}

const pluginView = ({ name, version, folder, checked }: PluginSummary): Markup =>
  html`<p title="${folder}"><span class="name">${name}</span> <span class="muted small">${version}</span></p>
    <p class="muted small">${listKinds(checked)}</p>`;

const ruleEntries = (section: NamedSection): Entry[] =>
  [...groupBy(section.findings ?? [], ({ rule }) => rule)].map(([key, findings]) => ({
    key,
    findings,
    view: html`<p class="name" id="${ruleAnchor(section, key)}">${key}</p>
      <p class="muted small">${withCode(lookUp(section.rules ?? {}, key)?.why ?? '')}</p>`,
  }));

const worstFirst = (a: Entry, b: Entry): number =>
  SEVERITIES.map((each) => countOf(b.findings, each) - countOf(a.findings, each)).find(Boolean) ??
  byCodePoint(a.key, b.key);

function panel(title: string, entries: readonly Entry[]): Markup | undefined {
  if (entries.length === 0) return undefined;
  const items = entries.toSorted(worstFirst).map(({ findings, view }) => {
    const badges = SEVERITIES.map((severity) => {
      const count = countOf(findings, severity);
      return count > 0 && badge(severity, `${formatCount(count)} ${severity}`);
    });
    return html`<li>
      <div>${view}</div>
      <div class="counts">${findings.length > 0 ? badges : badge('skipped', 'no findings')}</div>
    </li>`;
  });
  return html`<div class="card panel">
    <h3>${title}</h3>
    <ul tabindex="0" aria-label="${title} with their findings">
      ${items}
    </ul>
  </div>`;
}
