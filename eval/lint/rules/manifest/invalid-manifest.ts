import validateManifest from 'virtual:validators/plugin-manifest';
import { quote } from '../../../core/text.ts';
import type { Data } from '../../../source/data.ts';
import { manifestWith } from '../../examples.ts';
import { schemaProblems } from '../../problems.ts';
import type { Problem, Rule } from '../../rule.ts';
import { manifestsOf } from './manifests.ts';

const EFFECT = 'the host rejects the field, or the whole plugin';

export const invalidManifest: Rule = {
  id: 'invalid-manifest',
  severity: 'critical',
  why: "A field of the wrong shape in plugin.json or a marketplace entry fails the host's validation. The host then drops the field or the plugin.",
  bad: manifestWith({ author: 'Tools team' }),
  good: manifestWith({ author: { name: 'Tools team' } }),
  *checkProject(project) {
    for (const manifest of manifestsOf(project)) {
      yield* schemaProblems(validateManifest, manifest, EFFECT);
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
