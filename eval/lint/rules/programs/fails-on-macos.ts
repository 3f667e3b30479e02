import { DEFAULT_PLATFORMS } from '../../../core/platforms.ts';
import { quote } from '../../../core/text.ts';
import type { Script } from '../../../loader/programs/model.ts';
import { locate } from '../../../source/location.ts';
import type { ShellFacts } from '../../../source/scripts/shell/facts.ts';
import type { Rule } from '../../rule.ts';
import { hookScript } from './examples.ts';
import { scriptsRunByModel } from './script-variables.ts';

interface Need {
  readonly what: string;
  readonly offset: number;
  readonly needs: keyof typeof NEEDS;
  readonly help?: string;
}

/** `stated` is how a README says that users must have it. */
const NEEDS = {
  'bash 4': { has: 'bash 3.2', stated: /\bbash\W{0,6}(?:v|version )?[45]/i },
  'bash 4.4 while the array is empty': { has: 'bash 3.2', stated: /\bbash\W{0,6}(?:v|version )?(?:4\.4|5)/i },
  'the GNU program': { has: 'the BSD one', stated: /\bGNU (?:grep|sed|coreutils)|\bcoreutils\b/i },
  'Python 3.10': { has: 'Python 3.9', stated: /\bpython3?\W{0,8}(?:%20|%3E|%3D)*3\.1\d/i },
};

/** It asks for the system, or drives a Linux desktop. */
const KNOWS_SYSTEM = /^(uname|pactl|gdbus)$/;
const BASH_4_COMMAND = /^(?:(?:declare|local|typeset) -[a-z]*A|mapfile|readarray)\b/;
const CHANGES_CASE = /^\$\{\w+(?:,,?|\^\^?)\}$/;
const GNU_COMMAND = /^(?:grep(?: -[a-zA-Z]+)* -[a-zA-Z]*P[a-zA-Z]*|sed -i(?= ["'][^"'.]))/;
/** A signature is evaluated when its module loads, unless it is quoted or the module puts that off. */
const UNION = /\| None\b(?<=^def \w+\([^"'()]{0,500}(?:\) -> [^"'\n:]{0,200})?\| None)/m;

export const failsOnMacos: Rule = {
  id: 'fails-on-macos',
  severity: 'warning',
  why: "A stock macOS has bash 3.2, BSD's `grep` and `sed`, and Python 3.9. This script of a hook, server or documented command needs more. Under `set -u`, that bash also stops at an empty array. The rule is off when `portability.platforms` lacks `macos`, and was not run on macOS. Code that asks for the system or the version is left alone. It is INFO in a project, and when a README or the skill states the need.",
  bad: hookScript('bash', 'check.sh', 'mapfile -t files < <(git ls-files)\n'),
  good: hookScript('bash', 'check.sh', 'files=$(git ls-files)\n'),
  *check(plugin, { config, readmes }) {
    const { kind, folder, programs, documents } = plugin;
    if (!(config.portability?.platforms ?? DEFAULT_PLATFORMS).includes('macos')) return;
    const ofModel = new Set(scriptsRunByModel(plugin));
    for (const script of programs.scripts) {
      const { file, role, shell } = script;
      if (!file || (role !== 'run' && !ofModel.has(script))) continue;
      const need = shell ? (needOfShell(shell) ?? needOfArray(shell)) : needOfPython(script, file.text);
      if (!need) continue;
      const { has, stated } = NEEDS[need.needs];
      const isStated = [
        ...readmes.filter((readme) => ['', folder].includes(readme.folder)),
        ...documents.filter((document) => script.reachedFrom.has(document.file.path)),
      ].some((page) => stated.test(page.file.text));
      yield {
        at: locate(file, need.offset),
        doubt: kind === 'project' || isStated ? 'it may never run on a stock macOS' : undefined,
        message: `${quote(need.what)} needs ${need.needs}, and a stock macOS has ${has}`,
        help: need.help ?? 'do without it, or set "portability.platforms" in the config',
      };
    }
  },
};

function needOfShell({ commands, bashisms, variables, uses }: ShellFacts): Need | undefined {
  if (variables.some(({ name }) => /^(OSTYPE|BASH_VERS\w+)$/.test(name))) return undefined;
  if (commands.some(([program]) => KNOWS_SYSTEM.test(program?.value ?? ''))) return undefined;
  const cased = bashisms.find(({ construct }) => CHANGES_CASE.test(construct));
  if (cased) return { what: cased.construct, offset: cased.offset, needs: 'bash 4' };
  let gnu: Need | undefined;
  let isTried = false;
  for (const words of commands) {
    const { value = '', offset = 0 } = words[0] ?? {};
    if (!/^(declare|local|typeset|mapfile|readarray|grep|sed)$/.test(value)) continue;
    const line = words.map(({ text }) => text).join(' ');
    const builtIn = BASH_4_COMMAND.exec(line)?.[0];
    if (builtIn) return { what: builtIn, offset, needs: 'bash 4' };
    const what = GNU_COMMAND.exec(line)?.[0];
    if (what) gnu ??= { what, offset, needs: 'the GNU program' };
    isTried ||= /^sed -i (''|"")/.test(line) || (!!what && uses.some((use) => use.offset === offset && use.guard));
  }
  return isTried ? undefined : gnu;
}

function needOfArray({ emptyArrays: [array], variables }: ShellFacts): Need | undefined {
  if (!array || variables.some(({ name }) => name.startsWith('BASH_VERS'))) return undefined;
  const { value, text, offset } = array;
  const help = `write \${${value}[@]+"${text}"}`;
  return { what: text, offset, needs: 'bash 4.4 while the array is empty', help };
}

function needOfPython({ language, starts, shebang }: Script, text: string): Need | undefined {
  if (language !== 'python' || /from __future__ import annotations|version_info/.test(text)) return undefined;
  const isStock = starts.some(({ access, command }) =>
    access === 'execute'
      ? /\bpython3$/.test(shebang?.words.join(' ') ?? '')
      : /^python3(?: |$)/.test(command?.text ?? '') && access === 'interpret',
  );
  const union = isStock && UNION.exec(text);
  const help = 'put "from __future__ import annotations" first';
  return union ? { what: union[0], offset: union.index, needs: 'Python 3.10', help } : undefined;
}
