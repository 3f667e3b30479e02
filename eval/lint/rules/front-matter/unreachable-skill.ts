import { isSkillOrCommand } from '../../../loader/documents.ts';
import { skillWith } from '../../examples.ts';
import { isManual, isOn, listingText } from '../../field-values.ts';
import type { Rule } from '../../rule.ts';

export const unreachableSkill: Rule = {
  id: 'unreachable-skill',
  severity: 'warning',
  why: 'A skill that is closed to the user and hidden from the model can never run, and no agent can preload it. One that sets both fields is INFO when another component names its folder, and so may read its files.',
  bad: skillWith('user-invocable: false\ndisable-model-invocation: true'),
  good: skillWith('user-invocable: false'),
  *check(plugin) {
    for (const document of plugin.documents) {
      const byUser = document.fields.get('user-invocable');
      if (!isSkillOrCommand(document) || !byUser.exists || isOn(byUser)) continue;
      const disabled = isManual(document);
      if (!disabled && (plugin.kind === 'project' || listingText(document))) continue;
      const hidden = disabled ? 'disable-model-invocation is on' : 'it has no description';
      const isLibrary =
        disabled &&
        plugin.documents.some((other) => other !== document && other.file.text.includes(`${document.name}/`));
      yield {
        doubt: isLibrary ? 'other components may read it as a file' : undefined,
        at: byUser.keyAt,
        message: `nobody can invoke this ${document.kind}: user-invocable is off and ${hidden}`,
        help: disabled ? 'remove one of the two fields' : 'add a description, or remove user-invocable',
      };
    }
  },
};
