import { dirname, extname } from 'node:path';
import { UsageError } from '../core/errors.ts';
import { lookUp } from '../core/objects.ts';
import { listChoices, quote } from '../core/text.ts';
import { RubricShelf } from '../loader/calibration-rubric.ts';
import type { Workspace } from '../loader/workspace.ts';
import { FileTree } from '../source/file-tree.ts';
import { INPUT_LIMITS } from '../source/limits.ts';
import { reportPath } from '../source/paths.ts';
import { requireSource, type SourceFile } from '../source/source-file.ts';
import { placeOf, type Case, type Suite } from './case.ts';
import { Patterns } from './checks/pattern.ts';
import { DEFAULT_PATTERNS, isPluginEvalCase } from './find-files.ts';
import type { SuiteContext } from './formats/document.ts';
import { readJsonCases } from './formats/json.ts';
import { readJsonLines } from './formats/jsonl.ts';
import { readYamlSuite } from './formats/yaml.ts';
import { findPlugins, skillsOf, type OwnSkill } from './own-skills.ts';
import { mapOrRefuse } from './refusal.ts';

interface Format {
  readonly read: (file: SourceFile, context: SuiteContext) => Suite;
  readonly maxBytes: number;
}

const YAML = { read: readYamlSuite, maxBytes: INPUT_LIMITS.fileBytes };

const FORMATS: Readonly<Record<string, Format>> = {
  '.jsonl': { read: readJsonLines, maxBytes: 64 * 1024 * 1024 },
  '.json': { read: readJsonCases, maxBytes: INPUT_LIMITS.dataBytes },
  '.yaml': YAML,
  '.yml': YAML,
};

/** Reads and checks every file, in the order given. It runs nothing, and throws for any problem. */
export function loadSuites(
  workspace: Workspace,
  files: readonly string[],
  listeners: Pick<SuiteContext, 'warn' | 'onStray'>,
): Suite[] {
  let skills: OwnSkill[] | undefined;
  const names = new Set<string>();
  let shelf: RubricShelf | undefined;
  const shared = {
    root: workspace.root,
    ...listeners,
    skills: () => (skills ??= skillsOf(findPlugins(new FileTree(workspace.root)))),
    claim: (name: string, fallback: string) => (!names.has(name) && names.add(name) ? name : fallback),
    patterns: new Patterns(),
    rubric: (name: string) => (shelf ??= new RubricShelf(workspace)).require(name),
  };
  const suites = mapOrRefuse(files, (absolute) => {
    const path = reportPath(workspace.root, absolute);
    const format = lookUp(FORMATS, extname(absolute).toLowerCase());
    if (isPluginEvalCase(absolute))
      throw new UsageError(`${path} belongs to claude plugin eval; run it with that command`);
    if (!format) throw new UsageError(`${path}: a case file ends in ${listChoices(Object.keys(FORMATS))}`);
    return format.read(requireSource(absolute, path, format.maxBytes), { ...shared, folder: dirname(absolute) });
  });
  const seen = new Map<string, Case>();
  mapOrRefuse(casesOf(suites), (each) => {
    const first = seen.get(each.id);
    if (first) throw new UsageError(`${placeOf(each)}: duplicate id ${quote(each.id)}, first at ${placeOf(first)}`);
    seen.set(each.id, each);
  });
  return suites;
}

export const casesOf = (suites: readonly Suite[]): Case[] => suites.flatMap(({ cases }) => cases);

export const noCases = (suites: readonly Suite[]): UsageError =>
  new UsageError(`no cases in ${listChoices(suites.length > 0 ? suites.map(({ file }) => file) : DEFAULT_PATTERNS)}`);

export const warnOfEmptySuites = (suites: readonly Suite[]): string[] =>
  suites.filter(({ cases }) => cases.length === 0).map(({ file }) => `${file} has no cases`);
