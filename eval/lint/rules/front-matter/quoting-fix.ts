import { isDeepStrictEqual } from 'node:util';
import { AGENT_SKILLS_LIMITS } from '../../../core/host/limits.ts';
import type { Document } from '../../../loader/model.ts';
import type { Edit } from '../../../source/edit.ts';
import { parseFrontMatter } from '../../../source/front-matter.ts';
import { sourceOf } from '../../../source/source-file.ts';
import { parseYaml } from '../../../source/yaml.ts';
import type { Fix } from '../../rule.ts';

/** Fields that hold a sentence, in which a special character is surely meant as text. */
export const PROSE_FIELDS: readonly string[] = ['description', 'when_to_use', 'argument-hint', 'compatibility'];

/** `#1`, `# of`, `---` or a leading `!` or `&`. Any other `# …` may be a comment that the author meant. */
const SURELY_TEXT = /(?:^|\s)#(?:[^\s#]|\sof\s)|---|^[!&][^!]/;
/** Each line is parsed by itself, which takes seconds at the limit on front matter. */
const LONGEST = 16_384;
const NOTE = /TODO|FIXME|TBD|#skillgate/i;

/**
 * Quotes every one-line value that the host cuts or that strict loaders reject. They are mended together, because the
 * host's repair of one line changes how it reads the others. There is no fix unless all other fields stay as they are.
 */
export function quotingFix(document: Document): Fix | undefined {
  const { file, frontMatter, fields } = document;
  if (frontMatter.lost || !frontMatter.span) return undefined;
  const { start } = frontMatter.span;
  const lines = file.text.slice(start, file.text.indexOf('\n---', start));
  if (lines.length > LONGEST) return undefined;
  const expected = new Map(fields.members().map(({ key, value }) => [key, value]));
  const edits: Edit[] = [];
  for (const match of lines.matchAll(/^([\w-]+):[ \t]+(\S(?:.*\S)?)/gm)) {
    const [line, key = '', value = ''] = match;
    if (!expected.has(key) || !needsQuotes(key, value, expected.get(key))) continue;
    const end = start + match.index + line.length;
    edits.push({ start: end - value.length, end, text: quoted(value) });
    expected.set(key, value);
  }

  const text = edits.reduceRight((all, edit) => all.slice(0, edit.start) + edit.text + all.slice(edit.end), file.text);
  const after = parseFrontMatter(sourceOf(file.path, text));
  const mended = after.problems.length === 0 && isDeepStrictEqual(after.fields.value, Object.fromEntries(expected));
  return mended && edits.length > 0 ? { kind: 'edit', file: file.path, edits } : undefined;
}

function needsQuotes(key: string, written: string, read: unknown): boolean {
  const alone = parseYaml(sourceOf('', `key: ${written}`));
  // The host's repair keeps the whole line, and quotes will go on keeping it.
  if (typeof read === 'string' && read.trim() === written) {
    return 'message' in alone || (PROSE_FIELDS.includes(key) && alone.data.get('key').value !== written);
  }
  // Text that comes back must not bring a finding of its own.
  const limit = key === 'description' ? AGENT_SKILLS_LIMITS.description : AGENT_SKILLS_LIMITS.compatibility;
  if (written.length > limit || NOTE.test(written)) return false;
  return PROSE_FIELDS.includes(key) && /^[^"'[|>]/.test(written) && SURELY_TEXT.test(written);
}

function quoted(value: string): string {
  // Quotes do not hide `---` from the host, but an escape does.
  if (value.includes('---')) return JSON.stringify(value).replace(/-(?=--)/g, '\\x2d');
  return /["\\]/.test(value) && !value.includes("'") ? `'${value}'` : JSON.stringify(value);
}
