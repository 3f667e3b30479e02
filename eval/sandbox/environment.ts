import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { homeOf, readVariable, type Environment } from '../core/environment.ts';

/** What a program needs to start. None of these holds a secret. */
const KEPT =
  /^(PATH|PATHEXT|SystemRoot|SystemDrive|ComSpec|windir|ProgramFiles|LANG|LC_\w+|TZ|TERM|SHELL|USER|USERNAME|LOGNAME|PYENV_VERSION|JAVA_HOME|CLAUDE_CODE_GIT_BASH_PATH)$/i;

/** A version manager's shims look for the real programs in the home folder, unless a variable names the place. */
const VERSION_MANAGERS = {
  ASDF_DATA_DIR: '.asdf',
  MISE_DATA_DIR: '.local/share/mise',
  MISE_CONFIG_DIR: '.config/mise',
  PYENV_ROOT: '.pyenv',
  RUSTUP_HOME: '.rustup',
  UV_PYTHON_INSTALL_DIR: '.local/share/uv/python',
  VOLTA_HOME: '.volta',
};

/** Where the gateway answers as a registry. */
export const NPM_PATH = '/npm/';
export const PYTHON_PATH = '/python/';

/** Stands among the hosts for a package that was asked for without `--online`. */
export const A_REGISTRY = 'a package registry';

/** Sends npx, uvx and pip to the gateway, so that a download is seen, whether it is served or refused. */
const registriesAt = (gateway: string): Environment => ({
  npm_config_registry: gateway + NPM_PATH,
  npm_config_audit: 'false',
  npm_config_update_notifier: 'false',
  PIP_INDEX_URL: gateway + PYTHON_PATH,
  PIP_DISABLE_PIP_VERSION_CHECK: '1',
  UV_DEFAULT_INDEX: gateway + PYTHON_PATH,
  COREPACK_ENABLE_NETWORK: '0',
});

const HOME_VARIABLES = ['HOME', 'USERPROFILE'];
const TEMPORARY_VARIABLES = ['TMPDIR', 'TEMP', 'TMP'];

/** Whether a variable names one of the sandbox's folders, so that no config or case may set it. */
export const isOwnedVariable = (name: string): boolean =>
  [...HOME_VARIABLES, ...TEMPORARY_VARIABLES].includes(name.toUpperCase());

/** The folders of the user's version managers, by the variable that names each. */
export function versionManagersOf(user: Environment): Record<string, string> {
  const home = homeOf(user);
  return Object.fromEntries(
    Object.entries(VERSION_MANAGERS).flatMap(([name, usual]) => {
      const folder = readVariable(user, name) ?? (home && join(home, usual));
      return folder && existsSync(folder) ? [[name, folder]] : [];
    }),
  );
}

/** The part of the user's environment that a plugin's code gets. */
export const keptOf = (user: Environment): Environment => ({
  ...Object.fromEntries(Object.entries(user).filter(([name]) => KEPT.test(name))),
  ...versionManagersOf(user),
});

interface Places {
  readonly home: string;
  readonly temporary: string;
  readonly proxy: string;
}

/** `given` holds the variables that a config or a case sets. */
export function environmentIn({ home, temporary, proxy }: Places, kept: Environment, given: Environment): Environment {
  const setAll = (names: readonly string[], value: string) => Object.fromEntries(names.map((name) => [name, value]));
  return {
    ...kept,
    ...registriesAt(proxy),
    // The system's errors come in English, so that a refusal can be told from a crash.
    LANGUAGE: 'en',
    ...setAll(['http_proxy', 'https_proxy', 'HTTP_PROXY', 'HTTPS_PROXY'], proxy),
    ...setAll(['no_proxy', 'NO_PROXY'], 'localhost,127.0.0.1,::1'),
    NODE_USE_ENV_PROXY: '1',
    ...Object.fromEntries(Object.entries(given).filter(([name]) => !isOwnedVariable(name))),
    ...setAll(HOME_VARIABLES, home),
    ...setAll(TEMPORARY_VARIABLES, temporary),
  };
}
