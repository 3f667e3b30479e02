// The variables that Claude Code gives to what a plugin runs. Observed on 2.1.358; test/e2e/variables.test.ts checks them.
import { eventNamed } from './events.ts';

export const PLUGIN_ROOT = 'CLAUDE_PLUGIN_ROOT';
export const PLUGIN_DATA = 'CLAUDE_PLUGIN_DATA';
export const PROJECT_DIR = 'CLAUDE_PROJECT_DIR';
export const SKILL_DIR = 'CLAUDE_SKILL_DIR';
export const SESSION_ID = 'CLAUDE_SESSION_ID';
export const ENV_FILE = 'CLAUDE_ENV_FILE';

/** Each holds a folder, whose path may have a space in it. */
export const PATH_VARIABLES: readonly string[] = [PLUGIN_ROOT, PLUGIN_DATA, PROJECT_DIR, SKILL_DIR];

/** Each is given in some places and not in others. */
export const HOST_VARIABLES: readonly string[] = [...PATH_VARIABLES, SESSION_ID, ENV_FILE];

/** Names by which hooks try to read their input, which arrives only on standard input. */
export const IMAGINED_INPUT =
  /^((CLAUDE_)?(TOOL_(INPUT|OUTPUT|NAME|RESULT|RESPONSE|ARGS|PARAMS|USE)\w*|HOOK_(INPUT|EVENT\w*)|USER_PROMPT|FILE_PATHS?|TRANSCRIPT_PATH)|CLAUDE_(FILES?|PROMPT|NOTIFICATION|COMMAND|EVENT\w*|(MODIFIED|CHANGED|EDITED|CURRENT|TARGET)_FILES?(_PATHS?)?)|ARGUMENTS|FILE)$/;

/** Names by which commands try to find a folder that the host names otherwise. */
export const IMAGINED_FOLDER =
  /^(CLAUDE_(CODE_)?(PLUGIN|SKILL|PROJECT|WORKING|WORKSPACE)S?|PLUGIN|SKILL)_(ROOT|DIR|DIRECTORY|PATH|HOME|FOLDER|BASE|DATA)(_DIR|_PATH)?$|^(workspace(Folder|Root)|plugin(Dir|Root)|__dirname)$/;

/** Hooks get each `userConfig` value in a variable with this prefix. */
export const OPTION_PREFIX = 'CLAUDE_PLUGIN_OPTION_';
export const optionVariable = (key: string): string => OPTION_PREFIX + key.replace(/\W/g, '_').toUpperCase();

/** `helper` is a status line or an MCP server's `headersHelper`. */
export type Launcher = 'hook' | 'inline' | 'server' | 'monitor' | 'helper';

export interface Launch {
  readonly launcher: Launcher;
  readonly inPlugin: boolean;
  /** Whether a shell reads the command. If not, it is a program with a list of arguments. */
  readonly shell: boolean;
  /** The kind of Markdown file that holds the command. */
  readonly document?: string;
  readonly event?: string;
}

export interface GivenVariables {
  /** Replaced in the command's text, and only when written exactly as `${NAME}`. */
  readonly replaced: readonly string[];
  readonly exported: readonly string[];
}

export function variablesGiven({ launcher, inPlugin, shell, document, event = '' }: Launch): GivenVariables {
  const paths = inPlugin ? [PLUGIN_ROOT, PLUGIN_DATA, PROJECT_DIR] : [PROJECT_DIR];
  if (launcher === 'inline') {
    return { replaced: [...paths, SESSION_ID, ...(document === 'skill' ? [SKILL_DIR] : [])], exported: [] };
  }
  if (launcher !== 'hook') return { replaced: paths, exported: paths };
  // A hook in front matter has no data folder. Outside a plugin, its "plugin root" is the skill's folder.
  const own = document && (inPlugin || document === 'skill') ? [PLUGIN_ROOT, PROJECT_DIR] : paths;
  return { replaced: shell ? [] : own, exported: eventNamed(event).getsEnvFile ? [...own, ENV_FILE] : own };
}
