import { isSkillOrCommand } from '../../../loader/documents.ts';
import type { Document } from '../../../loader/model.ts';
import { matchesInBody, regionOf, type BodyMatch } from '../../body-text.ts';
import { textOf } from '../../field-values.ts';

export interface NumberedArgument {
  readonly index: number;
  readonly match: BodyMatch;
  /** What the text is plainly part of, when it was not meant as an argument. */
  readonly partOf: string | undefined;
}

/** The host replaces `$N` anywhere in the body, code included, unless it is escaped or goes on as `$2M`, `$1.50` and `$1,000` do. */
const PLACEHOLDER = /\$(?<!(?<!\\)\\\$)(\d)(?!\w|\.\d|,\d{3}(?!\d))/g;

const IN_AWK = /\b[gmn]?(?:awk|perl)\s[^'|\n]*(?:'[^'{]*'[^'|\n]*)*'[^']*$/;
const PRICE_AFTER =
  /^(?:\+|,\d|\/(?:mo|month|year|yr|day|hour|hr|user|seat|MTok|GB|doc|call|request|image)\b| (?:per|million|billion|USD)\b|[-–](?:\$\d\d|\d))/;
const PRICE_BEFORE = /\b(?:costs?|priced? (?:is|at)|fee (?:is|of)|pays?|charges?) $/i;
const AMONG_PRICES = /\$\d(?:\d|[.,]\d)/;
const IN_REPLACEMENT = /\.replace(?:All)?\(|\s-replace\s|\bs\/.*\(.*\//;
const IN_QUERY = /\b(?:WHERE|SET|AND)\b.*[=<>] *$|\b(?:VALUES|values) *\([^)]*$/;
const OTHER_CODE = /^(?:sql|p(?:l|erl|hp|owershell|ython)|[jt]sx?|(?:java|type)script|java|go|rust|ruby|diff|nginx)$/;
const FUNCTION_START = /^[ \t]*(?:function [\w-]+ *(?:\(\))?|[\w-]+ *\(\)) *\{/gm;

export const QUERY = 'an SQL query';
/** The weakest of the signs that `$1` is no argument. */
export const SAMPLE = 'a code sample';

export const declaresArguments = ({ fields }: Document): boolean =>
  fields.get('argument-hint').exists || fields.get('arguments').exists;

const LONGEST_RECIPE = 4000;
const A_FEW = 3;
const FREE_TEXT = /desc|task|question|prompt|text|message|query|topic|request|idea|goal|arg|option|\.\.\.|[^ -~]/i;

/** A command that asks for no arguments is typed without any, and so is a long skill, which is read for reference. */
export const seldomGetsArguments = (document: Document): boolean =>
  (document.kind === 'command' || document.file.text.length > LONGEST_RECIPE) && !asksForArguments(document);

export const asksForArguments = (document: Document): boolean =>
  declaresArguments(document) || document.file.text.includes('$ARGUMENTS');

/** How many words users are likely to give: as many as the hint shows, or a few where it leaves that open. */
export function likelyArgumentsOf({ fields }: Document): number {
  const hint = fields.get('argument-hint');
  const text = hint.oneOrMany().map(textOf).join(' ');
  const words = text.replace(/ *\| */g, '|').match(/\S+/g)?.length ?? A_FEW;
  return FREE_TEXT.test(text) ? A_FEW : Math.min(words, A_FEW);
}

const found = new WeakMap<Document, readonly NumberedArgument[]>();

/** Each `$0` to `$9` that the host will replace when the skill is given that many arguments. */
export function numberedArgumentsOf(document: Document): readonly NumberedArgument[] {
  if (!isSkillOrCommand(document) || !document.file.text.includes('$')) return [];
  const all =
    found.get(document) ??
    [...matchesInBody(document, PLACEHOLDER)].map((match) => ({
      index: Number(match.groups[0]),
      match,
      partOf: recognise(match, declaresArguments(document) && !document.file.text.includes('$ARGUMENTS')),
    }));
  found.set(document, all);
  return all;
}

function recognise(match: BodyMatch, expected: boolean): string | undefined {
  const { before, after, block } = match;
  const program = IN_AWK.exec(block?.slice(-400) ?? before)?.[0];
  if (program !== undefined) return program.startsWith('perl') ? 'a Perl program' : 'an awk program';
  if (expected && before.endsWith('`')) return undefined;
  if (PRICE_AFTER.test(after) || PRICE_BEFORE.test(before)) return 'a price';
  if (/\$[A-Z]{1,2}$/.test(before)) return SAMPLE;
  if (block !== undefined && isInFunction(block)) return 'a shell function';
  if (/\b(?:ba)?sh -c (?:'[^']*|"(?:[^"\\]|\\.)*\\")$/.test(block?.slice(-400) ?? before)) return 'a script';
  // Where the author expects arguments and takes them in no other way, these may well be them.
  if (expected) return undefined;
  if (AMONG_PRICES.test(before + after)) return 'a price';
  if (IN_REPLACEMENT.test(before)) return 'a replacement pattern';
  if (IN_QUERY.test(before)) return QUERY;
  if (block !== undefined && /^[ \t]*#!\//m.test(block)) return 'a script';
  return OTHER_CODE.test(regionOf(match)?.language ?? '') ? SAMPLE : undefined;
}

function isInFunction(block: string): boolean {
  const start = [...block.matchAll(FUNCTION_START)].at(-1);
  if (!start) return false;
  const since = block.slice(start.index);
  return since.split('{').length > since.split('}').length;
}
