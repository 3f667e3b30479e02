// Why a SKILL.md or manifest that nothing names is not checked.
import { groupBy } from '../core/lists.ts';
import type { FileTree } from '../source/file-tree.ts';
import { childPath, foldersAbove, nameOf, parentOf } from '../source/paths.ts';
import { SKILL_FILE } from './documents.ts';
import type { Document } from './model.ts';
import { isGenerated, isSample } from './path-hints.ts';

export const REASONS = {
  sample: 'in a folder of tests, examples or templates',
  documentation: 'a page of documentation',
  installed: 'an installed or built copy',
  repository: 'in another repository; lint that as a root',
  hidden: "in another program's hidden folder",
  inSkill: 'a file of another skill',
  copy: 'a copy or translation of one that was checked',
  unloaded: 'not loaded by Claude Code from where it is',
  link: 'a link that leads to no file in the root',
  closed: 'a folder that could not be searched in full',
};

const TEMPLATE = /^_?(skill-|plugin-)?template(-skill|-plugin)?$/i;
const BUILT = /(^|\/)(vendor|dist|build)\//;
const INSTALLED = /(^|\/)(plugins\/(cache|marketplaces)|\.claude\/worktrees)\//;
const HIDDEN = /(^|\/)\.(?!(claude|claude-plugin|agents|curated)\/)[^/]+\//;

/** `folder` is that of the skill or plugin. Users pick from a collection, so there no name marks a sample or a build. */
export function reasonAgainstPlace(
  folder: string,
  skillFolders: ReadonlySet<string>,
  repositories: readonly string[],
  isInCollection = false,
): string | undefined {
  const above = `${parentOf(folder)}/`;
  const line = foldersAbove(folder);
  if (line.some((each) => skillFolders.has(each))) return REASONS.inSkill;
  if (!isInCollection && (isSample(above) || TEMPLATE.test(nameOf(folder)))) return REASONS.sample;
  if (INSTALLED.test(above) || (!isInCollection && BUILT.test(above))) return REASONS.installed;
  if (repositories.some((each) => each === folder || line.includes(each))) return REASONS.repository;
  return HIDDEN.test(`${folder}/`) ? REASONS.hidden : undefined;
}

/** The skills that are checked so far, against which a copy is known. */
export class CheckedSkills {
  private readonly texts: Set<string>;
  private readonly namesakes: Map<string, Document[]>;

  constructor(
    private readonly tree: FileTree,
    skills: readonly Document[],
  ) {
    this.texts = new Set(skills.map(({ file }) => file.text));
    this.namesakes = groupBy(skills, ({ folder }) => nameOf(folder));
  }

  add(skill: Document): void {
    const name = nameOf(skill.folder);
    this.texts.add(skill.file.text);
    this.namesakes.set(name, [...(this.namesakes.get(name) ?? []), skill]);
  }

  reasonAgainst(path: string): string | undefined {
    if (!this.tree.isFile(path)) return REASONS.link;
    const text = this.tree.glance(path)?.text;
    // A file that cannot be read gets a finding.
    if (text === undefined) return undefined;
    const isTwin = (other: Document) => isGenerated(path) || text.includes(descriptionLineOf(other));
    if (this.texts.has(text) || this.namesakes.get(nameOf(parentOf(path)))?.some(isTwin)) return REASONS.copy;
    const isPage = /^docs?\/.+\/.+\/.+\//.test(path) || (!/^\s*---/.test(text) && !this.isAmongSkills(path));
    return isPage && this.texts.size > 0 ? REASONS.documentation : undefined;
  }

  private isAmongSkills(path: string): boolean {
    const parent = parentOf(parentOf(path));
    const files = this.tree.list(parent).map((name) => childPath(parent, `${name}/${SKILL_FILE}`));
    return nameOf(parent) === 'skills' || files.some((file) => file !== path && this.tree.isFile(file));
  }
}

const descriptionLineOf = ({ file }: Document): string => /^description:.{10,}/m.exec(file.text)?.[0] ?? file.text;
