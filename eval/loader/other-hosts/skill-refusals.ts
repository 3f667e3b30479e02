import { isRecord } from '../../core/objects.ts';
import type { SkillFormat } from '../../core/other-hosts/host.ts';
import type { Span } from '../../source/data.ts';
import { INPUT_LIMITS } from '../../source/limits.ts';
import { locate } from '../../source/location.ts';
import type { Parsed } from '../../source/parsed.ts';
import { readPlainFields } from '../../source/plain-fields.ts';
import { sourceOf, type SourceFile } from '../../source/source-file.ts';
import { parseYaml, parseYamlText, type YamlProblem } from '../../source/yaml.ts';
import type { Refusal } from './model.ts';
import { lacksField, unmetDemands } from './unmet-demands.ts';

/** Why a host with this format drops the skill. None when it loads it, and when the file is past our own limits. */
export function skillRefusals(file: SourceFile, format: SkillFormat): Refusal[] {
  const refuse = (cause: string, help: string, at: Refusal['at'] = locate(file, 0)) => [{ at, cause, help }];
  const resave = 'save it as UTF-8 without a byte-order mark';
  if (!format.encodings.includes(file.encoding)) return refuse('the file is not UTF-8', resave);
  if (file.bom && !format.takesBom) return refuse('the file starts with a byte-order mark', resave);

  const head = file.text.slice(0, INPUT_LIMITS.frontMatterCharacters);
  const [fenced, yaml = ''] = format.fences.exec(head) ?? [];
  if (fenced === undefined) {
    if (head !== file.text && head.startsWith('---\n') && file.text.includes('\n---', head.length - 4)) return [];
    return refuse(
      'it finds no front matter',
      'start the file with a name and a description, between two lines of "---"',
    );
  }
  const start = file.text.indexOf('\n') + 1;
  const parsed = readYaml(file, { start, end: fenced.lastIndexOf('\n', fenced.length - 2) + 1 }, format);
  if ('message' in parsed && parsed.overLimit) return [];
  if (format.onBadYaml === 'scan') {
    const isThere = (key: string) =>
      ('data' in parsed && parsed.data.get(key).string !== undefined) ||
      new RegExp(`^[ \\t]*${key}[ \\t]*:`, 'im').test(yaml);
    return Object.keys(format.fields).flatMap((key) => (isThere(key) ? [] : lacksField({ file }, key)));
  }
  const invalid = 'the front matter is not valid YAML';
  if ('message' in parsed) return refuse(invalid, `correct it, as by quoting the value: ${parsed.message}`, parsed.at);
  const { data } = parsed;
  if (data.value !== null && !isRecord(data.value)) return refuse(invalid, 'write "key: value" lines', data.at);
  const { uniqueKeys } = format;
  const repeated = parsed
    .duplicates()
    .filter(({ key, at }) => uniqueKeys === 'all' || (at.column === 1 && uniqueKeys.includes(key)));
  return [
    ...repeated.map(({ key, at }) => ({ at, cause: 'a key is written twice', help: `keep one "${key}"` })),
    ...unmetDemands(data, format.fields),
  ];
}

function readYaml(file: SourceFile, span: Span, { onBadYaml }: SkillFormat): Parsed | YamlProblem {
  const plain = readPlainFields(file, span);
  if (plain) return { data: plain, duplicates: () => [] };
  const strict = parseYaml(file, span);
  if (onBadYaml !== 'quote' || !('message' in strict) || strict.overLimit) return strict;
  // Only the type of a quoted value matters, so a stand-in of its length keeps every offset.
  const repaired = file.text
    .slice(span.start, span.end)
    .replace(/^([^:\n]+:[ \t]+)(\S.*)$/gm, (line, key: string, value: string) =>
      getsQuoted(value) ? key + 'x'.repeat(value.length) : line,
    );
  return parseYamlText(file, repaired, (offset) => span.start + offset);
}

function getsQuoted(written: string): boolean {
  const value = written.replace(/(^|\s)#.*/, '').trimEnd();
  if (/^["'|>]/.test(value)) return false;
  return /:\s/.test(value) || (/^[[{@`]/.test(value) && 'message' in parseYaml(sourceOf('', value)));
}
