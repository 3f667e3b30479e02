import { lookUp } from '../../core/objects.ts';
import type { Data } from '../../source/data.ts';
import type { Outcome } from '../../source/scripts/outcome.ts';
import type { GuardedUse, ShellFacts, VariableUse } from '../../source/scripts/shell/facts.ts';
import { parseArguments, parseShell } from '../../source/scripts/shell/parse-shell.ts';
import { pathFrom, UNKNOWN, type Argument } from '../../source/scripts/shell/values.ts';
import { offsetInString } from '../../source/string-value.ts';
import type { CommandLine } from './model.ts';
import type { Parsers } from './parsers.ts';

const PLACEHOLDER = /\$\{([\w.]+)(:-[^}]{0,1000})?\}/g;
/** PowerShell is not parsed, but a script path that starts with a variable is plain enough. */
const POWERSHELL_SCRIPT = /\$\{?(?:env:)?(CLAUDE_\w+)\}?([\\/][\w.\\/-]+\.(?:ps1|[cm]?js|py))(?![\w.])/g;

/** Reads a command in the way that its form is run. */
export function parseCommand(line: CommandLine, folder: string, parsers: Parsers): Outcome<ShellFacts> {
  const variables = { ...line.folders, HOME: '~' };
  if (line.form === 'exec') return parseExecForm(line, variables, folder);
  if (line.form === 'powershell') return parsePowerShell(line);
  const options = { variables, folder, replacesText: line.given.replaced.length > 0 };
  return parsers.keep(`${JSON.stringify(options)} ${line.text}`, line.text, () => parseShell(line.text, options));
}

function parseExecForm(
  line: CommandLine,
  known: Readonly<Record<string, string>>,
  folder: string,
): Outcome<ShellFacts> {
  const { data, owner, launcher, given } = line;
  const fromEnvironment: VariableUse[] = [];
  const expand = (word: Data): Argument => {
    const text = String(word.value);
    const value = text.replace(PLACEHOLDER, (written, name: string, fallback: string | undefined, index: number) => {
      if (name.includes('.')) return UNKNOWN;
      // A server gets any variable of the environment filled in, and a hook only the host's own.
      if (launcher !== 'server')
        return given.replaced.includes(name) && !fallback ? (lookUp(known, name) ?? UNKNOWN) : written;
      const offset = offsetInString(word, index);
      fromEnvironment.push({ name, text: written, offset, optional: Boolean(fallback), splits: false, nested: false });
      return fallback ? UNKNOWN : (lookUp(known, name) ?? UNKNOWN);
    });
    return { value, text, offset: offsetInString(word, 0) };
  };
  const words = [...(data ? [data] : []), ...(owner?.get('args').items() ?? [])].map(expand);
  const settings = (owner?.get('env').members() ?? []).map((member): GuardedUse => {
    const word = expand(member);
    const path = word.value.includes(':') ? UNKNOWN : pathFrom(UNKNOWN, word.value);
    return { ...word, access: 'argument', option: member.key, folder, path };
  });
  const parsed = parseArguments(words, { variables: known, folder });
  if (parsed.status !== 'parsed') return parsed;
  const isSet = ({ name }: VariableUse) => owner?.get('env').get(name).exists;
  const variables = [...fromEnvironment, ...parsed.variables.filter((use) => !isSet(use))];
  return { ...parsed, uses: [...parsed.uses, ...settings], variables };
}

function parsePowerShell({ text, folders }: CommandLine): Outcome<ShellFacts> {
  const parsed = parseArguments([]);
  const uses = [...text.matchAll(POWERSHELL_SCRIPT)].map(
    ({ 0: written, 1: name = '', 2: rest = '', index }): GuardedUse => {
      const value = (lookUp(folders, name) ?? UNKNOWN) + rest.replaceAll('\\', '/');
      const guard = /Test-Path/i.test(text) ? 'tested' : undefined;
      return {
        value,
        text: written,
        offset: index,
        access: 'argument',
        path: pathFrom(UNKNOWN, value),
        folder: UNKNOWN,
        guard,
      };
    },
  );
  return parsed.status === 'parsed' ? { ...parsed, uses } : parsed;
}
