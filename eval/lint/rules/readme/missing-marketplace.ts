import { MARKETPLACE_FILE } from '../../../core/host/files.ts';
import { quote } from '../../../core/text.ts';
import { topOf } from '../../../source/location.ts';
import { placeOfPassage } from '../../body-text.ts';
import { marketplaceOf, skill } from '../../examples.ts';
import { doubtAbout, withDoubt } from '../../prose-cues.ts';
import type { Rule } from '../../rule.ts';
import { identify, installStepsOf, isLocalSource, isShown } from './install-steps.ts';

const README = { ...skill(), 'README.md': 'Run `/plugin marketplace add acme/demo`.\n' };
const HELP = 'add .claude-plugin/marketplace.json at the top of the repository, and list the plugin in it';

export const missingMarketplace: Rule = {
  id: 'missing-marketplace',
  severity: 'warning',
  why: 'The README tells users to add this repository as a marketplace, and Claude Code refuses one that has no `.claude-plugin/marketplace.json`. The repository is known by its folder, its plugins and their `repository` fields. A `marketplace.json` at the top of the root is not found either. An install step that names no marketplace at all is INFO.',
  bad: README,
  good: { ...README, ...marketplaceOf({ name: 'demo', source: './' }) },
  *checkProject(project) {
    if (project.misplacedMarketplace && project.plugins.some(({ kind }) => kind === 'plugin')) {
      yield {
        at: topOf(project.misplacedMarketplace),
        message: 'Claude Code does not find a marketplace here when it adds the repository',
        help: `move it to ${MARKETPLACE_FILE}`,
      };
    }
    for (const readme of project.readmes.filter(({ inMarketplace }) => !inMarketplace)) {
      const steps = installStepsOf(readme).filter(isShown);
      const added = steps.filter(({ verb }) => verb === 'marketplace add');
      // A local path may lead to a plugin's folder, which can be a marketplace of its own.
      const own = added.find(
        ({ written }) =>
          identify(written, project) === 'own' &&
          !(isLocalSource(written) && project.plugins.every(({ folder }) => folder)),
      );
      if (own) {
        const message = `${quote(own.written)} cannot be added as a marketplace, since it has no marketplace file`;
        yield withDoubt(doubtAbout(own, ['negated', 'otherHost', 'planned']), {
          at: placeOfPassage(own),
          message,
          help: HELP,
        });
      }
      const bare =
        added.length === 0 && steps.find(({ written }) => project.plugins.some(({ name }) => name === written));
      if (!bare) continue;
      yield {
        at: placeOfPassage(bare),
        message: `${quote(bare.written)} is installed from a marketplace, but the README names none`,
        help: `say which marketplace to add first, or ${HELP}`,
        doubt: 'users may have that marketplace already',
      };
    }
  },
};
