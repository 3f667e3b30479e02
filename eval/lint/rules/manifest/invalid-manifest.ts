import validateManifest from 'virtual:validators/plugin-manifest';
import { TOLERATED_FIELDS } from '../../../core/host/names.ts';
import { quote } from '../../../core/text.ts';
import type { Data } from '../../../source/data.ts';
import { checkSchema } from '../../../source/schema.ts';
import { manifestWith } from '../../examples.ts';
import type { Problem, Rule } from '../../rule.ts';
import { manifestsOf } from './manifests.ts';

const EFFECT = 'the host refuses the plugin';
const DROPPED = 'the host ignores the field, its validator fails, and earlier hosts refuse the plugin';

export const invalidManifest: Rule = {
  id: 'invalid-manifest',
  severity: 'critical',
  why: "A field of the wrong shape in plugin.json or a marketplace entry fails the host's validation. The host then refuses the plugin. A field of plugin.json that only describes the plugin, such as `author`, is dropped instead, and gets a WARNING.",
  bad: manifestWith({ version: 1 }),
  good: manifestWith({ version: '1.0.0' }),
  *checkProject(project) {
    for (const manifest of manifestsOf(project)) {
      for (const { data, at, message, hint } of checkSchema(validateManifest, manifest)) {
        // A path in an entry starts with "plugins".
        const isDropped = TOLERATED_FIELDS.includes(String(data.path[0]));
        const help = hint ?? `correct it: ${isDropped ? DROPPED : EFFECT}`;
        yield { at, message, help, severity: isDropped ? 'warning' : 'critical' };
      }
      for (const option of manifest.get('userConfig').members()) yield* optionProblems(option);
    }
  },
};

function* optionProblems(option: Data): Generator<Problem> {
  if (!/^[a-z_]\w*$/i.test(option.key)) {
    const message = `userConfig key ${quote(option.key)} is not an identifier`;
    yield { at: option.keyAt, message, help: 'use letters, digits and "_", and do not start with a digit' };
  }
  const choices = option.get('options').value;
  const preset = option.get('default');
  if (Array.isArray(choices) && preset.string !== undefined && !choices.includes(preset.string)) {
    const message = `${preset.label} is ${quote(preset.string)}, which is not among its options`;
    yield { at: preset.at, message, help: `correct it: ${EFFECT}` };
  }
}
