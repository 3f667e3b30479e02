import type { Rule } from '../../rule.ts';
import { argumentsInProgramName } from './arguments-in-program-name.ts';
import { badShebang } from './bad-shebang.ts';
import { bashSyntaxUnderSh } from './bash-syntax-under-sh.ts';
import { commandSyntaxError } from './command-syntax-error.ts';
import { fileOutsidePlugin } from './file-outside-plugin.ts';
import { inlineCommandInExample } from './inline-command-in-example.ts';
import { machineSpecificPath } from './machine-specific-path.ts';
import { missingCommandFile } from './missing-command-file.ts';
import { missingHookScript } from './missing-hook-script.ts';
import { missingImport } from './missing-import.ts';
import { missingScript } from './missing-script.ts';
import { relativePluginPath } from './relative-plugin-path.ts';
import { scriptLineEnds } from './script-line-ends.ts';
import { scriptNotExecutable } from './script-not-executable.ts';
import { scriptSyntaxError } from './script-syntax-error.ts';
import { unavailableUserConfig } from './unavailable-user-config.ts';
import { unexpandedVariable } from './unexpanded-variable.ts';
import { uninstalledPackage } from './uninstalled-package.ts';
import { unquotedPathVariable } from './unquoted-path-variable.ts';
import { unsetVariable } from './unset-variable.ts';
import { wrongInterpreter } from './wrong-interpreter.ts';
import { wrongModuleFormat } from './wrong-module-format.ts';

export const programRules: readonly Rule[] = [
  argumentsInProgramName,
  badShebang,
  bashSyntaxUnderSh,
  commandSyntaxError,
  fileOutsidePlugin,
  inlineCommandInExample,
  machineSpecificPath,
  missingCommandFile,
  missingHookScript,
  missingImport,
  missingScript,
  relativePluginPath,
  scriptLineEnds,
  scriptNotExecutable,
  scriptSyntaxError,
  unavailableUserConfig,
  unexpandedVariable,
  uninstalledPackage,
  unquotedPathVariable,
  unsetVariable,
  wrongInterpreter,
  wrongModuleFormat,
];
