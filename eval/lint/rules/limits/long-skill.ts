import { AGENT_SKILLS_LIMITS } from '../../../core/host/limits.ts';
import { countCharacters } from '../../../core/text.ts';
import type { Document, Plugin } from '../../../loader/model.ts';
import { lineStarts, locate } from '../../../source/location.ts';
import type { SourceFile } from '../../../source/source-file.ts';
import { skill } from '../../examples.ts';
import { textOf } from '../../field-values.ts';
import type { Problem, Rule } from '../../rule.ts';
import { overLimit } from './over-limit.ts';

const ADVISED = 12_000;
const DEFAULT_LIMIT = 20_000;
/** How much of a body Claude Code 2.1.358 restores after it compacts a conversation. */
const KEPT = 20_000;
const HELP = 'move reference material into files beside it, and link to them';

export const longSkill: Rule = {
  id: 'long-skill',
  severity: 'warning',
  why: 'A whole SKILL.md enters the context when it is invoked, and Claude Code keeps only about the first 20,000 characters of its body when it compacts the conversation. `limits.skill_chars` sets the limit. Without it, a body of more than 20,000 characters is a WARNING, and a file of more than 12,000 is INFO. More than the 500 lines that the Agent Skills specification advises is INFO too, and so is a skill that was copied in with a licence file of its own.',
  bad: { ...skill(), 'config.json': { limits: { skill_chars: 50 } } },
  good: skill(),
  *check({ documents }, { config, plugins }) {
    const configured = config.limits?.skill_chars;
    for (const document of documents) {
      const { kind, file, frontMatter } = document;
      if (kind !== 'skill') continue;
      const advice = () => overCharacters(file, configured ?? ADVISED) ?? overLines(file);
      const excess = overCharacters(file, configured ?? DEFAULT_LIMIT);
      const found = excess ?? advice();
      if (!found) continue;
      const cut = frontMatter.bodyStart + KEPT;
      const lost = file.text.length - cut;
      yield {
        ...found,
        help:
          lost > 0
            ? `once a conversation is compacted, the model loses the text from about line ${locate(file, cut).line} on; ${HELP}`
            : HELP,
        severity: excess && (configured || (lost > 0 && !isCopiedIn(document, plugins))) ? 'warning' : 'info',
        // The place of the limit moves with every edit.
        knownBy: locate(file, 0),
      };
    }
  },
};

const hasOwnLicence = ({ fields }: Document): boolean => textOf(fields.get('license')).includes('LICENSE');

/** Someone else's skill, unless that is how this author licenses skills. */
function isCopiedIn(document: Document, plugins: readonly Plugin[]): boolean {
  if (!hasOwnLicence(document)) return false;
  const skills = plugins.flatMap(({ documents }) => documents).filter(({ kind }) => kind === 'skill');
  return skills.filter(hasOwnLicence).length * 2 < skills.length;
}

type Excess = Pick<Problem, 'at' | 'message' | 'size'> | undefined;

function overCharacters(file: SourceFile, limit: number): Excess {
  const count = file.text.length > limit ? countCharacters(file.text) : 0;
  if (count <= limit) return undefined;
  const offset = count === file.text.length ? limit : Array.from(file.text).slice(0, limit).join('').length;
  return { at: locate(file, offset), ...overLimit('the skill', count, limit) };
}

function overLines(file: SourceFile): Excess {
  const starts = lineStarts(file);
  const lines = starts.length - (file.text.endsWith('\n') ? 1 : 0);
  const limit = AGENT_SKILLS_LIMITS.lines;
  if (lines <= limit) return undefined;
  return { at: locate(file, starts[limit] ?? 0), ...overLimit('the skill', lines, limit, 'lines') };
}
