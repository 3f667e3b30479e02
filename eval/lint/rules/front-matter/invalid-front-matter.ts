import { skill } from '../../examples.ts';
import type { Rule } from '../../rule.ts';
import { lossOf } from './losses.ts';

/** A no-break space or a full-width colon after a key, which the eye cannot tell from the right one. */
const LOOKALIKE = /^\s*[\w-]+(?::[\u00a0\u3000]|\uff1a)/;

export const invalidFrontMatter: Rule = {
  id: 'invalid-front-matter',
  severity: 'critical',
  why: 'When the YAML does not parse even after the repairs that Claude Code tries, the file loads with no fields: a skill is not listed, and an agent gets every tool.',
  bad: skill('description: "Ships a release.'),
  good: skill('description: "Ships a release."'),
  *check({ documents }) {
    for (const document of documents) {
      for (const problem of document.frontMatter.problems) {
        if (problem.kind !== 'syntax') continue;
        const { effect, severity } = lossOf(document);
        yield {
          at: problem.at,
          message: `invalid YAML: ${problem.message}; ${effect}`,
          help: helpFor(problem.message, problem.at.excerpt?.text ?? ''),
          severity,
        };
      }
    }
  },
};

function helpFor(message: string, line: string): string {
  if (LOOKALIKE.test(line)) return 'type a plain colon and a plain space after the key; one of these only looks so';
  if (/^[\w-]+:[^\s/]/.test(line)) return 'put a space after the colon';
  if (message.includes('quote is not closed')) return 'close it at the end of the value';
  const quoting = 'quote the whole value, or indent it under "key: |"';
  return message.includes('"key: value"') ? `${quoting}; check that a "---" line follows the last field` : quoting;
}
