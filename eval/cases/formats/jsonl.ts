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
import { EXPECTATIONS } from '../checks/registry.ts';
import { HOOK_KEYS, isHookCase, readEvent } from '../hooks/read-event.ts';
import { mapOrRefuse, refuse, requireParsed, requireSchema, unknownFormat } from '../refusal.ts';
import { OPTION_KEYS, readOptions } from './case-options.ts';
import { COMMON_KEYS, ownFieldsOf, refuseOwnFields } from './own-fields.ts';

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
  const { id, input, expect } = parseObject(file.text.slice(first?.start, first?.end));
  if (first && jsonIn(file.text.slice(first.start, first.end)) !== undefined && !isRecord(input) && !(id && expect))
    throw unknownFormat(file, 'its first line has neither an "input" object nor "expect"');
  const suite = { name: nameOf(file.path).replace(/\.jsonl$/i, ''), file: file.path, format: 'jsonl' } as const;
  const cases = mapOrRefuse(linesOf(file), (span) => {
    const read = readCase(requireParsed(parseJson(file, span), 'JSON'), suite, span.line, context);
    return read.checks.some(({ needs }) => needs) ? read : { ...read, checks: [new TextChecks(file, span, context)] };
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

const compileChecks = (expect: Data, context: CheckContext, startingFiles: readonly string[]): Check[] =>
  expect
    .members()
    .flatMap((member) => EXPECTATIONS[member.key]?.compile(member, context, { expect, startingFiles }) ?? []);

function* linesOf(file: SourceFile): Generator<Span & { line: number }> {
  const starts = lineStarts(file);
  for (const [i, first] of starts.entries()) {
    const end = (starts[i + 1] ?? file.text.length + 1) - 1;
    // Files that were joined keep their byte-order marks.
    const start = file.text[first] === '\uFEFF' ? first + 1 : first;
    if (file.text.slice(start, end).trim() !== '') yield { start, end, line: i + 1 };
  }
}

function readCase(data: Data, suite: SuiteHead, line: number, context: CheckContext): Case {
  const isForHooks = isHookCase(data);
  requireSchema(validate, data);
  const hook = isForHooks ? readEvent(data) : undefined;
  const { expect: _, ...written } = data.value as Written;
  const { id, tags = [], input } = written;
  const own = hook
    ? refuseOwnFields(data, [...KEYS, ...HOOK_KEYS], [...ALL_KEYS, ...HOOK_CHECKS])
    : {
        ...ownFieldsOf(data, KEYS, ALL_KEYS),
        ...ownFieldsOf(data.get('input'), INPUT_KEYS, MISPLACED_IN_INPUT),
      };
  const options = readOptions(data);
  const checks = compileChecks(data.get('expect'), context, Object.keys(options.files ?? {}));
  if (checks.length === 0) throw refuse(data.get('expect'), 'asserts nothing');
  if (checks.some(({ needs }) => needs === (hook ? 'tools' : 'hooks')))
    throw refuse(
      data.get('expect'),
      hook ? 'checks an agent, but a hook case runs none' : 'checks hooks, but "input" has no "event"',
    );
  const { prompt = '', turns } = input;
  return {
    id,
    suite,
    line,
    tags,
    severity: 'critical',
    checks,
    input: { prompt, turns, written, own, hook, ...options },
  };
}
