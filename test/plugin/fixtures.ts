import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { projectRoot } from '../support/cli.ts';
import { folder } from '../support/folder.ts';

export const ourPlugin = join(projectRoot, 'plugin');

/** The plugin by itself, as a marketplace install leaves it. */
export function copyOfPlugin() {
  const root = join(folder(), 'cache é', 'plugin');
  cpSync(ourPlugin, root, { recursive: true });
  return root;
}

export const context = (overrides = {}) => ({
  cwd: folder(),
  env: { PATH: '' },
  node: process.execPath,
  nodeVersion: '20.20.0',
  pluginRoot: ourPlugin,
  deadline: new AbortController().signal,
  ...overrides,
});

/** A context whose command is the given script. */
export const withCli = (script, overrides = {}) =>
  context({ pluginRoot: join(folder({ 'dist/skillgate.cjs': script, 'plugin/x': '' }), 'plugin'), ...overrides });

export const typed = (text) => `<arguments>${text}</arguments>\n`;

export const soundPlugin = {
  '.claude-plugin/plugin.json': {
    name: 'demo',
    version: '1.0.0',
    description: 'Ships releases.',
    author: { name: 'Demo team' },
  },
  'skills/ship/SKILL.md':
    '---\nname: ship\ndescription: Ships a release. Use when the user asks to publish a version.\n---\n\nTag and publish.\n',
};

export const brokenHooks = {
  hooks: { Stop: [{ hooks: [{ type: 'command', command: 'sh "${CLAUDE_PLUGIN_ROOT}/gone.sh"' }] }] },
};

export const brokenPlugin = { ...soundPlugin, 'hooks/hooks.json': brokenHooks };

/** The same files, inside a subfolder. */
export const under = (prefix, files) =>
  Object.fromEntries(Object.entries(files).map(([path, content]) => [`${prefix}/${path}`, content]));
