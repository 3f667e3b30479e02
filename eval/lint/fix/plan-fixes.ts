import { groupBy } from '../../core/lists.ts';
import type { Edit } from '../../source/edit.ts';
import { sourceOf, type SourceFile } from '../../source/source-file.ts';
import type { RawFinding } from '../findings.ts';
import { applyEdits, takeEdits } from './apply-edits.ts';

export interface Change {
  readonly path: string;
  readonly rules: readonly string[];
  readonly text?: { readonly before: SourceFile; readonly after: SourceFile };
  readonly runBit?: boolean;
}

export interface Pass {
  readonly sources: ReadonlyMap<string, SourceFile>;
  readonly findings: readonly RawFinding[];
}

/** Lints the root as it would be with these files changed. */
export type Rehearse = (drafts: ReadonlyMap<string, SourceFile>) => Promise<Pass>;

type Changes = ReadonlyMap<string, Change>;

/** One fix can uncover another, as when a path is mended and its script turns out to lack the run bit. */
const MOST_PASSES = 10;

/** Works out every change in memory. A file whose fixes would bring a new finding is left alone, and named. */
export async function planFixes(
  first: Pass,
  rehearse: Rehearse,
  canWrite: (path: string) => boolean,
): Promise<{ changes: Change[]; withheld: string[] }> {
  const fixable = [...new Set(first.findings.flatMap(({ fix }) => fix?.file ?? []))].filter(canWrite);
  const waiting = new Set(fixable);
  const withheld: string[] = [];
  let safe: Changes = new Map();
  // All the files are tried at once. Only when that does harm are they halved, down to the ones that do it.
  const attempt = async (paths: readonly string[]): Promise<void> => {
    for (const path of paths) waiting.delete(path);
    const { changes, last } = await settle(first, rehearse, (path) => !waiting.has(path) && canWrite(path));
    if (!addsFinding(first, last, changes)) {
      safe = changes;
      return;
    }
    for (const path of paths) waiting.add(path);
    if (paths.length <= 1) withheld.push(...paths);
    else for (const half of [paths.slice(0, paths.length >> 1), paths.slice(paths.length >> 1)]) await attempt(half);
  };
  await attempt(fixable);
  return { changes: [...safe.values()], withheld };
}

async function settle(first: Pass, rehearse: Rehearse, allowed: (path: string) => boolean) {
  const changes = new Map<string, Change>();
  const fixesOf = ({ findings }: Pass) =>
    findings.flatMap(({ rule, fix }) => (fix && allowed(fix.file) ? [{ rule, fix }] : []));
  let last = first;
  for (let count = 0; count < MOST_PASSES; count++) {
    let edited = false;
    for (const [path, fixes] of groupBy(fixesOf(last), ({ fix }) => fix.file)) {
      const file = last.sources.get(path);
      // Text in another encoding could not be written back byte for byte.
      if (file?.encoding !== 'UTF-8') continue;
      const edits: Edit[] = [];
      const taken = fixes.filter(({ fix }) =>
        fix.kind === 'edit' ? takeEdits(edits, fix.edits) : fix.kind === 'line-ends',
      );
      const unix = taken.some(({ fix }) => fix.kind === 'line-ends');
      const raw = applyEdits(unix ? { ...file, raw: file.text } : file, edits);
      if (raw === file.raw) continue;
      const earlier = changes.get(path);
      const text = { before: earlier?.text?.before ?? file, after: sourceOf(path, file.bom ? `\uFEFF${raw}` : raw) };
      changes.set(path, { path, rules: [...(earlier?.rules ?? []), ...taken.map(({ rule }) => rule)], text });
      edited = true;
    }
    if (!edited) break;
    last = await rehearse(
      new Map([...changes.values()].flatMap(({ path, text }) => (text ? [[path, text.after]] : []))),
    );
  }
  for (const { rule, fix } of fixesOf(last).filter((each) => each.fix.kind === 'run-bit')) {
    const earlier = changes.get(fix.file);
    changes.set(fix.file, { ...earlier, path: fix.file, rules: [...(earlier?.rules ?? []), rule], runBit: true });
  }
  return { changes, last };
}

function addsFinding(before: Pass, after: Pass, changes: Changes): boolean {
  const kindOf = ({ rule, file }: RawFinding) => `${rule} ${file}`;
  const allowance = groupBy(before.findings, kindOf);
  // A run bit is not rehearsed, so its finding is still there.
  const left = after.findings.filter(({ fix }) => !(fix?.kind === 'run-bit' && changes.has(fix.file)));
  return left.some((finding) => finding.severity !== 'info' && !allowance.get(kindOf(finding))?.pop());
}
