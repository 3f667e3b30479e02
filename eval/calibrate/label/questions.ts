import { UsageError } from '../../core/errors.ts';
import { isRecord } from '../../core/objects.ts';
import { didYouMean } from '../../core/suggest.ts';
import { printable, quote } from '../../core/text.ts';
import type { Scale } from '../../core/judge-run.ts';
import { describeScale, isPassFail } from '../../judge/scale.ts';
import { readScore } from '../../loader/calibration-save.ts';
import { requireJson } from '../../source/json.ts';
import { formatLocation } from '../../source/location.ts';
import type { SourceFile } from '../../source/source-file.ts';

/** One output for a person to score. */
export interface Question {
  /** Its key in a file of answers. */
  readonly id: string;
  readonly scale: Scale;
  /** What the person reads, by heading. None of it tells what the judge said. */
  readonly shown: Readonly<Record<string, string | undefined>>;
  /** The whole rubric, on request. */
  readonly rubric?: string;
  /** How far the judge's score lies from changing its verdict, from 0 to 1. */
  readonly margin: number;
  /** What the judge said, for afterwards. */
  readonly judged: readonly string[];
  /** Stores the answer at once, so that a stop loses nothing. */
  save(score: number): void;
}

/** Someone at a terminal. */
export interface Person {
  show(text: string): void;
  /** The next line that they type, or undefined when they have left. */
  answer(): Promise<string | undefined>;
}

const describeAnswers = (scale: Scale): string =>
  isPassFail(scale) ? 'pass or fail' : `a score from ${describeScale(scale)}`;

const indent = (text: string): string =>
  text
    .trim()
    .split(/\r?\n/)
    .map((line) => `  ${printable(line)}\n`)
    .join('');

/** Asks each question in turn, until the person stops. */
export async function askInTurn(questions: readonly Question[], person: Person): Promise<void> {
  for (const [i, question] of questions.entries()) {
    const { id, scale, shown, rubric, judged } = question;
    person.show(`\n── ${i + 1} of ${questions.length}: ${printable(id)} ──\n`);
    for (const [heading, text] of Object.entries(shown)) if (text) person.show(`${heading}:\n${indent(text)}`);
    for (;;) {
      person.show(`Give ${describeAnswers(scale)} (${rubric ? 'r shows the rubric, ' : ''}s skips, q stops): `);
      const typed = (await person.answer())?.trim().toLowerCase();
      if (typed === undefined || typed === 'q') return person.show('\n');
      if (typed === 's') break;
      if (typed === 'r' && rubric) person.show(indent(rubric));
      const score = readScore(typed, question);
      if (score === undefined) continue;
      question.save(score);
      person.show(`Saved.\n${judged.map((line) => `${printable(line)}\n`).join('')}`);
      break;
    }
  }
}

/** Takes an object of answers by id. It saves none unless all can be read, and gives the ids that were `done` before. */
export function takeAnswers(questions: readonly Question[], done: ReadonlySet<string>, file: SourceFile): string[] {
  const data = requireJson(file);
  if (!isRecord(data.value))
    throw new UsageError(`${file.path} must hold an object of answers by id, as in {"crash": 4.5}`);
  const byId = new Map(questions.map((question) => [question.id, question]));
  const given = data.members().filter(({ value }) => value !== null);
  const answers = given.flatMap(({ key, value }) => {
    const question = byId.get(key);
    if (!question && done.has(key)) return [];
    const member = data.get(key);
    if (!question) {
      const advice = didYouMean(key, byId.keys()) ?? '--dry-run lists the ids';
      throw new UsageError(`${formatLocation(member.keyAt)}: there is no output ${quote(key)} to label; ${advice}`);
    }
    const typed =
      typeof value === 'boolean' ? (value ? 'pass' : 'fail') : typeof value === 'object' ? '' : String(value);
    const score = readScore(typed, question);
    if (score === undefined)
      throw new UsageError(
        `${formatLocation(member.at)}: ${quote(key)} needs ${describeAnswers(question.scale)}, but has ${quote(value)}`,
      );
    return { question, score };
  });
  for (const { question, score } of answers) question.save(score);
  return given.map(({ key }) => key).filter((key) => !byId.has(key));
}
