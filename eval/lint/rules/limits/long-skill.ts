import { AGENT_SKILLS_LIMITS } from '../../../core/host/limits.ts';
import { countCharacters } from '../../../core/text.ts';
import { lineStarts, locate } from '../../../source/location.ts';
import type { SourceFile } from '../../../source/source-file.ts';
import { skill } from '../../examples.ts';
import type { Problem, Rule } from '../../rule.ts';
import { overLimit } from './over-limit.ts';

const ADVISED = 12_000;
/** About the 5,000 tokens that survive compaction. */
const DEFAULT_LIMIT = 20_000;

export const longSkill: Rule = {
  id: 'long-skill',
  severity: 'warning',
  why: 'A whole SKILL.md enters the context when it is invoked, and only its first 5,000 tokens survive compaction. `limits.skill_chars` sets the limit. Without it, more than 20,000 characters is a WARNING and more than 12,000 is INFO. More than the 500 lines that the Agent Skills specification advises is INFO too.',
  bad: { ...skill(), 'config.json': { limits: { skill_chars: 50 } } },
  good: skill(),
  *check({ documents }, { config }) {
    const configured = config.limits?.skill_chars;
    for (const { kind, file } of documents) {
      if (kind !== 'skill') continue;
      const advice = () => overCharacters(file, configured ?? ADVISED) ?? overLines(file);
      const excess = overCharacters(file, configured ?? DEFAULT_LIMIT);
      const found = excess ?? advice();
      if (!found) continue;
      yield {
        ...found,
        help: 'move reference material into files beside it, and link to them',
        severity: excess ? 'warning' : 'info',
        // The place of the limit moves with every edit.
        knownBy: locate(file, 0),
      };
    }
  },
};

type Excess = Pick<Problem, 'at' | 'message'> | undefined;

function overCharacters(file: SourceFile, limit: number): Excess {
  const count = file.text.length > limit ? countCharacters(file.text) : 0;
  if (count <= limit) return undefined;
  const offset = count === file.text.length ? limit : Array.from(file.text).slice(0, limit).join('').length;
  return { at: locate(file, offset), message: overLimit('the skill', count, limit) };
}

function overLines(file: SourceFile): Excess {
  const starts = lineStarts(file);
  const lines = starts.length - (file.text.endsWith('\n') ? 1 : 0);
  const limit = AGENT_SKILLS_LIMITS.lines;
  if (lines <= limit) return undefined;
  return { at: locate(file, starts[limit] ?? 0), message: overLimit('the skill', lines, limit, 'lines') };
}
