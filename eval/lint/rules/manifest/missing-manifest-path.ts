import { MARKETPLACE_FILE } from '../../../core/host/files.ts';
import { plural, quote } from '../../../core/text.ts';
import type { DeclaredPath } from '../../../loader/model.ts';
import { agentWith, manifestWith } from '../../examples.ts';
import { respellPath } from '../../letter-case.ts';
import { replaceOnce, unfetchedProblem } from '../../problems.ts';
import type { Rule } from '../../rule.ts';
import { isDefaultPlace, problemOf } from './path-problems.ts';

export const missingManifestPath: Rule = {
  id: 'missing-manifest-path',
  severity: 'critical',
  why: 'A component whose path does not exist is not loaded, and a marketplace entry whose source does not exist cannot be installed. A default place such as `./commands/` or `./.mcp.json`, left in the manifest of a plugin with other components, is a WARNING. A path in a submodule that is not checked out is INFO.',
  bad: manifestWith({ agents: ['./agents/reviewer.md'] }),
  good: { ...agentWith(), ...manifestWith({ agents: ['./agents/reviewer.md'] }) },
  *checkProject({ plugins, marketplaces, isUnfetched }) {
    for (const { folder, sourcesAtRoot } of marketplaces) {
      const [first] = sourcesAtRoot;
      if (!first) continue;
      yield {
        at: first.data.at,
        message: `${plural(sourcesAtRoot.length, 'source is', 'sources are')} written from the root, but Claude Code reads sources from ${folder}/`,
        help: `move the marketplace to ${MARKETPLACE_FILE} in the root`,
      };
    }
    const hasOthers = (declared: DeclaredPath) =>
      plugins.some(({ declaredPaths, documents }) => declaredPaths.includes(declared) && documents.length > 0);
    for (const declared of [
      ...plugins.flatMap(({ declaredPaths }) => declaredPaths),
      ...marketplaces.flatMap(({ sources, sourcesAtRoot }) => sources.filter((each) => !sourcesAtRoot.includes(each))),
    ]) {
      const { field, data, written, target } = declared;
      const problem = problemOf(declared);
      const right = respellPath(written, declared.path, target);
      // invalid-manifest-path reports a path that is malformed, and mends its letter case along with its prefix.
      if (target.kind !== 'missing' || (problem && (problem !== 'prefix' || right))) continue;
      const message = `${field} path ${quote(written)} does not exist`;
      if (isUnfetched(declared.path)) {
        yield unfetchedProblem(data.at, message);
        continue;
      }
      yield {
        at: data.at,
        message,
        help: written.includes('*')
          ? 'name each file or their folder: patterns are not expanded'
          : right
            ? `write ${quote(right)}: letter case matters`
            : 'add it, or correct the path',
        severity: !right && isDefaultPlace(declared) && hasOthers(declared) ? 'warning' : undefined,
        fix: replaceOnce(data.file, data.span, written, right),
      };
    }
  },
};
