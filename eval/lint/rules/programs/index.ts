import type { Rule } from '../../rule.ts';
import { bashSyntaxUnderSh } from './bash-syntax-under-sh.ts';
import { commandSyntaxError } from './command-syntax-error.ts';
import { crlfInScript } from './crlf-in-script.ts';
import { failingInlineCommand } from './failing-inline-command.ts';
import { failsOnMacos } from './fails-on-macos.ts';
import { failsOnWindows } from './fails-on-windows.ts';
import { fileOutsidePlugin } from './file-outside-plugin.ts';
import { gitIgnoredFile } from './git-ignored-file.ts';
import { inlineCommandInExample } from './inline-command-in-example.ts';
import { invalidShebang } from './invalid-shebang.ts';
import { machineSpecificPath } from './machine-specific-path.ts';
import { missingCommandFile } from './missing-command-file.ts';
import { missingExport } from './missing-export.ts';
import { missingHookScript } from './missing-hook-script.ts';
import { missingImport } from './missing-import.ts';
import { missingProgram } from './missing-program.ts';
import { missingScript } from './missing-script.ts';
import { relativePluginPath } from './relative-plugin-path.ts';
import { scriptNotExecutable } from './script-not-executable.ts';
import { scriptSyntaxError } from './script-syntax-error.ts';
import { shellSyntaxWithoutShell } from './shell-syntax-without-shell.ts';
import { unavailableUserConfig } from './unavailable-user-config.ts';
import { undefinedName } from './undefined-name.ts';
import { unescapedArguments } from './unescaped-arguments.ts';
import { unexpandedVariable } from './unexpanded-variable.ts';
import { uninstalledPackage } from './uninstalled-package.ts';
import { unknownScriptArgument } from './unknown-script-argument.ts';
import { unpermittedInlineCommand } from './unpermitted-inline-command.ts';
import { unquotedPathVariable } from './unquoted-path-variable.ts';
import { unsetVariable } from './unset-variable.ts';
import { wrongInterpreter } from './wrong-interpreter.ts';
import { wrongModuleFormat } from './wrong-module-format.ts';

export const programRules: readonly Rule[] = [
  bashSyntaxUnderSh,
  commandSyntaxError,
  crlfInScript,
  failingInlineCommand,
  failsOnMacos,
  failsOnWindows,
  fileOutsidePlugin,
  gitIgnoredFile,
  inlineCommandInExample,
  invalidShebang,
  machineSpecificPath,
  missingCommandFile,
  missingExport,
  missingHookScript,
  missingImport,
  missingProgram,
  missingScript,
  relativePluginPath,
  scriptNotExecutable,
  scriptSyntaxError,
  shellSyntaxWithoutShell,
  unavailableUserConfig,
  undefinedName,
  unescapedArguments,
  unexpandedVariable,
  uninstalledPackage,
  unknownScriptArgument,
  unpermittedInlineCommand,
  unquotedPathVariable,
  unsetVariable,
  wrongInterpreter,
  wrongModuleFormat,
];
