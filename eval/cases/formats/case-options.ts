import { lookUp, type JsonObject } from '../../core/objects.ts';
import { quote } from '../../core/text.ts';
import type { Data } from '../../source/data.ts';
import { requireInnerPath } from '../case-folder.ts';
import type { CaseInput } from '../case.ts';
import { refuse } from '../refusal.ts';

const NAMES = [
  'maxOutputTokens',
  'maxTurns',
  'timeoutSeconds',
  'repeat',
  'minCaseRate',
  'files',
  'allowedTools',
] as const;

type Name = (typeof NAMES)[number];

interface OtherName {
  readonly name: Name;
  /** In place of these parts of the option's own schema. */
  readonly schema?: JsonObject;
  convert?(value: number): number;
}

export const OTHER_NAMES: Readonly<Record<string, OtherName>> = {
  minPassRate: { name: 'minCaseRate' },
  startingFiles: { name: 'files' },
  timeout: { name: 'timeoutSeconds' },
  timeoutMs: {
    name: 'timeoutSeconds',
    schema: { description: 'timeoutSeconds, in milliseconds.', maximum: 86_400_000 },
    convert: (ms) => ms / 1000,
  },
};

export const OPTION_KEYS = [...NAMES, ...Object.keys(OTHER_NAMES)];

/** Other tools count a bare `timeout` in milliseconds, so from here on its unit is in doubt. */
const DOUBTFUL_TIMEOUT = 1000;

/** A case's limits, starting files and tools. Each may stand beside `input` or inside it, but only once. */
export function readOptions(data: Data): Pick<CaseInput, Name> {
  const options: Partial<Record<Name, unknown>> = {};
  for (const holder of [data, data.get('input')]) {
    for (const [key, value] of Object.entries(holder.value ?? {})) {
      const other = lookUp(OTHER_NAMES, key);
      const name = other?.name ?? NAMES.find((each) => each === key);
      if (name === undefined) continue;
      const member = holder.get(key);
      if (name in options) throw refuse(member, `sets ${quote(name)} a second time`);
      if (key === 'timeout' && value >= DOUBTFUL_TIMEOUT)
        throw refuse(member, 'could be seconds or milliseconds; name it "timeoutSeconds" or "timeoutMs"');
      options[name] = name === 'files' ? readFiles(member) : (other?.convert?.(value) ?? value);
    }
  }
  return options as Pick<CaseInput, Name>;
}

const readFiles = (data: Data) =>
  Object.fromEntries(data.members().map((member) => [requireInnerPath(member.key, member), member.value]));
