import type { Skipped } from '../core/lint-report.ts';
import { groupBy } from '../core/lists.ts';
import type { FileTree } from '../source/file-tree.ts';
import { findLinks, type LinkCandidate } from '../source/links.ts';
import { childPath, isWithin, joinPath, nameOf, parentOf, pathBelow } from '../source/paths.ts';
import { oncePerFile, type SourceFile } from '../source/source-file.ts';
import { checkAnchor, describePath, MOST_DEAD_ENDS, TOO_MANY_DEAD_ENDS } from './dead-ends.ts';
import type { DeadAnchor, Document, InstructedPlugin, PluginParts, Reference } from './model.ts';

type Candidate = Pick<Reference, 'form' | 'offset' | 'written'> & {
  readonly bases: readonly string[];
  readonly rest: string;
  readonly anchor?: LinkCandidate['anchor'];
};

/** How each form of path starts. */
const VARIABLE = /\$\{CLAUDE_(PLUGIN_ROOT|SKILL_DIR)\}"?\//g;
const INSTALLED =
  /(?:\.claude\/(?:plugins\/(?:[\w.@-]+\/){1,6}?)?|\/\.(?:agents|codex)\/|(?<![\w.])\/(?:Users|home)\/(?:[\w.@-]+\/){1,8}?)((?:skills|agents|commands)\/)(\{\{\w+\}\}\/|__\w+__\/)?/g;
/** These find the first slash and look back for the `head`, which is four times as quick as trying it everywhere. */
const MENTION =
  /\/(?<=(?<![\w./}>$~@-])(?<head>(?:\.\/)?(?:references?|scripts|assets|templates|examples|resources)\/))/g;
