import type { Skipped } from '../core/lint-report.ts';
import { groupBy } from '../core/lists.ts';
import type { FileTree } from '../source/file-tree.ts';
import { findLinks, type LinkCandidate } from '../source/links.ts';
import { regionAt } from '../source/markdown.ts';
import { childPath, isWithin, joinPath, nameOf, parentOf, pathBelow } from '../source/paths.ts';
import { oncePerFile, type SourceFile } from '../source/source-file.ts';
import { checkAnchor, describePath, MOST_DEAD_ENDS, TOO_MANY_DEAD_ENDS } from './dead-ends.ts';
import type {
  DeadAnchor,
  Document,
  DocumentedCommand,
  InstructedPlugin,
  Page,
  PluginParts,
  Reference,
} from './model.ts';
import { pageNamesIn } from './pages.ts';
import { isAuthorsNote } from './path-hints.ts';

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
  /\/(?<=(?<![\w./}>$~-]|\S@)(?<head>(?:\.\/)?(?:references?|scripts|assets|templates|examples|resources)\/))/g;
const ATTACHED = /@(?<!\S@)(?=[\w.])/g;
const LONGEST_PATH = 300;

export function loadReferences(
  tree: FileTree,
  plugin: InstructedPlugin,
): { references: Reference[]; deadAnchors: DeadAnchor[]; skipped: Skipped[] } {
  const references: Reference[] = [];
  const deadAnchors: DeadAnchor[] = [];
  const skipped: Skipped[] = [];
  const ownersOf = indexSkillFiles(tree, plugin);
  const commandsOf = groupBy(plugin.documented, ({ file }) => file);

  for (const page of plugin.pages) {
    const { document, file, bodyStart } = page;
    const candidates = withCommands(candidatesIn(tree, page, plugin), commandsOf.get(file) ?? [], plugin);
    const limit = references.length + deadAnchors.length + MOST_DEAD_ENDS;
    for (const { form, offset, written, bases, rest, anchor } of candidates) {
      if (references.length + deadAnchors.length === limit) {
        skipped.push({ file: file.path, reason: TOO_MANY_DEAD_ENDS });
        break;
      }
      const { base, found } = findFrom(tree, bases, rest) ?? {};
      const shipped = found !== undefined && (plugin.kind !== 'plugin' || isWithin(plugin.folder, found));
      if (form === 'checkout' && (!shipped || (document.kind === 'skill' && base === document.folder))) continue;
      if (form === 'installed' || form === 'attached' ? !found : shipped && form !== 'checkout') {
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
  attached: pathsAfter(ATTACHED, text),
  installed: /\/(?<=(?:\/(?:Users|home)|\.(?:claude|agents|codex))\/)/.test(text) ? pathsAfter(INSTALLED, text) : [],
}));

function* candidatesIn(tree: FileTree, page: Page, plugin: PluginParts): Generator<Candidate> {
  const { document, file, bodyStart } = page;
  const { folder } = document;
  const isOwnFile = file === document.file;
  const { variables, mentions, attached, installed } = pathsIn(file);
  const linked = new Set<number>();
  for (const link of linksIn(file, bodyStart, document, plugin)) {
    linked.add(link.offset);
    yield link;
  }
  const inBody = ({ offset }: { offset: number }) => offset >= bodyStart && !linked.has(offset);
  for (const { offset, written, start } of variables) {
    const bases = variableBase(start[1], document, plugin);
    const form = inBody({ offset }) ? 'variable' : isOwnFile && isInGrant(document, offset) && 'grant';
    if (form && bases.length > 0) yield { form, offset, written, bases, rest: written.slice(start[0].length) };
  }
  for (const { offset, written, start } of plugin.kind === 'plugin' ? installed.filter(inBody) : []) {
    const rest = written.slice(start[0].length);
    if (!/\.\w+$/.test(written)) continue;
    // An installer was to put the skill's name in place of `__NAME__`.
    const base = start[2] ? folder : childPath(plugin.folder, start[1] ?? '');
    yield { form: 'installed', offset, written, bases: [base], rest };
  }
  // The host attaches a file only for the document itself.
  for (const { offset, written } of isOwnFile && plugin.kind !== 'project' ? attached.filter(inBody) : []) {
    const rest = written.slice(1);
    // The user's project has its own README.md and docs/.
    const bases = /^(?!docs?\/|src\/|\.\w).+\//.test(rest)
      ? [folder, plugin.folder]
      : folder === plugin.folder
        ? []
        : [folder];
    if (/\.\w+$/.test(rest)) yield { form: 'attached', offset, written, bases, rest };
  }
  if (document.kind !== 'skill') return;
  const bases = [folder, parentOf(file.path), plugin.folder, childPath(plugin.folder, 'skills')];
  for (const { offset, written } of mentions.filter(inBody)) {
    // The label of a link is no path of its own.
    if (/^[`*]*\]\(/.test(file.text.slice(offset + written.length, offset + written.length + 5))) continue;
    // A page may be a copy of another project's manual, so there the skill must have the folder.
    if (!isOwnFile && !tree.isFolder(joinPath(folder, parentOf(written)))) continue;
    // In a page's blocks only commands count, and a command names its script.
    if (!isOwnFile && !findFrom(tree, bases, written) && regionAt(file, 0, offset)?.kind === 'fence') continue;
    if (/\.[a-z]\w{0,5}$/i.test(written)) yield { form: 'mention', offset, written, bases, rest: written };
  }
  for (const { offset, path } of isOwnFile ? pageNamesIn(file).filter(inBody) : []) {
    const entry = path.includes('/') ? undefined : tree.find(childPath(folder, path));
    // A text that has both spellings means two files.
    if (
      entry?.kind === 'missing' &&
      entry.spelling &&
      !file.text.includes(nameOf(entry.spelling)) &&
      !isAuthorsNote(path)
    )
      yield { form: 'mention', offset, written: path, bases: [folder], rest: path };
  }
}

/** Adds the scripts of a page's commands, but for a place that is there already. */
function withCommands(
  found: Iterable<Candidate>,
  commands: readonly DocumentedCommand[],
  plugin: PluginParts,
): Candidate[] {
  const candidates = [...found];
  for (const { script, document, isInline } of commands) {
    const { word, written, start, path, exists, moduleFolder } = script;
    const offset = word.valueOffset;
    const add = (form: Candidate['form'], bases: readonly string[], rest: string) => {
      const overlaps = (other: Candidate) =>
        other.form === form &&
        other.offset < offset + word.value.length &&
        offset < other.offset + other.written.length;
      if (!isInline && !candidates.some(overlaps)) candidates.push({ form, offset, written, bases, rest });
    };
    if (start === 'fixed') add('installed', [''], path);
    else if (!exists && start !== 'variable') add('mention', [document.folder], pathBelow(document.folder, path));
    else if (start === 'relative' && written.includes('/') && moduleFolder === undefined && plugin.kind === 'plugin')
      add('checkout', [...(document.kind === 'skill' ? [document.folder] : []), plugin.folder, ''], written);
  }
  return candidates;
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
