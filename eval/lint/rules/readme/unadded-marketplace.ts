import { ANTHROPIC_MARKETPLACES } from '../../../core/host/names.ts';
import { quote } from '../../../core/text.ts';
import { placeOfPassage } from '../../body-text.ts';
import { marketplaceOf, skill } from '../../examples.ts';
import { doubtAbout, withDoubt } from '../../prose-cues.ts';
import type { Rule } from '../../rule.ts';
import { installStepsOf, isShown } from './install-steps.ts';

/** In any words, and with any blank for its source. */
const ADDS = /marketplace add|--marketplace|extraKnownMarketplaces|\badd\b[^.\n]{0,40}\bmarketplace/i;

const readme = (text: string) => ({ ...skill(), ...marketplaceOf({ name: 'demo', source: './' }), 'README.md': text });

export const unaddedMarketplace: Rule = {
  id: 'unadded-marketplace',
  severity: 'warning',
  why: "The root's README installs a plugin from the root's marketplace, and has no step that adds that marketplace. The command works for the author, who added it long ago, and fails for everyone else. It is INFO when the text may describe the step in words.",
  bad: readme('Run `/plugin install demo@tools`.\n'),
  good: readme('Run `/plugin marketplace add acme/demo`, then `/plugin install demo@tools`.\n'),
  *checkProject({ readmes, marketplace }) {
    const name = marketplace?.data.get('name').string;
    const top = readmes.find(({ folder }) => folder === '');
    if (!top || !name || ANTHROPIC_MARKETPLACES.includes(name)) return;
    const steps = installStepsOf(top).filter(isShown);
    const step = steps.find(({ verb, written }) => verb === 'install' && written.endsWith(`@${name}`));
    if (!step || steps.some(({ verb }) => verb === 'marketplace add')) return;
    yield withDoubt(ADDS.test(top.file.text) ? 'alternative' : doubtAbout(step, ['negated', 'otherHost', 'planned']), {
      at: placeOfPassage(step),
      message: `no step adds the marketplace ${quote(name)}, so this install fails for a new user`,
      help: 'put "/plugin marketplace add <owner>/<repository>" before it',
    });
  },
};
