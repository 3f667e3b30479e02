import { quote } from '../../../core/text.ts';
import type { DeclaredPath, Plugin } from '../../../loader/model.ts';
import { childPath } from '../../../source/paths.ts';
import { agentWith, manifestWith } from '../../examples.ts';
import { respellPath } from '../../letter-case.ts';
import { replaceOnce } from '../../problems.ts';
import type { Problem, Rule } from '../../rule.ts';
import { problemOf } from './path-problems.ts';

export const invalidManifestPath: Rule = {
  id: 'invalid-manifest-path',
  severity: 'critical',
  why: 'A path in plugin.json or marketplace.json must start with `./`, stay inside its folder and name the right kind of file. Otherwise the component, or the whole plugin, does not load. It is a WARNING when Claude Code loads the file from its default place all the same.',
  bad: { ...agentWith(), ...manifestWith({ agents: './agents' }) },
  good: { ...agentWith(), ...manifestWith({ agents: ['./agents/reviewer.md'] }) },
  *checkProject({ plugins, marketplaces }) {
    const sources: DeclaredPath[] = [];
    for (const { data, sources: all } of marketplaces) {
      const pluginRoot = data.get('metadata').get('pluginRoot');
      const bare = all.filter(({ written }) => pluginRoot.exists && /^\w[\w.-]*$/.test(written));
      sources.push(...all.filter((source) => !bare.includes(source)));
      if (bare.length > 0 && pluginRoot.string !== undefined && !staysInside(pluginRoot.string)) {
        yield {
          at: pluginRoot.at,
          message: `pluginRoot ${quote(pluginRoot.string)} is not a path inside the marketplace, so no source that is a bare name can be installed`,
          help: 'write a path that starts with "./", with forward slashes and no ".."',
        };
      }
    }
    for (const declared of [...plugins.flatMap(({ declaredPaths }) => declaredPaths), ...sources]) {
      const problem = explain(declared);
      const subject = `${declared.field} path ${quote(declared.written)}`;
      if (!problem) continue;
      const severity = !problemOf(declared) && isLoadedAnyway(declared, plugins) ? 'warning' : undefined;
      yield { ...problem, severity, at: declared.data.at, message: `${subject} ${problem.message}` };
    }
  },
};

const staysInside = (written: string): boolean =>
  written !== '' && (problemOf({ field: 'pluginRoot', written }) ?? 'prefix') === 'prefix';

/** The host lists an error for the path, but finds the file in its default place. */
const isLoadedAnyway = (declared: DeclaredPath, plugins: readonly Plugin[]): boolean =>
  plugins.some(
    ({ folder, declaredPaths, documents }) =>
      declaredPaths.includes(declared) &&
      (declared.path === childPath(folder, 'hooks/hooks.json') ||
        (declared.field === 'skills' && documents.some(({ file }) => file.path === declared.path))),
  );

function explain(declared: DeclaredPath): Omit<Problem, 'at'> | undefined {
  const { field, data, written, target } = declared;
  switch (problemOf(declared)) {
    case 'absolute': {
      const remote = field === 'source' && written.includes('://');
      const help = remote ? 'write { "source": "url", "url": "…" }' : 'write a path that starts with "./"';
      return { message: 'is not relative', help };
    }
    case 'parent':
      return { message: 'has ".."', help: 'move the files inside the folder that holds .claude-plugin' };
    case 'backslash':
      return { message: 'has a backslash', help: 'use forward slashes' };
    case 'extension':
      return field === 'agents'
        ? { message: 'is not a .md file', help: 'list each agent file, or remove "agents" to load all of agents/' }
        : { message: 'is not a .json file', help: 'name the JSON file' };
    case 'prefix': {
      const respelt = respellPath(written, declared.path, target);
      const right = `./${(respelt ?? written).replace(/^\.$/, '')}`;
      const exists = target.kind === 'file' || target.kind === 'folder' || respelt !== undefined;
      const fix = exists ? replaceOnce(data.file, data.span, written, right) : undefined;
      return { message: 'does not start with "./"', help: `write ${quote(right)}`, fix };
    }
    default:
      return kindProblem(declared);
  }
}

function kindProblem({ field, data, written, target }: DeclaredPath): Omit<Problem, 'at'> | undefined {
  if (target.kind === 'file' && (field === 'skills' || field === 'source')) {
    return { message: 'is a file', help: 'name the folder that holds it' };
  }
  if (target.kind === 'file' && field === 'commands' && !written.endsWith('.md'))
    return { message: 'is not a .md file', help: 'rename the file' };
  if (field === 'hooks' && data.path[0] === 'plugins')
    return {
      message: 'is not loaded from a marketplace entry',
      help: 'write the hooks inline, or name the file in plugin.json',
    };
  return undefined;
}
