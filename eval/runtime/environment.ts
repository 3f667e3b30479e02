import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { homeOf, readVariable, type Environment } from '../core/environment.ts';

/** What a program needs to start. None of these holds a secret. */
const KEPT =
  /^(PATH|PATHEXT|SystemRoot|SystemDrive|ComSpec|windir|ProgramFiles|LANG|LC_\w+|TZ|TERM|SHELL|USER|USERNAME|LOGNAME|PYENV_(ROOT|VERSION)|JAVA_HOME|CLAUDE_CODE_GIT_BASH_PATH)$/i;

/** A version manager's shims look for the real programs in the home folder, unless a variable names the place. */
const VERSION_MANAGERS = {
  ASDF_DATA_DIR: '.asdf',
  MISE_DATA_DIR: '.local/share/mise',
  MISE_CONFIG_DIR: '.config/mise',
  RUSTUP_HOME: '.rustup',
  VOLTA_HOME: '.volta',
};

/** Makes npx, uvx and pip fail where they would download. */
const OFFLINE = { npm_config_offline: 'true', UV_OFFLINE: '1', PIP_NO_INDEX: '1', COREPACK_ENABLE_NETWORK: '0' };

/** The part of the user's environment that a plugin's code gets, in a home that is not theirs. */
export function throwawayEnvironment(user: Environment, home: string, temporary: string): Environment {
  const ownHome = homeOf(user);
  const managers = Object.entries(VERSION_MANAGERS).flatMap(([name, usual]) => {
    const folder = readVariable(user, name) ?? (ownHome && join(ownHome, usual));
    return folder && existsSync(folder) ? [[name, folder]] : [];
  });
  return {
    ...Object.fromEntries([...Object.entries(user).filter(([name]) => KEPT.test(name)), ...managers]),
    ...OFFLINE,
    HOME: home,
    USERPROFILE: home,
    TMPDIR: temporary,
    TEMP: temporary,
    TMP: temporary,
  };
}
