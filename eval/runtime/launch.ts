// How Claude Code 2.1.358 starts a hook, a server and a line of the Bash tool. test/e2e/variables.test.ts checks it.
import { existsSync } from 'node:fs';
import { delimiter, join, sep, win32 } from 'node:path';
import { pathVariableOf, type Environment } from '../core/environment.ts';
import {
  ENV_FILE,
  optionVariable,
  PLUGIN_DATA,
  PLUGIN_ROOT,
  PROJECT_DIR,
  SESSION_ID,
  SKILL_DIR,
  variablesGiven,
} from '../core/host/variables.ts';
import { lookUp } from '../core/objects.ts';
import type { Document, Hook } from '../loader/model.ts';
import type { Data } from '../source/data.ts';
import { findPrograms } from '../source/find-program.ts';
import { pathBelow } from '../source/paths.ts';
import type { Missing } from './observation.ts';
import type { Launch, Session } from './session.ts';

/** Claude Code would not start it either. */
export interface Refusal {
  readonly refusal: string;
  readonly missing?: Missing;
}

function valuesOf(session: Session, document?: Document): Environment {
  const { plugin } = session.installed;
  const inPlugin = plugin.kind === 'plugin';
  const base = plugin.kind === 'project' ? session.project : session.root;
  const folder = document && join(base, pathBelow(plugin.folder, document.folder));
  return {
    // Outside a plugin, a skill's hook has the skill's folder for its root.
    [PLUGIN_ROOT]: inPlugin ? session.root : (folder ?? session.project),
    [PLUGIN_DATA]: session.data,
    [PROJECT_DIR]: session.project,
    [SKILL_DIR]: folder,
    [SESSION_ID]: session.id,
    [ENV_FILE]: join(session.home, '.claude', 'session-env', session.id, 'hook.sh'),
  };
}

const environmentOf = (session: Session, values: Environment, exported: readonly string[]): Environment => ({
  CLAUDECODE: '1',
  CLAUDE_CODE_ENTRYPOINT: 'cli',
  CLAUDE_CODE_SESSION_ID: session.id,
  ...Object.fromEntries(exported.map((name) => [name, values[name]])),
});

export function hookLaunch({ handler, document, event }: Hook, session: Session): Launch | Refusal {
  const inPlugin = session.installed.plugin.kind === 'plugin';
  const command = handler.get('command').string ?? '';
  const shell = !Array.isArray(handler.get('args').value);
  const { replaced, exported } = variablesGiven({ launcher: 'hook', inPlugin, shell, event, document: document?.kind });
  const values = valuesOf(session, document);
  const options = Object.entries(session.userConfig).map(([key, value]) => [optionVariable(key), String(value)]);
  const env: Environment = { ...environmentOf(session, values, exported), ...Object.fromEntries(options) };
  if (env[ENV_FILE] && !existsSync(env[ENV_FILE])) session.write(env[ENV_FILE], '');
  if (shell && inPlugin && command.includes('${user_config.'))
    return { refusal: 'Claude Code refuses ${user_config.*} in a command that a shell reads' };
  // `"shell": "bash"` also means /bin/sh.
  if (shell && handler.get('shell').value === 'powershell')
    return { program: sep === '/' ? 'pwsh' : 'powershell', args: [...POWERSHELL_FLAGS, command], env };
  if (shell) return { program: shellOf('/bin/sh', session), args: ['-c', command], env };
  let unset: string | undefined;
  const fill = ({ value }: Data) =>
    String(value).replace(/\$\{(user_config\.)?([^{}]+)\}/g, (written, isOption: string | undefined, name: string) => {
      const found = isOption ? lookUp(session.userConfig, name) : replaced.includes(name) ? values[name] : written;
      if (found === undefined) unset ??= name;
      return String(found);
    });
  const launch = { program: fill(handler.get('command')), args: handler.get('args').items().map(fill), env };
  if (unset === undefined) return launch;
  return { refusal: `the option "${unset}" is not set`, missing: { kind: 'option', name: unset } };
}

const POWERSHELL_FLAGS = ['-NoProfile', '-NonInteractive', '-Command'];

/** For a stdio server's entry. It starts in the user's project, whatever its `cwd`. */
export function serverLaunch(entry: Data, session: Session): Launch | Refusal {
  const { plugin } = session.installed;
  const { exported } = variablesGiven({ launcher: 'server', inPlugin: plugin.kind === 'plugin', shell: false });
  const given = environmentOf(session, valuesOf(session), exported);
  const optionOf = (key: string) =>
    lookUp(session.userConfig, key) ?? plugin.manifest?.get('userConfig').get(key).get('default').value;
  let unset: string | undefined;
  const fill = ({ value }: Data) =>
    String(value).replace(/\$\{([^{}:]+)(?::-([^{}]*))?\}/g, (written, name: string, fallback?: string) => {
      const option = /^user_config\.(.+)/.exec(name)?.[1];
      const fromHost = fallback === undefined && exported.includes(name) ? given[name] : undefined;
      const found = option ? optionOf(option) : (fromHost ?? lookUp(session.env, name) ?? fallback);
      if (found === undefined) unset ??= name;
      return found === undefined ? written : String(found);
    });
  const variables = entry.get('env').members();
  const launch = {
    program: fill(entry.get('command')),
    args: entry.get('args').items().map(fill),
    env: { ...given, ...Object.fromEntries(variables.map((each) => [each.key, fill(each)])) },
  };
  if (unset === undefined) return launch;
  return { refusal: `it needs a value for ${unset}`, missing: { kind: 'option', name: unset } };
}

/**
 * A line of `document`'s body, as the Bash tool runs it. The variables that a body may name are replaced in its text,
 * and none of them is in its environment. What hooks wrote to CLAUDE_ENV_FILE applies.
 */
export function commandLaunch(line: string, document: Document | undefined, session: Session): Launch {
  const inPlugin = session.installed.plugin.kind === 'plugin';
  const values = valuesOf(session, document);
  const [name, path] = pathVariableOf(session.env);
  return {
    program: shellOf('bash', session),
    args: ['-c', replaceInBody(line, document, session)],
    env: {
      ...environmentOf(session, values, []),
      ...(inPlugin && { [name]: [path, join(session.root, 'bin')].join(delimiter) }),
      BASH_ENV: values[ENV_FILE],
    },
    input: '',
  };
}

export function replaceInBody(text: string, document: Document | undefined, session: Session): string {
  const inPlugin = session.installed.plugin.kind === 'plugin';
  const { replaced } = variablesGiven({ launcher: 'inline', inPlugin, shell: true, document: document?.kind });
  const values = valuesOf(session, document);
  return text.replace(/\$\{(\w+)\}/g, (written, name: string) =>
    replaced.includes(name) ? String(values[name]) : written,
  );
}

/** On Windows, Claude Code uses the bash that comes with git. */
function shellOf(usual: string, { env, root }: Session): string {
  if (sep === '/') return usual;
  const [git = ''] = findPrograms('git', env, root);
  return env.CLAUDE_CODE_GIT_BASH_PATH ?? bashBeside(git);
}

/** git.exe is in `cmd` or `bin` of its folder, or under Git Bash in `mingw64\bin`. */
export const bashBeside = (git: string): string =>
  win32.join(git.replace(/([\\/](mingw|clang|ucrt)\w+|[\\/]usr)?[\\/]\w+[\\/]git\.exe$/i, ''), 'bin', 'bash.exe');
