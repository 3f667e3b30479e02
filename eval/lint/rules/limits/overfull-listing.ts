import { LISTING_LIMITS } from '../../../core/host/limits.ts';
import { formatCount, plural } from '../../../core/text.ts';
import { isSkillOrCommand } from '../../../loader/documents.ts';
import { locate } from '../../../source/location.ts';
import { skill } from '../../examples.ts';
import { charactersOf, listingOf } from '../../listing.ts';
import type { Rule } from '../../rule.ts';

const ROOM = LISTING_LIMITS.total - LISTING_LIMITS.builtIn;
const wordy = (step: number) =>
  `---\ndescription: ${`Runs step ${step} of one release. `.repeat(35).trim()}\n---\nRun the step.\n`;

export const overfullListing: Rule = {
  id: 'overfull-listing',
  severity: 'warning',
  why: "The list of skills that the model chooses from holds 30,000 characters on the default model, of which Claude Code's own skills take about 6,400. Past that, skills are listed by name alone.",
  bad: Object.fromEntries(Array.from({ length: 24 }, (_, i) => [`skills/step-${i + 1}/SKILL.md`, wordy(i + 1)])),
  good: skill(),
  *check(plugin) {
    // A bare folder is a collection to pick from, not something installed whole.
    if (plugin.kind === 'skills') return;
    const listed = listingOf(plugin).filter(({ document }) => isSkillOrCommand(document));
    const total = charactersOf(listed);
    const last = listed.at(-1)?.document;
    if (total <= ROOM || !last) return;
    yield {
      at: locate(plugin.manifest?.file ?? last.file, 0),
      message: `the listing of ${plural(listed.length, 'skill')} takes ${formatCount(total)} characters; Claude Code has room for about ${formatCount(ROOM)}`,
      size: { count: total, unit: 'characters' },
      help: 'shorten the descriptions, split the plugin, or set disable-model-invocation on skills that only users start',
    };
  },
};
