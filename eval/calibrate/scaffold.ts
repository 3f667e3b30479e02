import { lstatSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { messageOf, UsageError } from '../core/errors.ts';
import type { ScaffoldReport } from '../core/judge-reports.ts';
import { quote } from '../core/text.ts';
import { packageRoot } from '../loader/calibration-rubric.ts';
import { loadCalibration } from '../loader/calibration.ts';
import type { Workspace } from '../loader/workspace.ts';
import { FileTree } from '../source/file-tree.ts';
import { writeWhole } from '../source/write-whole.ts';

const DIMENSIONS = {
  Correctness: [
    'The main claim is wrong.',
    'The main claim is right, but several details are wrong.',
    'One detail that matters is wrong.',
    'Only a detail that does not matter is wrong.',
    'Nothing is wrong.',
  ],
  Completeness: [
    'Does not address the task.',
    'Addresses less than half of the task.',
    'Leaves out one required part.',
    'Has every required part, but one is thin.',
    'Has every required part in full.',
  ],
  Clarity: [
    'A reader cannot tell what is meant.',
    'A reader must guess at the main point.',
    'The main point is clear, but the next step is not.',
    'A reader can act on it after one question.',
    'A reader can act on it at once.',
  ],
};

const SAMPLES = {
  'good/excellent.score-5.0.md': 'work that has no fault',
  'good/strong.score-4.3.md': 'work that has two small faults',
  'good/sound.score-4.0.md': 'work that has a small fault in every respect',
  'bad/weak.score-2.3.md': 'work that looks fine at first but cannot be used',
  'bad/poor.score-2.0.md': 'work that has a serious fault in every respect',
  'bad/unusable.score-1.0.md': 'work that misses the task',
};

const PLACEHOLDER = "Replace this file's text with";

export const isPlaceholder = (text: string): boolean => text.startsWith(PLACEHOLDER);

const rubricText = (name: string): string =>
  [
    `# ${name}`,
    'Replace this line with the kind of work that is judged, and for whom.',
    '## Dimensions',
    ...Object.entries(DIMENSIONS).flatMap(([title, levels], i) => [
      `### Dimension ${i + 1}: ${title}`,
      levels.map((level, j) => `- **Level ${j + 1}:** ${level}`).join('\n'),
    ]),
    '## Scoring',
    '- **Aggregate:** average of all dimensions\n- **Pass threshold:** 3.5\n- **Floor:** D1 ≥ 3\n',
  ].join('\n\n');

interface Texts {
  readonly rubric: string;
  /** Each with its path below the samples folder. */
  readonly samples: readonly (readonly [string, string])[];
}

const blankFiles = (name: string): Texts => ({
  rubric: rubricText(name),
  samples: Object.entries(SAMPLES).map(([path, work]) => [
    `${name}/${path}`,
    `${PLACEHOLDER} a real piece of ${work}. Add no comment on its quality.\n`,
  ]),
});

function shippedFiles(name: string): Texts | undefined {
  const folders = { rubricsFolder: 'rubrics', samplesFolder: 'calibration' };
  const found = loadCalibration(new FileTree(packageRoot()), folders).rubrics.find((each) => each.name === name);
  return (
    found?.rubric && {
      rubric: `${found.rubric.text}\n`,
      samples: found.samples.map(({ key, file }) => [key, file.text]),
    }
  );
}

/** `judge new`: copies a shipped rubric and its samples, or else writes ones to fill in. It never replaces a file. */
export function scaffoldRubric({ root, rubricsFolder, samplesFolder }: Workspace, name: string): ScaffoldReport {
  if (!/^[\p{L}\d][\p{L}\d_-]{0,63}$/u.test(name) || /^(?:readme|licen[cs]e|changelog)$/i.test(name))
    throw new UsageError(
      `${quote(name)} cannot name a rubric; use up to 64 letters, digits and hyphens, as in "bug-report"`,
    );
  const shipped = shippedFiles(name);
  const { rubric, samples } = shipped ?? blankFiles(name);
  const files = [
    [`${rubricsFolder}/${name}.md`, rubric],
    ...samples.map(([key, text]) => [`${samplesFolder}/${key}`, text] as const),
  ] as const;
  const places = [`${rubricsFolder}/${name}.md`, `${samplesFolder}/${name}`];
  let areOurs = false;
  try {
    for (const path of places)
      if (lstatSync(join(root, path), { throwIfNoEntry: false })) throw new Error(`${path} already exists`);
    areOurs = true;
    for (const [path, text] of files) writeWhole(join(root, path), path, text);
  } catch (error) {
    // Half a scaffold would stop the next try.
    if (areOurs) for (const path of places) rmSync(join(root, path), { recursive: true, force: true });
    throw new UsageError(`cannot start the rubric ${quote(name)}: ${messageOf(error)}`);
  }
  return { verdict: 'pass', rubric: name, copied: shipped !== undefined, files: files.map(([path]) => path) };
}
