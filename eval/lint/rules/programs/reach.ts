import { groupBy } from '../../../core/lists.ts';
import type { FileReference, Programs, Script } from '../../../loader/programs/model.ts';

interface Reach {
  /** The script itself comes first. */
  readonly scripts: readonly Script[];
  /** All that those scripts import or run, found or not. */
  readonly references: readonly FileReference[];
}

/** Gives, for a script's path, the code that runs when it is started. */
export function indexReach(programs: Programs): (path: string) => Reach {
  const byPath = new Map(programs.scripts.map((script) => [script.path, script]));
  const loads = programs.references.filter(({ access }) => access === 'import' || access === 'run');
  const byFile = groupBy(loads, ({ file }) => file.path);
  return (entry) => {
    const paths = new Set([entry]);
    for (const path of paths)
      for (const { target } of byFile.get(path) ?? []) if (target.kind === 'found') paths.add(target.path);
    return {
      scripts: [...paths].flatMap((path) => byPath.get(path) ?? []),
      references: [...paths].flatMap((path) => byFile.get(path) ?? []),
    };
  };
}
