import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { UsageError } from '../core/errors.ts';
import { didYouMean } from '../core/suggest.ts';
import { byCodePoint, listChoices, quote, truncate } from '../core/text.ts';
import type { Rubric } from '../judge/rubric.ts';
import { FileTree } from '../source/file-tree.ts';
import { formatLocation } from '../source/location.ts';
import { readRubric, rubricPaths, type CalibrationProblem } from './calibration.ts';
import type { Workspace } from './workspace.ts';

/** Finds rubrics by name: the project's own, and else those that ship with skillgate. */
export class RubricShelf {
  readonly #places = new Map<string, { tree: FileTree; path: string }>();

  constructor({ files, rubricsFolder }: Pick<Workspace, 'files' | 'rubricsFolder'>) {
    for (const [base, folder] of [
      [packageRoot(), 'rubrics'],
      [files, rubricsFolder],
    ] as const) {
      const tree = new FileTree(base);
      for (const [name, path] of rubricPaths(tree, folder)) this.#places.set(name, { tree, path });
    }
  }

  get names(): string[] {
    return [...this.#places.keys()].sort(byCodePoint);
  }

  /** Throws when there is no such rubric, or it cannot be used. */
  require(name: string): Rubric {
    const place = this.#places.get(name.normalize());
    if (!place) throw unknownRubric(name, this.names);
    const rubric = readRubric(place.tree, name.normalize(), place.path);
    if ('help' in rubric) throw new UsageError(describeProblem(rubric));
    return rubric;
  }
}

export const shippedRubrics = (): string[] => [...rubricPaths(new FileTree(packageRoot()), 'rubrics').keys()];

export const describeProblem = ({ at, message, help }: CalibrationProblem): string =>
  `${formatLocation(at)}: ${message}; ${help}`;

export const unknownRubric = (name: string, known: readonly string[]): UsageError =>
  new UsageError(
    `no rubric is named ${quote(name)}; ${didYouMean(name, known) ?? `use ${truncate(listChoices(known), 600)}`}`,
  );

/** This code runs from the source and from a bundle, which lie at different depths. */
export function packageRoot(): string {
  let folder = import.meta.dirname;
  while (!existsSync(join(folder, 'package.json')) && folder !== dirname(folder)) folder = dirname(folder);
  return folder;
}
