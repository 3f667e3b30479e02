import { statSync } from 'node:fs';
import { delimiter, dirname, isAbsolute, join } from 'node:path';

const BUNDLE = join('dist', 'skillgate.cjs');

export const INSTALL_ADVICE = `the skillgate command is not installed.
It is not on the npm registry. Install it in one of these ways, then try again:
  in a checkout:   npm ci && npm install -g .
  from a tarball:  npm install -g ./skillgate-VERSION.tgz
  from a git URL:  npm pack --allow-git=all git+URL, then install that tarball
For this project alone, give the tarball or the URL to npm install --save-dev --allow-git=root.`;

/** @param {string} path */
export function isFile(path) {
  try {
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

/**
 * A folder and each one above it.
 * @param {string} folder
 * @returns {string[]}
 */
export const upFrom = (folder) => (dirname(folder) === folder ? [folder] : [folder, ...upFrom(dirname(folder))]);

/**
 * The words that start the command: from the checkout or package that holds this plugin, the project, or PATH.
 * @param {import('./answer.mjs').Context} context
 */
export function findCli({ cwd, env, node, pluginRoot }) {
  /** @param {string} folder */
  const installedIn = (folder) => [node, join(folder, 'node_modules', 'skillgate', BUNDLE)];
  return [
    [node, join(pluginRoot, '..', BUNDLE)],
    ...upFrom(cwd).map(installedIn),
    ...(env.PATH ?? '')
      .split(delimiter)
      .filter((folder) => isAbsolute(folder))
      // Windows starts npm's .cmd shim only through a shell, which would read the arguments. The package lies beside it.
      .flatMap((folder) => [installedIn(folder), [join(folder, 'skillgate.exe')], [join(folder, 'skillgate')]]),
  ].find((words) => isFile(words.at(-1) ?? ''));
}
