/** A status class sets `--tone`, which badges, bars and points take. */
export const STYLES = `
:root {
  color-scheme: light dark;
  --page: #f6f7f9; --card: #fff; --line: #dcdfe4; --text: #1b2027; --muted: #596270;
  --red: #bf1f2e; --amber: #8a5a00; --green: #17713a; --blue: #1a5fc4;
  --mono: ui-monospace, SFMono-Regular, Menlo, Consolas, "DejaVu Sans Mono", monospace;
}
@media (prefers-color-scheme: dark) {
  :root {
    --page: #0f1217; --card: #181c23; --line: #2f3641; --text: #e4e8ee; --muted: #9ba5b3;
    --red: #ff8585; --amber: #e8b44c; --green: #5fcf86; --blue: #7ab4ff;
  }
}
.critical, .fail { --tone: var(--red); }
.warning, .warn, .error, .incomplete { --tone: var(--amber); }
.pass { --tone: var(--green); }
.info, .dry-run { --tone: var(--blue); }
.skipped, .inapplicable { --tone: var(--muted); }

* { box-sizing: border-box; }
[hidden] { display: none !important; }
body { margin: 0; background: var(--page); color: var(--text); font: 15px/1.5 system-ui, sans-serif; overflow-wrap: anywhere; }
header, main { padding: 28px max(16px, 50% - 520px); }
header { border-top: 6px solid var(--tone); border-bottom: 1px solid var(--line); background: color-mix(in srgb, var(--tone) 7%, var(--page)); }
main { padding-top: 0; }
h1 { margin: 0 0 16px; color: var(--tone); font-size: 34px; line-height: 1.2; }
h2 { margin: 36px 0 4px; font-size: 21px; }
h3 { margin: 24px 0 8px; font-size: 15px; }
p, figure, ul { margin: 0; }
code, .name { font: 13px/1.6 var(--mono); }
.muted { color: var(--muted); }
.small, .small code { font-size: 13px; }
.large { font-size: 26px; font-weight: 600; }
.card { padding: 14px 16px; border: 1px solid var(--line); border-radius: 8px; background: var(--card); }
.badge { padding: 2px 8px; border-radius: 10px; background: color-mix(in srgb, var(--tone) 13%, transparent); color: var(--tone); font-size: 11px; font-weight: 700; letter-spacing: .03em; white-space: nowrap; }
.spread { display: flex; align-items: center; justify-content: space-between; gap: 12px; }
header > .spread { flex-wrap: wrap; gap: 0 12px; }
.project strong { font-size: 18px; }
a { color: inherit; }
nav, .charts, .overview { display: grid; grid-template-columns: repeat(auto-fit, minmax(min(300px, 100%), 1fr)); gap: 12px; }
nav a { text-decoration: none; }
nav a:hover { border-color: var(--muted); }
.facts { margin-bottom: 16px; padding: 0; list-style: none; }
.problem { margin-bottom: 12px; border-left: 4px solid var(--tone); }

.overview:has(.panel) { margin-bottom: 12px; }
.panel ul { max-height: 340px; padding: 0; overflow-y: auto; }
.panel li { display: flex; justify-content: space-between; gap: 12px; padding: 8px 16px; border-top: 1px solid var(--line); }
.panel li:has(:target) { background: color-mix(in srgb, var(--blue) 12%, transparent); }
.panel :target { scroll-margin-top: 8px; }
.counts { display: flex; flex: none; flex-direction: column; align-items: end; gap: 3px; }
@media print { .panel ul { max-height: none; } }

.filter { position: sticky; top: 0; display: flex; flex-wrap: wrap; align-items: center; gap: 8px 12px; padding: 8px 0 12px; background: var(--page); }
.filter [type=search], .filter select { max-width: 100%; height: 34px; padding: 0 10px; border: 1px solid var(--line); border-radius: 6px; background: var(--card); color: inherit; font: inherit; }
.filter [type=search] { flex: 1 1 200px; }
.filter label { display: flex; align-items: center; gap: 2px; cursor: pointer; }
.file, .fix { margin-bottom: 12px; }
.file, .table, .panel { padding: 0; }
.file h3, .file summary, .panel h3 { margin: 0; padding: 9px 16px; font-weight: 600; }
.finding { display: grid; gap: 6px; padding: 12px 16px; border-top: 1px solid var(--line); }
.finding .badge { margin-right: 4px; }
pre { display: flex; gap: 14px; margin: 0; padding: 6px 12px; border-radius: 6px; background: var(--page); font: 13px/1.6 var(--mono); white-space: pre-wrap; }
pre[data-line]::before { flex: none; color: var(--muted); content: attr(data-line); }
mark { border-bottom: 2px solid var(--tone); background: color-mix(in srgb, var(--tone) 15%, transparent); color: inherit; }
.fix pre { margin-top: 8px; }
.fix pre span { display: block; color: var(--tone); }

.stack { display: grid; grid-template-rows: auto 1fr; row-gap: 12px; min-width: 0; }
figcaption { margin-bottom: 8px; font-weight: 600; }
svg { display: block; max-width: 420px; margin: auto; }
svg text { fill: var(--muted); font-size: 11px; text-anchor: middle; }
.grid { stroke: var(--line); }
.diagonal { stroke: var(--muted); stroke-dasharray: 3 4; }
.band { fill: var(--green); opacity: .13; }
.point { fill: var(--tone); fill-opacity: .85; stroke: var(--card); }
.meter { position: relative; display: block; height: 10px; margin: 8px 0; border-radius: 2px; background: var(--page); }
.bar { position: absolute; height: 100%; border-radius: 2px; background: var(--tone); }
.tick { position: absolute; top: -3px; bottom: -3px; border-left: 1px solid var(--muted); }
.moves { padding: 0; }
.moves li { display: grid; grid-template-columns: minmax(0, 1fr) 42% 3.2em; align-items: center; gap: 8px; }
.label { overflow: hidden; text-overflow: ellipsis; white-space: nowrap; }

table { width: 100%; border-collapse: collapse; }
th, td { padding: 8px 12px; text-align: left; vertical-align: baseline; }
th { color: var(--muted); font-size: 13px; white-space: nowrap; }
tbody tr { border-top: 1px solid var(--line); }
.subject { width: 100%; }
.figure { font-variant-numeric: tabular-nums; text-align: right; white-space: nowrap; }
summary { cursor: pointer; }
details ul { margin-top: 4px; padding-left: 18px; font-size: 14px; }
@media (max-width: 720px) {
  .filter { position: static; }
  thead { display: none; }
  tbody tr { display: flex; flex-wrap: wrap; gap: 2px 14px; padding: 10px 14px; }
  tbody tr:first-child { border-top: 0; }
  td { padding: 0; }
  td.figure { text-align: left; white-space: normal; }
  td.figure::before { color: var(--muted); font-size: 13px; content: attr(data-name) " "; }
}
`;
