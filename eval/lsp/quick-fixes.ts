// The edits that are offered for a finding. Each is tried in memory first.
import { posix } from 'node:path';
import type { Finding } from '../core/lint-report.ts';
import { keptIn } from '../core/lists.ts';
import { applyEdits } from '../lint/fix/apply-edits.ts';
import { findHarm, type Pass } from '../lint/fix/harm.ts';
import { planFixes } from '../lint/fix/plan-fixes.ts';
import type { Edit } from '../source/edit.ts';
import { statusOf } from '../source/file-system.ts';
import { parseFrontMatter } from '../source/front-matter.ts';
import { lineStarts, offsetsOf } from '../source/location.ts';
import { contentOf, sourceOf, type SourceFile } from '../source/source-file.ts';
import type { Check } from './live-root.ts';
import { silencingEdits } from './silence.ts';

export interface QuickFix {
  readonly title: string;
  readonly mends: boolean;
  readonly file: SourceFile;
  readonly edits: readonly Edit[];
}

/** Some editors ask at each move of the cursor, so the answers last as long as their check. */
const offers = new WeakMap<Finding, QuickFix[]>();
const plans = new WeakMap<Check, ReturnType<typeof planFixes>>();

export async function quickFixesFor(finding: Finding, check: Check): Promise<QuickFix[]> {
  const fixes = offers.get(finding) ?? [...(await mend(finding, check)), ...(await silence(finding, check))];
  offers.set(finding, fixes);
  return fixes;
}

const textAfter = (file: SourceFile, edits: readonly Edit[]): string =>
  contentOf({ ...file, raw: applyEdits(file, edits) });

/** `--fix` must be willing to change the file, and this fix must do no harm without the others. */
async function mend({ fix, help }: Finding, check: Check): Promise<QuickFix[]> {
  const { files, pass, rehearse } = check;
  const file = fix && pass.project.sources.get(fix.file);
  if (fix?.kind !== 'edit' || !file) return [];
  const plan = keptIn(plans, check, () => planFixes(pass, rehearse, (path) => statusOf(files, path)?.real === path));
  if (!(await plan).changes.some(({ path }) => path === file.path)) return [];
  const edits = fix.edits.map((edit) => {
    const [start, end] = offsetsOf(file, edit);
    return { start, end, text: edit.text };
  });
  const after = await rehearse(new Map([[file.path, textAfter(file, edits)]]));
  if (findHarm(pass, after, new Set([file.path])).size > 0) return [];
  return [{ title: `Fix: ${help}`, mends: true, file, edits }];
}

/** The narrowest comment that silences the finding and changes nothing else. */
async function silence(finding: Finding, check: Check): Promise<QuickFix[]> {
  const { files, pass, rehearse } = check;
  const { rule } = finding;
  const file = pass.project.sources.get(finding.file);
  const real = statusOf(files, finding.file)?.real;
  if (!file || real === undefined) return [];
  const isOwn = (each: { rule: string; file: string }) => each.rule === rule && each.file === file.path;
  const count = ({ findings }: Pass) => findings.filter(isOwn).length;
  const rest = ({ findings }: Pass) => findings.flatMap((each) => (isOwn(each) ? [] : each.rule)).toSorted();
  const inString = await startsInString(file, finding.line, real, check);
  for (const { reach, edit } of silencingEdits(file, finding, inString)) {
    const text = textAfter(file, [edit]);
    if (fieldsOf(sourceOf(file.path, text)) !== fieldsOf(file)) continue;
    const after = await rehearse(new Map([[real, text]]));
    if (count(after) < count(pass) && rest(after).join() === rest(pass).join())
      return [{ title: `Silence ${rule} ${reach}`, mends: false, file, edits: [edit] }];
  }
  return [];
}

const scriptsOf = ({ project }: Pass) => project.plugins.flatMap(({ programs }) => programs.scripts);

/** Whether a script's line starts inside a string or a here-document. Only there does a stray bracket still parse. */
async function startsInString(file: SourceFile, line: number, real: string, check: Check): Promise<boolean> {
  if (!scriptsOf(check.pass).some(({ path, language }) => path === file.path && language)) return false;
  const start = lineStarts(file)[line - 1] ?? 0;
  const spoilt = await check.rehearse(new Map([[real, textAfter(file, [{ start, end: start, text: ')\n' }])]]));
  return !scriptsOf(spoilt).some(({ path, syntaxError }) => path === file.path && syntaxError);
}

/** Inside a value of several lines, a `#` would be part of the value. */
const fieldsOf = (file: SourceFile): string | undefined =>
  posix.extname(file.path).toLowerCase() === '.md' ? JSON.stringify(parseFrontMatter(file).fields.value) : undefined;
