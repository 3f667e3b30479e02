import type { SampleKind } from '../core/drift-report.ts';
import type { Scale } from '../core/judge-run.ts';
import type { Location } from '../core/lint-report.ts';
import { didYouMean } from '../core/suggest.ts';
import { quote } from '../core/text.ts';
import { parseRubric, type Rubric } from '../judge/rubric.ts';
import type { FileTree } from '../source/file-tree.ts';
import { topOf } from '../source/location.ts';
import { nameOf } from '../source/paths.ts';
import { oncePerFile, type SourceFile } from '../source/source-file.ts';
import { readWork, type Work } from './calibration-context.ts';
import { readLabel } from './calibration-label.ts';
import type { Workspace } from './workspace.ts';

export interface Sample extends Work {
  /** The rubric's name. */
  readonly rubric: string;
  readonly kind: SampleKind;
  /** Its path below the samples folder, with accents composed, so that it is the same on every system. */
  readonly key: string;
  readonly file: SourceFile;
  readonly label: number;
}

interface RubricFile {
  readonly name: string;
  readonly path: string;
  /** Undefined when the file cannot be used, which `problems` then explains. */
  readonly rubric?: Rubric;
  readonly samples: readonly Sample[];
}

export interface CalibrationProblem {
  /** `orphan`: samples with no rubric. `unreadable`: the file tree refused the file, and lists it too. */
  readonly kind: 'rubric' | 'label' | 'sample' | 'orphan' | 'unreadable';
  /** The name of the rubric that it concerns. */
  readonly rubric: string;
  readonly at: Location;
  readonly message: string;
  readonly help: string;
}

/** Sorted by name and path. What is wrong with it is data, so that Tier 1 can report it and Tier 2 refuse it. */
export interface CalibrationSet {
  readonly rubricsFolder: string;
  readonly samplesFolder: string;
  readonly rubrics: readonly RubricFile[];
  readonly problems: readonly CalibrationProblem[];
}

type Folders = Pick<Workspace, 'rubricsFolder' | 'samplesFolder'>;

const MARKDOWN = /\.(?:md|markdown)$/i;
/** Notes, drafts, and what editors and systems leave behind. */
const IGNORED =
  /^[._#]|^(?:readme|licen[cs]e|changelog)(?:\.\w+)?$|^(?:thumbs\.db|desktop\.ini)$|(?:~|\.bak|\.orig|\.swp)$/i;

/** The rubric files in a folder, by rubric name. */
export const rubricPaths = (tree: FileTree, folder: string): Map<string, string> =>
  new Map(
    tree
      .list(folder)
      .filter((name) => MARKDOWN.test(name) && !IGNORED.test(name))
      .map((name) => [name.replace(MARKDOWN, '').normalize(), `${folder}/${name}`]),
  );

/** The files below each subfolder of the samples folder, by that subfolder's name. */
const samplePaths = (tree: FileTree, folder: string): Map<string, string[]> =>
  new Map(
    tree
      .list(folder)
      .filter((name) => !IGNORED.test(name) && !tree.isFile(`${folder}/${name}`))
      .map((name) => [
        name.normalize(),
        tree.isFolder(`${folder}/${name}`)
          ? tree
              .walk(`${folder}/${name}`, (each) => !IGNORED.test(each), { ignoredToo: true })
              .filter((path) => !IGNORED.test(nameOf(path)))
          : [`${folder}/${name}`],
      ]),
  );

export function loadCalibration(tree: FileTree, { rubricsFolder, samplesFolder }: Folders): CalibrationSet {
  const problems: CalibrationProblem[] = [];
  const rubricFiles = rubricPaths(tree, rubricsFolder);
  const sampleFiles = samplePaths(tree, samplesFolder);

  const rubrics = [...rubricFiles].map(([name, path]): RubricFile => {
    const rubric = readRubric(tree, name, path);
    if ('help' in rubric) problems.push(rubric);
    const scale = 'help' in rubric ? undefined : rubric.scale;
    const samples: Sample[] = [];
    for (const file of sampleFiles.get(name) ?? []) {
      const sample = readSample(tree, name, file, file.slice(samplesFolder.length + 1).normalize(), scale);
      if ('help' in sample) problems.push(sample);
      else samples.push(sample);
    }
    // A folder that cannot be listed would otherwise look empty.
    for (const refused of tree.unreadable.keys())
      if (`${refused}/`.startsWith(`${samplesFolder}/${name}/`) && tree.isFolder(refused))
        problems.push(unreadable(tree, name, refused));
    return { name, path, rubric: 'help' in rubric ? undefined : rubric, samples };
  });

  for (const [name, [first]] of sampleFiles) {
    if (rubricFiles.has(name) || first === undefined) continue;
    problems.push({
      kind: 'orphan',
      rubric: name,
      at: topOf(first),
      message: `the samples in ${samplesFolder}/${name} have no rubric`,
      help: didYouMean(name, rubricFiles.keys()) ?? `add ${rubricsFolder}/${name}.md, or remove them`,
    });
  }
  return { rubricsFolder, samplesFolder, rubrics, problems };
}

const rubricIn = oncePerFile((file, name: string) => parseRubric(name, file));

export function readRubric(tree: FileTree, name: string, path: string): Rubric | CalibrationProblem {
  const file = tree.read(path);
  if (!file) return unreadable(tree, name, path);
  const parsed = rubricIn(file, name);
  if (!('message' in parsed)) return parsed;
  return {
    kind: 'rubric',
    rubric: name,
    at: parsed.at,
    message: `rubric ${quote(name)} ${parsed.message}`,
    help: 'follow the form that `skillgate judge new` writes',
  };
}

function readSample(
  tree: FileTree,
  rubric: string,
  path: string,
  key: string,
  scale?: Scale,
): Sample | CalibrationProblem {
  const refuse = (kind: 'label' | 'sample', message: string, help: string) => ({
    kind,
    rubric,
    at: topOf(path),
    message,
    help,
  });
  const [, side = ''] = key.toLowerCase().split('/');
  if (tree.find(path).kind !== 'file' && !tree.read(path)) return unreadable(tree, rubric, path);
  if (side !== 'good' && side !== 'bad')
    return refuse('sample', 'the sample is in neither good/ nor bad/', 'move it into one of them');
  const label = readLabel(nameOf(path), scale);
  if (typeof label !== 'number') return refuse('label', label.problem, 'name it like "scenario.score-4.5.md"');
  const file = tree.read(path);
  if (!file) return unreadable(tree, rubric, path);
  const work = readWork(file.text);
  if ('problem' in work) return refuse('sample', work.problem, 'give each block once, with its closing tag');
  if (work.text.trim() === '') return refuse('sample', 'the sample is empty', 'add the work to be judged');
  return { rubric, kind: side, key, file, label, ...work };
}

const unreadable = (tree: FileTree, rubric: string, path: string): CalibrationProblem => ({
  kind: 'unreadable',
  rubric,
  at: topOf(path),
  message: `the ${tree.isFolder(path) ? 'folder' : 'file'} ${tree.unreadable.get(path)?.problem ?? 'does not exist'}`,
  help: 'mend or remove it',
});
