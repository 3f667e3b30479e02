import type { Skipped } from '../core/lint-report.ts';
import { groupBy } from '../core/lists.ts';
import { formatCount } from '../core/text.ts';
import type { FileTree } from '../source/file-tree.ts';
import { childPath, isWithin, joinPath, parentOf, pathBelow } from '../source/paths.ts';
import type { SourceFile } from '../source/source-file.ts';
import type { Document, PluginParts, Reference } from './model.ts';

type Candidate = Pick<Reference, 'form' | 'offset' | 'written'> & {
  readonly bases: readonly string[];
  readonly rest: string;
};

const LINK =
  /\]\(\s{0,9}(?:<([^<>\n]{1,500})>|((?:[^\s()<>]|\([^\s()]{0,99}\)){1,500}))(?:\s{1,9}["'][^\n]{0,300}?)?\)|^ {0,3}\[[^\]^\n]{1,200}\]: {1,9}(\S{1,500})$/dgm;
/** How each form of path starts. */
const VARIABLE = /\$\{CLAUDE_(PLUGIN_ROOT|SKILL_DIR)\}"?\//g;
const INSTALLED =
  /(?:\.claude\/(?:plugins\/(?:[\w.@-]+\/){1,6}?)?|(?<![\w.])\/(?:Users|home)\/(?:[\w.@-]+\/){1,8}?)((?:skills|agents|commands)\/)/g;
const MENTION = /(?<![\w./}>$~@-])(?:\.\/)?(?:references?|scripts|assets|templates|examples|resources)\//g;
const LONGEST_PATH = 300;
/** In one file. */
const MOST_REFERENCES = 1000;
const TOO_MANY = `no paths were checked after the first ${formatCount(MOST_REFERENCES)} that lead to no file`;

export function loadReferences(tree: FileTree, plugin: PluginParts): { references: Reference[]; skipped: Skipped[] } {
  const references: Reference[] = [];
  const skipped: Skipped[] = [];
  const visited = new Set(plugin.documents.map(({ file }) => file.path));
  let siblings: Map<string, { readonly name: string }[]> | undefined;
  // "See the other skill's references/x.md" names a sibling's file.
  const ownersOf = (rest: string) => {
    siblings ??= groupBy(
      plugin.documents
        .filter(({ kind }) => kind === 'skill')
        .flatMap(({ name, folder }) => tree.walk(folder).map((path) => ({ name, below: pathBelow(folder, path) }))),
      ({ below }) => below,
    );
    return (siblings.get(rest.replace(/^\.\//, '')) ?? []).map(({ name }) => name);
  };

  for (const document of plugin.documents) {
    const pages = [document.file];
    for (const file of pages) {
      const bodyStart = file === document.file ? document.frontMatter.bodyStart : 0;
      const candidates = file === document.file ? candidatesIn(document, plugin) : linksIn(file, 0, document, plugin);
      const limit = references.length + MOST_REFERENCES;
      for (const { bases, rest, ...candidate } of candidates) {
        if (references.length === limit) {
          skipped.push({ file: file.path, reason: TOO_MANY });
          break;
        }
        const paths = bases.map((base) => joinPath(base, rest));
        const found = paths.find((each) => tree.find(each).kind !== 'missing');
        const shipped = found !== undefined && (plugin.kind !== 'plugin' || isWithin(plugin.folder, found));
        if (candidate.form === 'installed' ? !found : shipped) {
          if (!found || document.kind !== 'skill' || visited.has(found) || !isPageOf(document, found)) continue;
          visited.add(found);
          const page = tree.isFile(found) && tree.read(found);
          if (page) pages.push(page);
          continue;
        }
        const path = found ?? paths[0] ?? '';
        const target = tree.find(path);
        const miscased = target.kind === 'missing' && target.spelling !== undefined;
        const owners = candidate.form === 'mention' && !miscased ? ownersOf(rest) : [];
        if (owners.some((name) => file.text.includes(name))) continue;
        const anchored = tree.isFolder(joinPath(bases[0] ?? '', /^(\.\.?\/)*[^/]*/.exec(rest)?.[0] ?? ''));
        references.push({
          ...candidate,
          document,
          file,
          path,
          target,
          anchored,
          neighbours: tree.list(parentOf(path)),
          bodyStart,
          inSibling: owners.length > 0,
        });
      }
    }
  }
  return { references, skipped };
}

/** Templates and examples link to the files of the place where they will be used. */
const isPageOf = ({ folder }: Document, path: string): boolean =>
  path.endsWith('.md') &&
  isWithin(folder, path) &&
  !/template|example|sample|assets\//i.test(path.slice(folder.length));

const variableBase = (name: string | undefined, document: Document, plugin: PluginParts): string[] => {
  if (name === 'SKILL_DIR') return document.kind === 'skill' ? [document.folder] : [];
  return name === 'PLUGIN_ROOT' && plugin.kind === 'plugin' ? [plugin.folder] : [];
};

function* linksIn(file: SourceFile, bodyStart: number, document: Document, plugin: PluginParts): Generator<Candidate> {
  if (!file.text.includes('](') && !file.text.includes(']: ')) return;
  for (const match of file.text.matchAll(LINK)) {
    const group = match[1] ? 1 : match[2] ? 2 : 3;
    const written = (match[group] ?? '').replace(/[#?].*/, '');
    const offset = match.indices?.[group]?.[0] ?? 0;
    if (offset < bodyStart || /^$|^[a-z][\w+.-]*:|^[/~]|[{}$*<>[\]|"'`…]|\.\.\./i.test(written)) continue;
    const fallbacks = written.startsWith('../') ? [] : [document.folder, plugin.folder, ''];
    yield { form: 'link', offset, written, bases: [parentOf(file.path), ...fallbacks], rest: decode(written) };
  }
}

function* candidatesIn(document: Document, plugin: PluginParts): Generator<Candidate> {
  const { file, folder, frontMatter } = document;
  const linked = new Set<number>();
  for (const link of linksIn(file, frontMatter.bodyStart, document, plugin)) {
    linked.add(link.offset);
    yield link;
  }
  const matches = (start: RegExp, sign: string) =>
    (file.text.includes(sign) ? pathsAfter(start, file.text) : []).filter(
      ({ offset }) => offset >= frontMatter.bodyStart && !linked.has(offset),
    );
  for (const { offset, written, start } of matches(VARIABLE, '${CLAUDE_')) {
    const bases = variableBase(start[1], document, plugin);
    if (bases.length > 0) yield { form: 'variable', offset, written, bases, rest: written.slice(start[0].length) };
  }
  const mayNameInstall = plugin.kind === 'plugin' && /\/(?:Users|home)\/|\.claude\//.test(file.text);
  for (const { offset, written, start } of mayNameInstall ? matches(INSTALLED, '/') : []) {
    const rest = start[1] + written.slice(start[0].length);
    if (/\.\w+$/.test(written)) yield { form: 'installed', offset, written, bases: [plugin.folder], rest };
  }
  if (document.kind !== 'skill') return;
  for (const { offset, written } of matches(MENTION, '/')) {
    const bases = [folder, plugin.folder, childPath(plugin.folder, 'skills')];
    if (/\.[a-z]\w{0,5}$/i.test(written)) yield { form: 'mention', offset, written, bases, rest: written };
  }
}

/** The whole paths that begin with a match of `pattern`, less a full stop that ends the sentence. */
function pathsAfter(pattern: RegExp, text: string): { offset: number; written: string; start: RegExpExecArray }[] {
  const paths = [];
  pattern.lastIndex = 0;
  for (let start = pattern.exec(text); start; start = pattern.exec(text)) {
    const rest = pathAtStartOf(text.slice(pattern.lastIndex, pattern.lastIndex + LONGEST_PATH + 1));
    const end = pattern.lastIndex + rest.length;
    // What follows must not make the path a pattern or a template.
    if (rest === '' || rest.length > LONGEST_PATH || /[*?{<$%[\\]/.test(text.charAt(end))) continue;
    pattern.lastIndex = end;
    if (!rest.includes('...')) paths.push({ offset: start.index, written: start[0] + rest.replace(/\.$/, ''), start });
  }
  return paths;
}

/** Plain ASCII skips the Unicode tables, which are slow to compile. */
function pathAtStartOf(text: string): string {
  const ascii = /^[\w./@+-]*/.exec(text)?.[0] ?? '';
  return text.charCodeAt(ascii.length) > 0x7f ? (/^[\p{L}\p{N}_./@+-]*/u.exec(text)?.[0] ?? '') : ascii;
}

function decode(link: string): string {
  try {
    return decodeURIComponent(link).replace(/\\(?=[_()])/g, '');
  } catch {
    return link;
  }
}
