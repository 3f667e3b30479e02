import type { DeclaredPath } from '../../../loader/model.ts';

const EXTENSIONS: Readonly<Record<string, RegExp>> = {
  agents: /\.md$/,
  hooks: /\.json$/,
  lspServers: /\.json$/,
  monitors: /\.json$/,
  mcpServers: /\.(json|mcpb|dxt)$/,
};

export type PathProblem = 'absolute' | 'parent' | 'backslash' | 'prefix' | 'extension';

/** What is wrong with a path as it is written, whether or not it exists. */
export function problemOf({ field, written }: Pick<DeclaredPath, 'field' | 'written'>): PathProblem | undefined {
  // A hook module is named as an import is, and may lie in a sibling folder.
  if (field === 'modules') return undefined;
  if (/^([a-z]:[\\/]|[\\/~$])|^[a-z+]+:\/\//i.test(written)) return 'absolute';
  if (written.split(/[\\/]/).includes('..')) return 'parent';
  if (written.includes('\\')) return 'backslash';
  if (EXTENSIONS[field]?.test(written) === false) return 'extension';
  return written.startsWith('./') || (written === '.' && /^(skills|source)$/.test(field)) ? undefined : 'prefix';
}

/** Manifests made from a template name these whether or not the plugin has anything to put there. */
export const isDefaultPlace = ({ field, written }: DeclaredPath): boolean =>
  field !== 'source' && written.replace(/\/$/, '') === (field === 'mcpServers' ? './.mcp.json' : `./${field}`);
