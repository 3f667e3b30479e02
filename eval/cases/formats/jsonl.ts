import validate from 'virtual:validators/cases-jsonl';
import { UsageError } from '../../core/errors.ts';
import { isRecord, jsonIn, parseObject } from '../../core/objects.ts';
import type { Data, Span } from '../../source/data.ts';
import { parseJson, requireJson } from '../../source/json.ts';
import { lineStarts } from '../../source/location.ts';
import { nameOf } from '../../source/paths.ts';
import type { SourceFile } from '../../source/source-file.ts';
import type { Case, CaseInput, Check, Subject, Suite, SuiteHead } from '../case.ts';
import type { CheckContext } from '../checks/check.ts';
import { compileChecks, EXPECTATIONS } from '../checks/registry.ts';
import { mapOrRefuse, refuse, requireParsed, requireSchema, unknownFormat } from '../refusal.ts';
import { OPTION_KEYS, readOptions } from './case-options.ts';
import { COMMON_KEYS, ownFieldsOf } from './own-fields.ts';
import { isPluginCase, readPluginCase } from './plugin-case.ts';

const KEYS = [...COMMON_KEYS, ...OPTION_KEYS, 'input', 'expect'];
const INPUT_KEYS = [...OPTION_KEYS, 'prompt', 'turns'];
/** A released case may have fields of its own by these names. */
const HOOK_CHECKS = ['decision', 'updatedInput', 'userSees', 'stops'];
const ALL_KEYS = [...KEYS, ...INPUT_KEYS, ...Object.keys(EXPECTATIONS).filter((key) => !HOOK_CHECKS.includes(key))];
/** A prompt's own data may well have a `name` or an `id`. */
const MISPLACED_IN_INPUT = ALL_KEYS.filter((key) => !['id', 'name', 'description'].includes(key));

interface Written {
  readonly id: string;
  readonly tags?: readonly string[];
  readonly input: Partial<Pick<CaseInput, 'prompt' | 'turns'>>;
  readonly expect: unknown;
}

/** One case a line. */
export function readJsonLines(file: SourceFile, context: CheckContext): Suite {
  if (/^\s*[[{]\s*\n/.test(file.text))
    throw new UsageError(`${file.path}:1: invalid JSON: each line of a .jsonl file must hold one whole case`);
  const [first] = linesOf(file);
  const { id, input, expect, steps } = parseObject(file.text.slice(first?.start, first?.end));
  if (
    first &&
    jsonIn(file.text.slice(first.start, first.end)) !== undefined &&
    !isRecord(input) &&
    !(id && (expect || steps))
  )
    throw unknownFormat(file, 'its first line has neither an "input" object nor "expect"');
  const suite = { name: nameOf(file.path).replace(/\.jsonl$/i, ''), file: file.path, format: 'jsonl' } as const;
  const cases = mapOrRefuse(linesOf(file), (span) => {
    const read = readCase(requireParsed(parseJson(file, span), 'JSON'), suite, span.line, context);
    const isKept = read.input?.plugin || read.checks.some(({ needs }) => needs);
    return isKept ? read : Object.assign(read, { checks: [new TextChecks(file, span, context)] });
  });
  return { ...suite, cases };
}

/** Compiled checks take four times the room of their line, so those on text alone are compiled again when they run. */
class TextChecks implements Check {
  constructor(
    private readonly file: SourceFile,
    private readonly span: Span,
    private readonly context: CheckContext,
  ) {}

  async test(subject: Subject): Promise<string[]> {
    const checks = compileChecks(requireJson(this.file, this.span).get('expect'), this.context, []);
    return (await Promise.all(checks.map((check) => check.test(subject)))).flatMap((failures) => failures ?? []);
  }
}

function* linesOf(file: SourceFile): Generator<Span & { line: number }> {
  const starts = lineStarts(file);
  for (const [i, first] of starts.entries()) {
    const end = (starts[i + 1] ?? file.text.length + 1) - 1;
    // Files that were joined keep their byte-order marks.
    const start = file.text[first] === '\uFEFF' ? first + 1 : first;
    if (file.text.slice(start, end).trim() !== '') yield { start, end, line: i + 1 };
  }
}

/** A case with an `input` and what to `expect` of it, or with `steps`. */
export function readCase(data: Data, suite: SuiteHead, line: number, context: CheckContext): Case {
  const isForPlugin = isPluginCase(data);
  requireSchema(validate, data);
  const { expect: _, ...written } = data.value as Written;
  const { id, tags = [], input } = written;
  const head = { id, suite, line, tags, severity: 'critical' } as const;
  const options = readOptions(data);
  const startingFiles = Object.keys(options.files ?? {});
  if (isForPlugin) {
    const plugin = readPluginCase(data, context, startingFiles);
    const checks = plugin.steps.flatMap((step) => step.checks);
    return { ...head, checks, input: { prompt: '', written, plugin, ...options } };
  }
  const own = {
    ...ownFieldsOf(data, KEYS, ALL_KEYS),
    ...ownFieldsOf(data.get('input'), INPUT_KEYS, MISPLACED_IN_INPUT),
  };
  const expect = data.get('expect');
  const checks = compileChecks(expect, context, startingFiles);
  if (checks.length === 0) throw refuse(expect, 'asserts nothing');
  if (checks.some(({ needs }) => needs === 'hooks')) throw refuse(expect, 'checks hooks, but "input" has no "event"');
  if (checks.some(({ needs }) => needs === 'server')) throw refuse(expect, 'checks a server, but "input" has a prompt');
  const { prompt = '', turns } = input;
  // With a spread first, V8 would give each case a layout of its own, at 500 bytes each.
  return {
    checks,
    input: { prompt, turns, written, own: Object.keys(own).length > 0 ? own : undefined, ...options },
    ...head,
  };
}
