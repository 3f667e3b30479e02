import type { Plugin } from '../../../loader/model.ts';
import { groupBy } from '../../../core/lists.ts';
import { formatLocation, locate } from '../../../source/location.ts';
import { pathBelow } from '../../../source/paths.ts';
import type { Problem, SameFault } from '../../rule.ts';
import { placeOfTrial, type Failure, type Trial } from './evidence.ts';

/** Where Tier 1 would report a fault of a hook or server: in its entry, or anywhere in its scripts. */
export const inCodeOf = ({ data, scripts = [] }: Trial, rules: readonly string[], byName = false): SameFault => ({
  rules,
  places: [locate(data.file, data.span.start, data.span.end), ...scripts.map(({ path }) => ({ file: path }))],
  byName,
});

const UNFOUND = [
  'missing-hook-script',
  'missing-command-file',
  'missing-import',
  'missing-script',
  'file-outside-plugin',
  'machine-specific-path',
  'relative-plugin-path',
  'uninstalled-package',
  'git-ignored-file',
];
const UNSET = ['unexpanded-variable', 'unset-variable', 'unavailable-user-config', 'shell-syntax-without-shell'];
const UNREADABLE = ['crlf-in-script', 'invalid-shebang', 'wrong-interpreter', 'bash-syntax-under-sh'];

/** The rules of Tier 1 that foresee each way to crash. */
const FORESEEN: Readonly<Record<NonNullable<Failure['cause']>, readonly string[]>> = {
  'not-started': [...UNSET, ...UNREADABLE, 'script-not-executable'],
  'missing-program': [...UNREADABLE, 'missing-program'],
  'missing-file': [...UNSET, ...UNREADABLE],
  'missing-module': [],
  'not-executable': [...UNREADABLE, 'script-not-executable'],
  syntax: [...UNREADABLE, 'script-syntax-error', 'command-syntax-error', 'wrong-module-format'],
  thrown: [],
};

export const scriptsNamedIn = (text: string, { folder, programs }: Plugin): { file: string }[] =>
  programs.scripts.flatMap(({ path }) => (text.includes(`/${pathBelow(folder, path)}`) ? { file: path } : []));

/** The rules of Tier 1 that foresee why a skill's script fails, at these places. */
export const foreseenAtStart = (places: SameFault['places']): SameFault[] => [
  { rules: [...FORESEEN.syntax, 'fails-on-windows'], places },
  { rules: [...UNFOUND, ...UNSET, 'missing-export', 'undefined-name'], places, byName: true },
];

export const foreseenFor = (trial: Trial, { cause, kind }: Failure): SameFault[] => [
  inCodeOf(trial, cause ? FORESEEN[cause] : kind === 'error' ? ['non-blocking-exit', 'unavailable-user-config'] : []),
  inCodeOf(
    trial,
    cause
      ? [...UNFOUND, 'missing-export', 'undefined-name', 'wrong-module-format', 'unset-variable', 'unknown-hook-input']
      : ['missing-command-file'],
    true,
  ),
];

/** One problem for each trial that failed in one of these ways. One that is not certain is no more than a warning. */
export const failuresOf = (trials: readonly Trial[], noun: string, kinds: Failure['kind'][], help: string): Problem[] =>
  trials.flatMap((trial) => {
    const { failure } = trial;
    if (!failure || !kinds.includes(failure.kind)) return [];
    const { what, isCertain, doubt } = failure;
    const severity = isCertain ? undefined : 'warning';
    const sameAs = foreseenFor(trial, failure);
    return { at: placeOfTrial(trial), message: `the ${noun} ${what}`, help, severity, doubt, sameAs };
  });

/** A script that serves several hooks has one fault, whichever of them showed it. */
export function onceEach<P extends Omit<Problem, 'message'>>(problems: readonly P[]): P[] {
  const groups = groupBy(problems, ({ at, severity, doubt, help }) =>
    [formatLocation(at), severity, doubt, help].join(),
  );
  return [...groups.values()].flatMap(([first]) => first ?? []);
}
