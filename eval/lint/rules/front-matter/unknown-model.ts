import { MODEL_ALIASES, MODEL_FAMILIES, RETIRED_MODEL } from '../../../core/host/models.ts';
import { didYouMean, nearNames } from '../../../core/suggest.ts';
import { quote } from '../../../core/text.ts';
import { skillWith } from '../../examples.ts';
import type { Rule } from '../../rule.ts';

/** The ids of cloud providers and gateways, and values filled in later. */
const FOREIGN_ID = /^arn:|anthropic[./]|[@$]/;
const FULL_ID = /^claude-([a-z]+)(?:-\d+(?:-[a-z\d]+)*|-preview)$/;
const USE_ALIAS = 'use an alias such as "sonnet", or "inherit", or a full id such as "claude-haiku-4-5"';

export const unknownModel: Rule = {
  id: 'unknown-model',
  severity: 'warning',
  why: 'Claude Code sends a model name that is no alias to the API as it is written, and the request fails unless it is the id of a model in service.',
  bad: skillWith('model: sonet'),
  good: skillWith('model: sonnet'),
  *check({ documents, hooks }) {
    const holders = [
      ...documents.filter(({ kind }) => kind !== 'outputStyle' && kind !== 'rule').map(({ fields }) => fields),
      ...hooks.map(({ handler }) => handler).filter((handler) => handler.get('prompt').exists),
    ];
    for (const model of holders.map((holder) => holder.get('model'))) {
      const name = model.string?.trim().replace(/\[1m\]$/i, '');
      if (!name) continue;
      if (MODEL_ALIASES.includes(name.toLowerCase()) || FOREIGN_ID.test(name)) continue;
      if (RETIRED_MODEL.test(name)) {
        yield { at: model.at, message: `the model ${quote(name)} is retired`, help: USE_ALIAS };
      } else if (!isFullId(name)) {
        yield { at: model.at, message: `${quote(name)} is neither a model alias nor a model id`, help: helpFor(name) };
      }
    }
  },
};

/** A family that we have not heard of may be new, unless it is a slip for one that we have. */
function isFullId(name: string): boolean {
  const family = FULL_ID.exec(name)?.[1];
  return family !== undefined && (MODEL_FAMILIES.includes(family) || nearNames(family, MODEL_FAMILIES).length === 0);
}

function helpFor(name: string): string {
  const words = name
    .toLowerCase()
    .split(/[-_. ]+/)
    .map((word) => nearNames(word, MODEL_FAMILIES)[0] ?? word);
  const id = ['claude', ...words.filter((word) => word !== 'claude')].join('-');
  const family = MODEL_FAMILIES.find((each) => words.includes(each));
  const meant = name === 'default' ? 'inherit' : family && isFullId(id) ? id : family;
  return meant ? `did you mean ${quote(meant)}?` : (didYouMean(name, MODEL_ALIASES) ?? USE_ALIAS);
}
