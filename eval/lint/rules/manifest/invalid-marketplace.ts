import validateMarketplace from 'virtual:validators/marketplace';
import { ANTHROPIC_MARKETPLACES, INSTALLABLE_NAME, RESERVED_MARKETPLACE_NAME } from '../../../core/host/names.ts';
import { quote } from '../../../core/text.ts';
import { marketplaceOf } from '../../examples.ts';
import { schemaProblems } from '../../problems.ts';
import type { Rule } from '../../rule.ts';
import { marketplaceEntriesOf } from './manifests.ts';

export const invalidMarketplace: Rule = {
  id: 'invalid-marketplace',
  severity: 'critical',
  why: 'The host cannot add a marketplace, or install from an entry, that has a malformed field, a reserved name or a repeated plugin name.',
  bad: marketplaceOf({ name: 'demo', source: './' }, { name: 'notes', source: { source: 'github' } }),
  good: marketplaceOf(
    { name: 'demo', source: './' },
    { name: 'notes', source: { source: 'github', repo: 'example/notes' } },
  ),
  *checkProject(project) {
    if (!project.marketplace) return;
    const { data } = project.marketplace;
    yield* schemaProblems(validateMarketplace, data, 'the host rejects the entry, or the whole marketplace');

    const name = data.get('name').string;
    const reserved = name && RESERVED_MARKETPLACE_NAME.test(name) && !ANTHROPIC_MARKETPLACES.includes(name);
    if (name !== undefined && (reserved || !INSTALLABLE_NAME.test(name))) {
      yield {
        at: data.get('name').at,
        message: `marketplace name ${quote(name)} ${reserved ? 'is reserved' : 'cannot be part of a plugin id'}`,
        help: 'use a name of your own, in lower-case letters, digits and hyphens',
      };
    }
    const seen = new Set<string>();
    for (const listed of marketplaceEntriesOf(project).map((entry) => entry.get('name'))) {
      if (listed.string === undefined) continue;
      if (seen.has(listed.string))
        yield {
          at: listed.at,
          message: `plugin ${quote(listed.string)} is listed twice`,
          help: 'rename or remove one entry',
        };
      seen.add(listed.string);
    }
  },
};
