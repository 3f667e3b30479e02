// Finds candidates only. `isLinkTarget` in markdown.ts says whether one is a link, and is asked when it leads nowhere.
import { oncePerFile, type SourceFile } from './source-file.ts';

export interface LinkCandidate {
  readonly offset: number;
  /** As written, without its query and anchor. Empty for a link within the page. */
  readonly written: string;
  /** `written` as a path. */
  readonly path: string;
  /** With its `#`. */
  readonly anchor?: { readonly offset: number; readonly written: string };
}

/** What follows the label of a link, or of a link's definition. The first group that matches stands before the target. */
const LINK =
  /(\]\(\s{0,9})(?:<([^<>\n]{1,500})>|((?:[^\s()<>]|\([^\s()]{0,99}\)){1,500}))(?:\s{1,9}["'][^\n]{0,300}?)?\)|(\]:(?<=^ {0,3}\[[^\]^\n]{1,200}\]:) {1,9})(\S{1,500})$/gm;
/** A URL, an absolute path, or a blank to fill in. */
const NOT_RELATIVE = /^[a-z][\w+.-]*:|^[/~]|[{}$*<>[\]|"'`…]|\.\.\./i;

/** Whatever looks like a relative link, from `bodyStart` on. */
export const findLinks = oncePerFile(search);

function search({ text }: SourceFile, bodyStart: number): LinkCandidate[] {
  const links: LinkCandidate[] = [];
  if (!text.includes('](') && !text.includes(']: ')) return links;
  for (let match = LINK.exec(text); match; match = LINK.exec(text)) {
    const target = match[2] ?? match[3] ?? match[5] ?? '';
    const written = target.replace(/[#?].*/, '');
    const offset = match.index + (match[1] ?? match[4] ?? '').length + (match[2] ? 1 : 0);
    if (offset < bodyStart || NOT_RELATIVE.test(written)) continue;
    const hash = target.search(/#[^{}$<>[\]]+$/);
    const anchor = hash < 0 ? undefined : { offset: offset + hash, written: target.slice(hash) };
    links.push({ offset, written, path: decode(written), anchor });
  }
  return links;
}

export function decode(link: string): string {
  if (!/[%\\]/.test(link)) return link;
  try {
    return decodeURIComponent(link).replace(/\\(?=[_()])/g, '');
  } catch {
    return link;
  }
}

/** A line that could be a heading, in Markdown or in HTML. */
const HEADING = /^[ \t>*+-]{0,20}#{1,6}[ \t]+(.{1,500})|^(.{1,500})\n {0,3}[=-]+ *$|<h[1-6][^>]{0,200}>(.{1,500})/gm;
const NAMED = /\b(?:id|name)=["']?([^\s"'>]+)|\{#([\w-]+)\}/g;

/** The anchors that GitHub gives a page, in lower case. A line in code that looks like a heading counts too. */
export const anchorsOf = oncePerFile((file): ReadonlySet<string> => {
  const anchors = new Set<string>();
  const repeats = new Map<string, number>();
  for (const [, atx, setext, html] of file.text.matchAll(HEADING)) {
    const slug = slugOf(atx ?? setext ?? html ?? '');
    const nth = repeats.get(slug) ?? 0;
    repeats.set(slug, nth + 1);
    anchors.add(nth === 0 ? slug : `${slug}-${nth}`);
  }
  for (const [, named, braced] of file.text.matchAll(NAMED)) anchors.add((named ?? braced ?? '').toLowerCase());
  return anchors;
});

function slugOf(heading: string): string {
  const shown = heading
    .replace(/\s#+\s*$/, '')
    .trim()
    .replace(/`([^`]*)`|!\[[^\]]*\]\([^)]*\)|\]\([^)]*\)|<\/?[a-z][^>]*>|&#?\w+;|\b_(\w.*?)_\b/gi, '$1$2')
    .toLowerCase();
  // The Unicode tables are slow to compile.
  return shown.replace(/^[ -~]*$/.test(shown) ? /[^\w -]/g : /[^\p{L}\p{M}\p{Nd}_ -]/gu, '').replaceAll(' ', '-');
}
