import { lintWorkspace } from '../../eval/lint/lint-workspace.ts';
import { openWorkspace } from '../../eval/loader/workspace.ts';
import { cleanEnv } from './cli.ts';
import { folder } from './folder.ts';

/** A plugin named `demo` that holds `files`. Set the manifest to undefined for a root that has none. */
export const pluginFolder = (files) => folder({ '.claude-plugin/plugin.json': { name: 'demo' }, ...files });

export const lintOpened = async (workspace, options) =>
  (await lintWorkspace(workspace, { env: cleanEnv(), ...options })).sections.tier1;

export const lintFolder = (root, options) => lintOpened(openWorkspace(root), options);

export const lintPlugin = (files, options) => lintFolder(pluginFolder(files), options);

export const linesOf = ({ findings }) =>
  findings.map(
    ({ file, line, column, severity, rule, message }) => `${file}:${line}:${column} ${severity} ${rule}: ${message}`,
  );

/** Every finding of every rule, as `file:line:column severity rule: message`. */
export const findingsOf = async (files, options) => linesOf(await lintPlugin(files, options));

/** A good skill, command or agent, for tests that are about where a file is. */
export const PAGE = '---\ndescription: Tags a release.\n---\nTag it.\n';

/** Every finding of every rule, as `severity rule`. */
export const severitiesOf = async (files) =>
  (await lintPlugin(files)).findings.map(({ severity, rule }) => `${severity} ${rule}`);

/** The help of every finding. */
export const adviceOf = async (files) => (await lintPlugin(files)).findings.map(({ help }) => help);
