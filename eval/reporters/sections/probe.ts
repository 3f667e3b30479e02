import { groupBy } from '../../core/lists.ts';
import type { ProbedHook, ProbedPart, ProbeReport } from '../../core/probe-report.ts';
import { formatCount, plural } from '../../core/text.ts';
import { countFindings, listKinds } from '../findings.ts';
import type { Row, SectionModule, Table } from '../section.ts';

const ACCEPT = 'what did not run leaves no verdict; plugin_probe.accept_skipped in config.json accepts a kind of it';

export const probe: SectionModule<ProbeReport> = {
  outline: (report) => ({
    title: 'Probe',
    outcome: report.verdict,
    summary: countFindings(report),
    facts: [
      describeRun(report),
      ...(report.ignoredVariables ?? []).map((name) => `plugin_probe.env cannot set ${name}, so it was left out`),
    ],
    help: report.skipped.some(({ accepted, kind }) => !accepted && kind !== 'unfinished') ? [ACCEPT] : [],
    findings: report.findings,
    rules: report.rules,
    tables: [
      { title: 'Characters in every conversation', subject: 'Plugin', rows: costRows(report) },
      { title: 'Hooks and servers', subject: 'Part', rows: timeRows(report) },
      ...guardTables(report),
      { title: 'Not run', subject: 'Place', rows: skippedRows(report) },
    ],
  }),
};

function describeRun({ checked: { hostLoads = 0, ...parts }, hostVersion, sandboxed }: ProbeReport): string {
  const loaded = hostVersion
    ? `${plural(hostLoads, 'plugin')} in Claude Code ${hostVersion}`
    : 'nothing in Claude Code';
  return `Ran ${listKinds(parts) || 'no hook or server'}, and loaded ${loaded}, ${sandboxed ? 'in the' : 'with no'} sandbox`;
}

const costRows = ({ plugins }: ProbeReport): Row[] =>
  plugins
    .toSorted((a, b) => b.context.total - a.context.total)
    .map(({ name, context }) => ({
      name,
      figures: {
        Listing: formatCount(context.listing),
        Tools: formatCount(context.tools),
        'Session start': formatCount(context.sessionStart),
        'Each prompt': formatCount(context.eachPrompt),
        Total: formatCount(context.total),
      },
    }));

/** The slowest come first. */
function timeRows({ plugins }: ProbeReport): Row[] {
  const parts: (ProbedPart & { note: string })[] = plugins.flatMap(({ hooks, module, servers }) => [
    ...hooks.map((hook) => ({ ...hook, note: `${hook.event} hook` })),
    ...(module ? [{ ...module, note: `hooks module, on ${module.events.join(', ')}` }] : []),
    ...servers.map((server) => ({ ...server, note: `server ${server.name}, ${plural(server.tools.length, 'tool')}` })),
  ]);
  return parts
    .toSorted((a, b) => b.milliseconds - a.milliseconds)
    .map(({ file, line, milliseconds, note, left }) => ({
      name: `${file}:${line}`,
      figures: { Time: `${formatCount(milliseconds)} ms` },
      note: left ? `${note}; leaves ${left.join(', ')} running` : note,
    }));
}

const DECISIONS = { deny: 'BLOCKS', ask: 'ASKS', allow: 'approves', none: 'ignores' };
const MOST_COLUMNS = 4;

/** A few guards of one file to a table. */
function guardTables({ plugins }: ProbeReport): Table[] {
  const guards = plugins.flatMap(({ hooks }) => hooks.filter((hook) => hook.dangerousCalls));
  return [...groupBy(guards, ({ file }) => file)].flatMap(([file, ofFile]) =>
    [...groupBy(ofFile, (guard) => Math.floor(ofFile.indexOf(guard) / MOST_COLUMNS)).values()].map((some) => ({
      title: `Guards in ${file}`,
      subject: 'Dangerous call',
      rows: guardRows(some),
    })),
  );
}

/** A row for each call, and a column for each guard, which the line of its command names. */
function guardRows(guards: readonly ProbedHook[]): Row[] {
  const cells = guards.flatMap(({ line, dangerousCalls = [] }, index) => {
    const sharesLine = guards.filter((other) => other.line === line).length > 1;
    const heading = `Line ${line}${sharesLine ? ` (${index + 1})` : ''}`;
    return dangerousCalls.map(({ call, decision }) => ({ call, figure: [heading, DECISIONS[decision]] as const }));
  });
  return [...groupBy(cells, ({ call }) => call)].map(([name, row]) => ({
    name,
    figures: Object.fromEntries(row.map(({ figure }) => figure)),
  }));
}

const skippedRows = ({ skipped }: ProbeReport): Row[] =>
  skipped.map(({ file, line, kind, reason, accepted }) => ({
    name: `${file}:${line}`,
    status: 'skipped',
    figures: { Kind: accepted ? `${kind}, accepted` : kind },
    note: reason,
    at: { file, line, column: 1 },
  }));
