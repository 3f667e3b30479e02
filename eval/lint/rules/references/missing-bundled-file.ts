import { groupBy } from '../../../core/lists.ts';
import type { Reference } from '../../../loader/references.ts';
import { wordsAround } from '../../body-text.ts';
import { skillBody } from '../../examples.ts';
import type { Rule } from '../../rule.ts';
import { deadPath, isRunByHost } from './dead-paths.ts';

const SHELL = /^(|sh|bash|zsh|shell|console)$/;
const WRITES =
  /\b(creat|writ|sav|generat|stor|output|append|add|mkdir|touch|tee|put|plac|export)\w*\b[^.;]{0,60}$|>>? ?"?$|(-o|--out\w*)[ =]"?$/i;
const SUPPOSES =
  /\b(examples?|e\.g|for instance|such as|would|could|might|if (it |they )?(exists?|present)|optional(ly)?|never|not|don't|avoid|instead of|wrong|bad)\b|[❌✗]/i;
const READS = /\b(see|read|load|consult|refer|follow|open|check|review|described|documented|details|listed)\b/i;
const USES = /\b(run|use|execute|call|copy|apply|fill|python3?|bash|sh|node|uv)\b|^\s*([-*|]|\d+\.)?[\s*`]*$/i;
const ELSEWHERE = /\b(project|repo|repository|workspace|codebase|user's|your|their)\b/i;

const telling = skillBody('Read `references/checklist.md` first.');

export const missingBundledFile: Rule = {
  id: 'missing-bundled-file',
  severity: 'warning',
  why: "The text sends the model to a file of the plugin or skill that is not there. Files that the text writes, gives as an example or places in the user's project are left alone.",
  bad: telling,
  good: { ...telling, 'skills/ship/references/checklist.md': 'Run the tests.\n' },
  *check({ references }) {
    const missing = references.filter(({ form, target }) => /variable|mention/.test(form) && target.kind === 'missing');
    for (const mentions of groupBy(missing, ({ file, path }) => `${file.path} ${path}`).values()) {
      if (mentions.some((mention) => WRITES.test(wordsAround(mention).before.replace(/`$/, '')))) continue;
      for (const mention of mentions.filter(isInstruction)) yield deadPath(mention, 'the file');
    }
  },
};

function isInstruction(reference: Reference): boolean {
  const { form, file, region, target, anchored, written } = reference;
  if (region?.kind === 'comment' || (region?.kind === 'fence' && !SHELL.test(region.language ?? ''))) return false;
  const { before, after } = wordsAround(reference);
  if (isRunByHost(reference)) return false;
  if (target.kind === 'missing' && target.spelling !== undefined) return true;
  if (SUPPOSES.test(`${before} ${after}`.replace(/`[^`]*`/g, ''))) return false;
  // Text that explains plugin.json teaches how to write plugins, and its paths are examples.
  if (form === 'variable') return !(region?.kind === 'fence' && /\b(plugin|hooks)\.json\b/.test(file.text));
  if (ELSEWHERE.test(before + after) || (!anchored && /\bclone[ds]?\b/i.test(file.text))) return false;
  if (READS.test(before)) return true;
  // Any repository may have a scripts/ or assets/ folder, so a bare command proves little.
  return USES.test(before) && (anchored || region?.kind !== 'fence') && (anchored || !written.startsWith('./'));
}
