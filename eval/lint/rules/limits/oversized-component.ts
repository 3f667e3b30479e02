import { COMPONENT_BYTES } from '../../../core/host/limits.ts';
import { topOf } from '../../../source/location.ts';
import { agentWith } from '../../examples.ts';
import type { Rule } from '../../rule.ts';
import { overLimit } from './over-limit.ts';

/** A character takes at most three bytes for each of its UTF-16 units. */
const SURELY_FITS = COMPONENT_BYTES / 3 - 1;

export const oversizedComponent: Rule = {
  id: 'oversized-component',
  severity: 'critical',
  why: 'Claude Code drops a skill, command or agent whose file is larger than 1 MiB.',
  bad: { 'agents/reviewer.md': `---\ndescription: Reviews a change.\n---\n${'List the mistakes.\n'.repeat(60_000)}` },
  good: agentWith(),
  *check({ documents }) {
    for (const { kind, file } of documents) {
      if (kind === 'rule' || kind === 'outputStyle' || file.raw.length <= SURELY_FITS) continue;
      const bytes = Buffer.byteLength(file.raw) + (file.bom ? 3 : 0);
      if (bytes <= COMPONENT_BYTES) continue;
      const { message, size } = overLimit(`the ${kind}`, bytes, COMPONENT_BYTES, 'bytes');
      yield {
        at: topOf(file.path),
        message: `${message}, so it is not loaded`,
        size,
        help: 'move most of it into files that it links to',
      };
    }
  },
};
