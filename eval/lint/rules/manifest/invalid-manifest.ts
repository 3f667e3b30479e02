import validateManifest from 'virtual:validators/plugin-manifest';
import { TOLERATED_FIELDS } from '../../../core/host/names.ts';
import { quote } from '../../../core/text.ts';
import type { Data } from '../../../source/data.ts';
import { checkSchema } from '../../../source/schema.ts';
import { manifestWith } from '../../examples.ts';
import type { Problem, Rule } from '../../rule.ts';
import { manifestsOf } from './manifests.ts';

const EFFECT = 'Claude Code refuses the plugin';
const DROPPED = 'Claude Code ignores the field, its validator fails, and earlier hosts refuse the plugin';

export const invalidManifest: Rule = {
  id: 'invalid-manifest',
  severity: 'critical',
  why: "A field of the wrong shape in plugin.json or a marketplace entry fails Claude Code's validation. Claude Code then refuses the plugin. A field of plugin.json that only describes the plugin, such as `keywords`, is dropped instead, and gets a WARNING. A bad `author` is CRITICAL all the same: users report that installs fail on it with hosts that are still in use, such as 2.1.170.",
  bad: manifestWith({ author: 'Tools team' }),
  good: manifestWith({ author: { name: 'Tools team' } }),
  *checkProject(project) {
    for (const manifest of manifestsOf(project)) {
      for (const { data, at, message, hint } of checkSchema(validateManifest, manifest)) {
        // A path in an entry starts with "plugins".
        const isDropped = TOLERATED_FIELDS.includes(String(data.path[0]));
        const help = hint ?? `correct it: ${isDropped ? DROPPED : EFFECT}`;
        yield { at, message, help, severity: isDropped && data.path[0] !== 'author' ? 'warning' : 'critical' };
      }
      yield* engineProblems(manifest.get('engines').get('claude-code'));
      for (const option of manifest.get('userConfig').members()) yield* optionProblems(option);
    }
  },
};

function* optionProblems(option: Data): Generator<Problem> {
  if (!/^[a-z_]\w*$/i.test(option.key)) {
    const message = `userConfig key ${quote(option.key)} is not an identifier`;
    yield { at: option.keyAt, message, help: 'use letters, digits and "_", and do not start with a digit' };
  }
  const fault = choiceFault(option);
  if (fault) yield { ...fault, help: `correct it: ${EFFECT}` };
}

function choiceFault(option: Data): Pick<Problem, 'at' | 'message'> | undefined {
  const options = option.get('options');
  const choices = options.items().flatMap(({ string }) => string ?? []);
  if (choices.length === 0) return undefined;
  const isSet = (key: string) => option.get(key).value === true;
  const fault = (text: string) => ({ at: options.keyAt, message: `${options.label} ${text}` });
  if (option.get('type').value !== 'string' || isSet('multiple') || isSet('sensitive'))
    return fault('is only for a string that is neither "multiple" nor "sensitive"');
  if (new Set(choices.map((choice) => choice.toLowerCase())).size < choices.length)
    return fault('repeats a value, in one letter case or another');
  const preset = option.get('default');
  if (!preset.exists) return isSet('required') ? undefined : fault('needs a "default", or "required": true');
  if (choices.some((choice) => choice === preset.value)) return undefined;
  return { at: preset.at, message: `${preset.label} is ${quote(preset.value)}, which is not among its options` };
}

function* engineProblems(range: Data): Generator<Problem> {
  if (!range.exists || (range.string !== undefined && validRange(range.string) !== null)) return;
  yield {
    at: range.at,
    message: `${range.label} must be a version range, but is ${quote(range.value)}`,
    help: 'write one such as ">=2.1.0": Claude Code ignores this value, and its validator fails',
    severity: 'warning',
  };
}

/** Few manifests give a range, and semver builds all its patterns when it is loaded. */
function validRange(text: string): string | null {
  // Rules are synchronous, which rules out `import()`. The bundler and vitest both supply `require`.
  return (require('semver/ranges/valid.js') as typeof import('semver').validRange)(text);
}
