import { groupBy } from '../../core/lists.ts';
import type { OtherHost } from '../../core/other-hosts/host.ts';
import type { FileTree } from '../../source/file-tree.ts';
import { locate } from '../../source/location.ts';
import { childPath, joinPath, pathBelow } from '../../source/paths.ts';
import { parseYaml } from '../../source/yaml.ts';
import { SKILL_FILE } from '../documents.ts';
import type { ProjectReader } from '../project-reader.ts';
import type { ShippedSkill } from './model.ts';
import { skillRefusals } from './skill-refusals.ts';

type SkillFacts = NonNullable<OtherHost['skills']>;

export interface SkillFile {
  /** With links followed. */
  readonly path: string;
  /** A link inside the plugin leads to it. */
  readonly isLinked: boolean;
}

const LINKED = {
  cause: 'it is reached through a link, which is left out when the plugin is installed',
  help: 'list the real folders under "skills" in the manifest, or ship copies',
};

/** The SKILL.md files that the host looks for at or below `top`. `home` is the plugin's folder. */
export function findSkillFiles(tree: FileTree, home: string, top: string, facts: SkillFacts): SkillFile[] {
  const realOf = (path: string, kind: 'file' | 'folder') => {
    const entry = tree.find(path);
    return entry.kind === kind ? entry.real : undefined;
  };
  const isLinked = (path: string, real: string) =>
    real !== joinPath(realOf(home, 'folder') ?? home, pathBelow(home, path));
  const found: SkillFile[] = [];
  const seen = new Set<string>();
  const visit = (folder: string, depth: number) => {
    const real = realOf(folder, 'folder');
    if (real === undefined || (depth > 0 && tree.isLeftOut(folder))) return;
    // Links can lead to one folder by exponentially many paths.
    if (seen.has(real) && isLinked(folder, real)) return;
    seen.add(real);
    const written = childPath(folder, SKILL_FILE);
    const path = realOf(written, 'file');
    if (path !== undefined) found.push({ path, isLinked: isLinked(written, path) });
    if (depth === facts.depth || (path !== undefined && !facts.nests)) return;
    for (const name of tree.list(folder)) if (!name.startsWith('.')) visit(childPath(folder, name), depth + 1);
  };
  visit(top, 0);
  return found;
}

/** Each file once. One that is also reached without a link is not lost with the link. */
export const readSkills = (reader: ProjectReader, files: readonly SkillFile[], facts: SkillFacts): ShippedSkill[] =>
  [...groupBy(files, ({ path }) => path)].flatMap(([path, ways]) =>
    readSkill(reader, path, facts).map((skill) =>
      facts.followsLinks || ways.some(({ isLinked }) => !isLinked)
        ? skill
        : { ...skill, refusals: [{ at: locate(skill.file, 0), ...LINKED }] },
    ),
  );

/** None when the file cannot be read. */
function readSkill(reader: ProjectReader, path: string, { format, manualOnly }: SkillFacts): ShippedSkill[] {
  const { tree } = reader;
  return (tree.peek(path) ? reader.document('skill', path) : []).map(({ file, folder, frontMatter, fields }) => {
    const asksForIt = manualOnly && fields.get('disable-model-invocation').exists;
    const settings = asksForIt && tree.peek(childPath(folder, manualOnly.file));
    const parsed = settings && parseYaml(settings);
    const setting = parsed && 'data' in parsed && manualOnly.setting.reduce((data, key) => data.get(key), parsed.data);
    const isManualOnly = setting ? setting.value === false : false;
    return { file, frontMatter, refusals: skillRefusals(file, format), isManualOnly };
  });
}
