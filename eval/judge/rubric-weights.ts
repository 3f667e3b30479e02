import { quote } from '../core/text.ts';
import { DIMENSION_COLUMN, requireDimension, withIds, type FoundDimension } from './rubric-dimensions.ts';
import { cellOf, RubricProblem, type Line } from './rubric-lines.ts';
import { readDecimal } from './scale.ts';

const MOST_WEIGHT = 1000;
const AMOUNT = String.raw`(\d+(?:[.,]\d+)?) ?(%?)`;
const IN_TITLE = new RegExp(
  String.raw`\bweight ?[:=]? ?[x×]?${AMOUNT}|[([](?:[x×] ?|(?=[\d.,]+ ?[%x×]))${AMOUNT}`,
  'i',
);
const OWN_LINE = new RegExp(String.raw`^(?:- )?[*_]?Weight(?:(?: [a-z]+){1,3}:| ?[:=]?)[*_]? ?[x×]?${AMOUNT}`, 'i');
const AFTER_ID = new RegExp(String.raw`\b(D\d+)(?!\d) ?(?:[:=(×x*] ?)?${AMOUNT}`, 'g');
const BEFORE_ID = new RegExp(String.raw`(?<![D\d.])${AMOUNT} ?[×x*·] ?(D\d+)`, 'g');
const AGGREGATE = /^(?:[-+|] )?(?:(?:Aggregat(?:e|ion)|Overall(?: score)?) ?[:=] ?(.*)|((?:Average|Mean) of D\d.*))/i;

/** Each dimension's weight by id. The overall score is always a weighted mean, so any other formula is refused. */
export function readWeights(dimensions: readonly FoundDimension[], lines: readonly Line[]): Map<string, number> {
  const line = lines.find(({ text }) => AGGREGATE.test(text));
  const [, stated, bare] = AGGREGATE.exec(line?.text ?? '') ?? [];
  const whole = withIds(stated ?? bare ?? '', dimensions);
  // What follows the first clause may name a dimension only to say that it does not count.
  const [formula = ''] = whole.split(/[;|]|\((?!D\d+ ?[-–—,+]|\d[\d.]* ?[×*·])|\. |, (?:with|where|but) /);
  const given = givenWeights(dimensions, lines);
  const hasWeights = /weighted|[×*·]/i.test(formula);
  if (line && hasWeights) for (const [id, weight] of weightsIn(whole, dimensions, line)) given.set(id, weight);
  if (given.size === 0 && /\bweighted\b/i.test(formula))
    throw new RubricProblem('asks for a weighted score, but gives no weights', line);
  if (
    given.size === 0 &&
    /^(?:the )?(?:min|max|lowest|highest|median|sum|total|product|geometric|harmonic)/i.test(formula)
  )
    throw new RubricProblem(`has the aggregate ${quote(stated)}, but only a mean can be computed`, line);

  const counts = line ? countedBy(formula, dimensions, line) : () => true;
  const counted = dimensions.filter(({ id, title }) => !/[([][^)\]]*\badvisory\b/i.test(title) && counts(id));
  const lacking = counted.find(({ id }) => !given.has(id));
  // "Weight 2" on one dimension leaves the rest at 1, but a share says nothing of the rest.
  if (lacking && [...given.values()].some((weight) => weight > 0 && weight < 1))
    throw new RubricProblem(`gives shares as weights, but none to ${lacking.id}`, lacking.line);
  const weights = new Map(counted.map(({ id }) => [id, given.get(id) ?? 1]));
  if ([...weights.values()].some((weight) => weight > MOST_WEIGHT))
    throw new RubricProblem(`has a weight above ${MOST_WEIGHT}`, line);
  if (![...weights.values()].some(Boolean)) throw new RubricProblem('has no dimension that counts', line);
  return weights;
}

const amountOf = (digits = '', percent = ''): number => readDecimal(digits) / (percent ? 100 : 1);

function givenWeights(dimensions: readonly FoundDimension[], lines: readonly Line[]): Map<string, number> {
  const given = new Map<string, number>();
  for (const { id, title, body } of dimensions) {
    const match = IN_TITLE.exec(title) ?? OWN_LINE.exec(body.find(({ text }) => OWN_LINE.test(text))?.text ?? '');
    if (match) given.set(id, amountOf(match[1] ?? match[3], match[2] ?? match[4]));
  }
  for (const line of lines) {
    if (/^(?:- )?Weights ?:/i.test(line.text))
      for (const [id, weight] of listedWeights(line, dimensions)) given.set(id, weight);
    const cell = cellOf(line, /^weight/);
    if (!cell) continue;
    const id =
      dimensions.find((each) => each.line === line)?.id ??
      /\bD\d+/.exec(withIds(cellOf(line, DIMENSION_COLUMN) ?? '', dimensions))?.[0];
    if (id === undefined) continue;
    const match = new RegExp(`^[x×]?${AMOUNT}`).exec(cell);
    if (!match) throw new RubricProblem(`has the weight ${quote(cell)}, which is not a number`, line);
    given.set(requireDimension(id, dimensions, line), amountOf(match[1], match[2]));
  }
  return given;
}

/** A `Weights:` line names its dimensions, or else gives one number for each in turn. */
function listedWeights(line: Line, dimensions: readonly FoundDimension[]): [string, number][] {
  const text = withIds(line.text, dimensions);
  const named = weightsIn(text, dimensions, line);
  if (named.length > 0 || /\bequal/i.test(text)) return named;
  const amounts = /\bD\d/.test(text) ? [] : [...text.matchAll(new RegExp(AMOUNT, 'g'))];
  if (amounts.length !== dimensions.length)
    throw new RubricProblem('has weights that are not in the form "Weights: D1 60%, D2 40%"', line);
  return dimensions.map(({ id }, i) => [id, amountOf(amounts[i]?.[1], amounts[i]?.[2])]);
}

function weightsIn(text: string, dimensions: readonly FoundDimension[], line: Line): [string, number][] {
  const before = [...text.matchAll(BEFORE_ID)].map(([, digits, percent, id]) => ({ id, digits, percent }));
  const after = [...text.matchAll(AFTER_ID)].map(([, id, digits, percent]) => ({ id, digits, percent }));
  return (before.length > 0 ? before : after).map(({ id = '', digits, percent }) => [
    requireDimension(id, dimensions, line),
    amountOf(digits, percent),
  ]);
}

/** Whether a formula such as "average of D1–D5" or "mean of all except D6" takes in a dimension. */
function countedBy(formula: string, dimensions: readonly FoundDimension[], line: Line): (id: string) => boolean {
  const [included = [], excluded = []] = formula.split(/\b(?:except|excluding|without|but not)\b/i).map((part) =>
    [...part.matchAll(/\bD(\d+)(?: ?(?:[-–—]|to|through|\.\.+) ?D?(\d+)(?![\d.,]*%))?/g)].map(([, from, to = from]) => {
      for (const end of [from, to]) requireDimension(`D${end}`, dimensions, line);
      return { from: Number(from), to: Number(to) };
    }),
  );
  return (id) => {
    const covers = ({ from, to }: { from: number; to: number }) =>
      from <= Number(id.slice(1)) && Number(id.slice(1)) <= to;
    return (included.length === 0 || included.some(covers)) && !excluded.some(covers);
  };
}
