import { groupBy } from '../../../core/lists.ts';
import { didYouMean } from '../../../core/suggest.ts';
import { quote } from '../../../core/text.ts';
import { isSurelyRun, type Script } from '../../../loader/programs/model.ts';
import { locate } from '../../../source/location.ts';
import { nameOf, pathBelow } from '../../../source/paths.ts';
import type { Problem, Rule } from '../../rule.ts';
import { hookScript } from './examples.ts';

const SCRIPT = hookScript('node', 'check.mjs', 'import { words } from "./words.mjs";\n');

export const missingExport: Rule = {
  id: 'missing-export',
  severity: 'critical',
  why: "A script imports a name that the plugin's own module does not have, so it stops as it loads. It is a WARNING when the import may never be reached, when the script changes Python's path, and in TypeScript, where some runners let it pass.",
  bad: { ...SCRIPT, 'scripts/words.mjs': 'export const word = "checked";\n' },
  good: { ...SCRIPT, 'scripts/words.mjs': 'export const words = ["checked"];\n' },
  *check({ folder, programs }) {
    const byName = groupBy(programs.scripts, ({ path }) => nameOf(path));
    const problems = new Map<string, Problem>();
    for (const { target, members = [], file, offset, role, guard, optional, isGuess } of programs.references) {
      if (members.length === 0 || target.kind !== 'found' || guard === 'caught' || role === 'extra') continue;
      const namesakes = byName.get(nameOf(target.path)) ?? [];
      const module = namesakes.find(({ path }) => path === target.path);
      const names = module && namesOf(module);
      for (const name of members) {
        if (!names || names.includes(name) || /^__\w+__$/.test(name)) continue;
        if (isGuess && namesakes.some((each) => namesOf(each)?.includes(name))) continue;
        const key = `${file.path} ${offset} ${name}`;
        const isCertain = isSurelyRun(role) && !guard && !optional && !isGuess && !/\.[cm]?tsx?$/.test(file.path);
        if (problems.has(key) && !isCertain) continue;
        problems.set(key, {
          at: locate(file, offset),
          severity: isCertain ? undefined : 'warning',
          message: `the script imports ${quote(name)}, which ${quote(pathBelow(folder, target.path))} does not have`,
          help: didYouMean(name, names) ?? 'define it there, or correct the import',
        });
      }
    }
    yield* problems.values();
  },
};

/** Undefined when it may have any. */
const namesOf = ({ python, javascript }: Script): readonly string[] | undefined =>
  python?.globals?.includes('__getattr__') ? undefined : (python?.globals ?? javascript?.offered);
