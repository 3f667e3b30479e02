import { groupBy } from '../../core/lists.ts';
import type { Edit } from '../../source/edit.ts';
import { contentOf, sourceOf, type SourceFile } from '../../source/source-file.ts';
import { applyEdits, takeEdits } from './apply-edits.ts';
import { findHarm, type Pass } from './harm.ts';

export interface Change {
  readonly path: string;
  readonly rules: readonly string[];
  readonly text?: { readonly before: SourceFile; readonly after: SourceFile };
  readonly runBit?: boolean;
}

/** Text in another encoding could not be written back byte for byte. */
const isUtf8 = (file?: SourceFile): boolean => file?.encoding === 'UTF-8';

/** Lints the root as it would be with these files changed. */
export type Rehearse = (drafts: ReadonlyMap<string, string>) => Promise<Pass>;

/** One fix can uncover another, as when a path is mended and its script turns out to lack the run bit. */
const MOST_PASSES = 10;

/**
 * Works out every change in memory. A file whose fixes would do harm is left alone, and named with what they would do.
 * Each round leaves out every file that is blamed, so the number of rounds does not grow with the number of files.
 */
export async function planFixes(
  first: Pass,
  rehearse: Rehearse,
  canWrite: (path: string) => boolean,
): Promise<{ changes: Change[]; withheld: [path: string, effect: string][] }> {
  const withheld = new Map<string, string>();
  for (;;) {
    const { changes, last } = await settle(first, rehearse, (path) => !withheld.has(path) && canWrite(path));
    const harm = findHarm(first, last, new Set(changes.keys()));
    for (const [path, effect] of harm) withheld.set(path, effect);
    if (harm.size > 0) continue;
    for (const { fix } of last.findings)
      if (fix && fix.kind !== 'run-bit' && !isUtf8(last.project.sources.get(fix.file)))
        withheld.set(fix.file, 'change its encoding');
    // A file that only a withheld fix would have loaded is no concern of the user's yet.
    const fixable = new Set(last.findings.map(({ fix }) => fix?.file));
    return { changes: [...changes.values()], withheld: [...withheld].filter(([path]) => fixable.has(path)) };
  }
}

async function settle(first: Pass, rehearse: Rehearse, allowed: (path: string) => boolean) {
  const changes = new Map<string, Change>();
  const fixesOf = ({ findings }: Pass) =>
    findings.flatMap(({ rule, fix }) => (fix && allowed(fix.file) ? [{ rule, fix }] : []));
  let last = first;
  for (let count = 0; count < MOST_PASSES; count++) {
    let edited = false;
    for (const [path, fixes] of groupBy(fixesOf(last), ({ fix }) => fix.file)) {
      const file = last.project.sources.get(path);
      if (!file || !isUtf8(file)) continue;
      const edits: Edit[] = [];
      const taken = fixes.filter(({ fix }) =>
        fix.kind === 'edit' ? takeEdits(edits, fix.edits) : fix.kind === 'line-ends',
      );
      const unix = taken.some(({ fix }) => fix.kind === 'line-ends');
      const raw = applyEdits(unix ? { ...file, raw: file.text } : file, edits);
      if (raw === file.raw) continue;
      const earlier = changes.get(path);
      const text = { before: earlier?.text?.before ?? file, after: sourceOf(path, contentOf({ ...file, raw })) };
      changes.set(path, { path, rules: [...(earlier?.rules ?? []), ...taken.map(({ rule }) => rule)], text });
      edited = true;
    }
    if (!edited) break;
    last = await rehearse(
      new Map([...changes.values()].flatMap(({ path, text }) => (text ? [[path, contentOf(text.after)]] : []))),
    );
  }
  for (const { rule, fix } of fixesOf(last).filter((each) => each.fix.kind === 'run-bit')) {
    const earlier = changes.get(fix.file);
    changes.set(fix.file, { ...earlier, path: fix.file, rules: [...(earlier?.rules ?? []), rule], runBit: true });
  }
  return { changes, last };
}
