import { quote } from '../../../core/text.ts';
import type { Data, Span } from '../../../source/data.ts';
import { locate } from '../../../source/location.ts';
import { skill } from '../../examples.ts';
import { hasOpenBracket } from '../../field-values.ts';
import type { Rule } from '../../rule.ts';
import { PROSE_FIELDS, quotingFix } from './quoting-fix.ts';

export const cutValue: Rule = {
  id: 'cut-value',
  severity: 'warning',
  why: 'In an unquoted value, " #" starts a YAML comment, and a first word that starts with "!" or "&" is a tag or an anchor. Claude Code never sees that text, which is often the part that says when to use the skill.',
  bad: skill('description: Ships release #1. Use when the user asks to release.'),
  good: skill('description: "Ships release #1. Use when the user asks to release."'),
  *check({ documents }) {
    for (const document of documents) {
      const { file, fields, frontMatter } = document;
      if (!frontMatter.span) continue;
      const yaml = file.text.slice(frontMatter.span.start, frontMatter.span.end);
      if (!/[ \t]#|:\s+[!&]/.test(yaml)) continue;
      for (const field of fields.members()) {
        const cut = findComment(field) ?? findProperty(field, yaml);
        if (!cut) continue;
        yield {
          at: locate(file, cut.start, cut.end),
          message: `${field.key} loses ${quote(file.text.slice(cut.start, cut.end))}, which YAML does not read as text`,
          help: 'put the whole value in quotes',
          fix: PROSE_FIELDS.includes(field.key) ? quotingFix(document) : undefined,
        };
      }
    }
  },
};

function findComment(field: Data): Span | undefined {
  const { text } = field.file;
  const empty = field.value === null;
  if (!empty && (typeof field.value === 'object' || /["'|>]/.test(text.charAt(field.span.start)))) return undefined;
  const end = empty ? field.keySpan.end + 1 : field.span.end;
  const [, gap, comment] = /^([ \t]+)(#.*)/.exec(text.slice(end)) ?? [];
  if (gap === undefined || comment === undefined || /^#\s*skillgate-/.test(comment)) return undefined;

  const spaced = /^#(?:\s|$)/.test(comment);
  const kept = field.string ?? '';
  const setApart = spaced && (gap.length > 1 || /[.!?]$/.test(kept)) && !/\buse (?:when|for|this|it)\b/i.test(comment);
  const unfinished = empty ? !spaced : hasOpenBracket(kept);
  const isText = PROSE_FIELDS.includes(field.key) ? !setApart : unfinished;
  return isText ? { start: end + gap.length, end: end + gap.length + comment.trimEnd().length } : undefined;
}

function findProperty(field: Data, yaml: string): Span | undefined {
  if (!PROSE_FIELDS.includes(field.key)) return undefined;
  const from = field.keySpan.end;
  const [, gap, word] = /^(:\s+)([!&][^\s!]\S*)/.exec(field.file.text.slice(from)) ?? [];
  if (gap === undefined || word === undefined) return undefined;
  // The host's repair may have kept the word, or an alias may use the anchor.
  if (field.string?.startsWith(word) || yaml.includes(`*${word.slice(1)}`)) return undefined;
  return { start: from + gap.length, end: from + gap.length + word.length };
}
