import { MARKETPLACE_FILE } from '../../../core/host/files.ts';
import { quote } from '../../../core/text.ts';
import { marketplaceOf } from '../../examples.ts';
import type { StageRule } from '../../rule.ts';
import type { ReleaseEvidence } from './evidence.ts';

const DEMO = { name: 'demo', source: './' };
const NOTES = { name: 'notes', source: { source: 'github', repo: 'team/notes' } };

export const droppedPlugin: StageRule<ReleaseEvidence> = {
  id: 'dropped-plugin',
  stage: 'release',
  severity: 'warning',
  why: 'When an installed plugin leaves its marketplace, its users get the error "not found in marketplace". An entry in `renames` moves them to the new name, or with null switches the plugin off.',
  released: [marketplaceOf(DEMO, NOTES)],
  bad: marketplaceOf(DEMO),
  good: { [MARKETPLACE_FILE]: { ...(marketplaceOf(DEMO)[MARKETPLACE_FILE] as object), renames: { notes: null } } },
  *checkEvidence({ dropped }, { marketplace }) {
    if (!marketplace) return;
    for (const name of dropped) {
      yield {
        at: marketplace.data.get('plugins').keyAt,
        message: `${quote(name)} has left the marketplace, and "renames" does not say where it went`,
        help: `add ${quote(name)} to "renames", with its new name or null`,
      };
    }
  },
};