const RUN = /\/(?<=\b(?:python3?|bash|sh|node|bun|tsx|uv run) "?(?<head>(?:\.\/)?\w[\w-]{0,99}\/))/g;
const LONGEST_PATH = 300;

export function loadReferences(
  tree: FileTree,
  plugin: InstructedPlugin,
): { references: Reference[]; deadAnchors: DeadAnchor[]; skipped: Skipped[] } {
  const references: Reference[] = [];
  const deadAnchors: DeadAnchor[] = [];
  const skipped: Skipped[] = [];
  const ownersOf = indexSkillFiles(tree, plugin);

  for (const page of plugin.pages) {
    const { document, file, bodyStart } = page;
    const candidates = file === document.file ? candidatesIn(document, plugin) : linksIn(file, 0, document, plugin);
    const limit = references.length + deadAnchors.length + MOST_DEAD_ENDS;
    for (const { form, offset, written, bases, rest, anchor } of candidates) {
      if (references.length + deadAnchors.length === limit) {
        skipped.push({ file: file.path, reason: TOO_MANY_DEAD_ENDS });
        break;
      }
      const { base, found } = findFrom(tree, bases, rest) ?? {};
      const shipped = found !== undefined && (plugin.kind !== 'plugin' || isWithin(plugin.folder, found));
      if (form === 'checkout' && (!shipped || (document.kind === 'skill' && base === document.folder))) continue;
      if (form === 'installed' ? !found : shipped && form !== 'checkout') {
        if (found && anchor) deadAnchors.push(...checkAnchor(tree, { file, bodyStart }, { anchor }, found));
        continue;
      }
      const [first = ''] = bases;
      const dead = describePath(tree, base ?? first, rest);
      const isLoose = form === 'mention' && dead.target.kind === 'missing' && !dead.target.spelling;
      const owners = isLoose ? ownersOf(rest) : [];
      // "See the other skill's references/x.md" names a sibling's file.
      if (owners.some((name) => file.text.includes(name))) continue;
      const anchored = tree.isFolder(joinPath(first, /^(\.\.?\/)*[^/]*/.exec(rest)?.[0] ?? ''));
      const foundElsewhere = owners.length > 0 || (isLoose && tree.isFile(rest));
      references.push({ form, offset, written, ...page, ...dead, anchored, foundElsewhere });
    }
  }
  return { references, deadAnchors, skipped };
}

function findFrom(tree: FileTree, bases: readonly string[], rest: string): { base: string; found: string } | undefined {
  for (const base of bases) {
    const found = joinPath(base, rest);
    if (tree.find(found).kind !== 'missing') return { base, found };
  }
  return undefined;
}

/** Gives the skills that have a file at a path below their folders. They are walked on first use. */
function indexSkillFiles(tree: FileTree, { documents }: PluginParts): (path: string) => string[] {
  let index: Map<string, { readonly name: string }[]> | undefined;
  return (wanted) => {
    index ??= groupBy(
      documents
        .filter(({ kind }) => kind === 'skill')
        .flatMap(({ name, folder }) => tree.walk(folder).map((path) => ({ name, below: pathBelow(folder, path) }))),
      ({ below }) => below,
    );
    return (index.get(wanted.replace(/^\.\//, '')) ?? []).map(({ name }) => name);
  };
}

const variableBase = (name: string | undefined, document: Document, plugin: PluginParts): string[] => {
  if (name === 'SKILL_DIR') return document.kind === 'skill' ? [document.folder] : [];
  return plugin.kind === 'plugin' ? [plugin.folder] : [];
};

const linksIn = (file: SourceFile, bodyStart: number, document: Document, plugin: PluginParts): Candidate[] =>
  findLinks(file, bodyStart).map(({ offset, written, path, anchor }) => {
    const fallbacks = written.startsWith('../') ? [] : [document.folder, plugin.folder, ''];
    const rest = path || nameOf(file.path);
    return { form: 'link', offset, written, bases: [parentOf(file.path), ...fallbacks], rest, anchor };
  });

const pathsIn = oncePerFile(({ text }) => ({
  variables: pathsAfter(VARIABLE, text),
  mentions: pathsAfter(MENTION, text),
  runs: pathsAfter(RUN, text),
  installed: /\/(?<=(?:\/(?:Users|home)|\.(?:claude|agents|codex))\/)/.test(text) ? pathsAfter(INSTALLED, text) : [],
}));

function* candidatesIn(document: Document, plugin: PluginParts): Generator<Candidate> {
  const { file, folder, frontMatter } = document;
  const { variables, mentions, runs, installed } = pathsIn(file);
  const linked = new Set<number>();
  for (const link of linksIn(file, frontMatter.bodyStart, document, plugin)) {
    linked.add(link.offset);
    yield link;
  }
  const inBody = ({ offset }: { offset: number }) => offset >= frontMatter.bodyStart && !linked.has(offset);
  for (const { offset, written, start } of variables) {
    const bases = variableBase(start[1], document, plugin);
    const form = inBody({ offset }) ? 'variable' : isInGrant(document, offset) && 'grant';
    if (form && bases.length > 0) yield { form, offset, written, bases, rest: written.slice(start[0].length) };
  }
  for (const { offset, written, start } of plugin.kind === 'plugin' ? installed.filter(inBody) : []) {
    const rest = written.slice(start[0].length);
    if (!/\.\w+$/.test(written)) continue;
    // An installer was to put the skill's name in place of `__NAME__`.
    const base = start[2] ? folder : childPath(plugin.folder, start[1] ?? '');
    yield { form: 'installed', offset, written, bases: [base], rest };
  }
  const ownFolder = document.kind === 'skill' ? [folder] : [];
  for (const { offset, written } of plugin.kind === 'plugin' ? runs.filter(inBody) : []) {
    const bases = [...ownFolder, plugin.folder, ''];
    if (/\.\w+$/.test(written)) yield { form: 'checkout', offset, written, bases, rest: written };
  }
  if (document.kind !== 'skill') return;
  for (const { offset, written } of mentions.filter(inBody)) {
    const bases = [folder, plugin.folder, childPath(plugin.folder, 'skills')];
    // The label of a link is no path of its own.
    if (/^[`*]*\]\(/.test(file.text.slice(offset + written.length, offset + written.length + 5))) continue;
    if (/\.[a-z]\w{0,5}$/i.test(written)) yield { form: 'mention', offset, written, bases, rest: written };
  }
}

function isInGrant({ file, fields }: Document, offset: number): boolean {
  const grants = fields.get('allowed-tools');
  const isInside = grants.exists && grants.span.start <= offset && offset < grants.span.end;
  return isInside && /Bash\([^()]*$/.test(file.text.slice(grants.span.start, offset).slice(-LONGEST_PATH));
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
    const head = start.groups?.['head'] ?? start[0];
    const offset = end - rest.length - head.length;
    if (!rest.includes('...')) paths.push({ offset, written: head + rest.replace(/\.$/, ''), start });
  }
  return paths;
}

/** Plain ASCII skips the Unicode tables, which are slow to compile. */
function pathAtStartOf(text: string): string {
  const ascii = /^[\w./@+-]*/.exec(text)?.[0] ?? '';
  return text.charCodeAt(ascii.length) > 0x7f ? (/^[\p{L}\p{N}_./@+-]*/u.exec(text)?.[0] ?? '') : ascii;
}
