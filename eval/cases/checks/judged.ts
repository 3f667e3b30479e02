import { messageOf, UsageError } from '../../core/errors.ts';
import { formatCount, quote } from '../../core/text.ts';
import { failuresOf } from '../../judge/outcome.ts';
import type { Rubric } from '../../judge/rubric.ts';
import { FIVE_POINT, PASS_FAIL } from '../../judge/scale.ts';
import type { Data } from '../../source/data.ts';
import { NoVerdict, type Check, type Judgement } from '../case.ts';
import { refuse } from '../refusal.ts';
import { TEXT_SCHEMA, type CheckContext, type DocumentCheck, type Expectation } from './check.ts';
import { describeCalls, EVIDENCE_SHOWN } from './evidence.ts';

const DEFAULT_THRESHOLD = 0.7;

/** A judge finds no fault in an empty text, and may pass it. */
const isBlank = (text: string): boolean => !/[^\s\p{Cf}]/u.test(text);
const EMPTY = 'the text is empty, so there is nothing to judge';

/** `judge: llm`. */
export const judged: DocumentCheck = {
  schema: {
    properties: {
      rubric: { description: 'A sentence, or the name of a rubric.', ...TEXT_SCHEMA },
      threshold: {
        description: `The least score. For a sentence it is ${DEFAULT_THRESHOLD} by default. A named rubric's own threshold and floors always hold.`,
        type: 'number',
        minimum: 0,
        maximum: 1,
      },
    },
    required: ['rubric'],
  },
  compile(data, context) {
    const named = rubricOf(data.get('rubric'), context);
    const { threshold } = data.value as { threshold?: number };
    return {
      needs: 'judge',
      rubric: named.name ? named : undefined,
      async test(subject) {
        if (isBlank(subject.text)) return EMPTY;
        const { score, reason, scored } = await subject.judge(named);
        // A named rubric has its own verdict, which a check can make stricter but not looser.
        const missed = named.name && scored ? failuresOf(named, scored) : undefined;
        const least = threshold ?? (missed ? 0 : DEFAULT_THRESHOLD);
        const below = score < least ? [`the score ${score} is below the threshold of ${least}`] : [];
        return explain([...(missed ?? []), ...below], reason);
      },
    };
  },
};

const explain = (failures: readonly string[], reason: string): string | undefined =>
  failures.length > 0 ? `${failures.join('; ')}: ${reason}` : undefined;

/** The stub counts keywords, which says nothing of an output. */
function requireScored({ scored }: Judgement): NonNullable<Judgement['scored']> {
  if (scored) return scored;
  throw new NoVerdict('it needs a model as its judge, and the stub cannot pass it');
}

export const rubric: Expectation = {
  schema: { description: 'The name of a rubric, or a sentence, that the judge holds the output to.', ...TEXT_SCHEMA },
  compile(data, context, { expect }) {
    const named = rubricOf(data, context);
    const shown = { reference: expect.get('reference').string };
    return [
      {
        needs: 'judge',
        rubric: named.name ? named : undefined,
        async test(subject) {
          if (isBlank(subject.text)) return `rubric: ${EMPTY}`;
          const judgement = await subject.judge(named, shown);
          const failure = explain(failuresOf(named, requireScored(judgement)), judgement.reason);
          return failure && `rubric: ${failure}`;
        },
      },
    ];
  },
};

export const reference: Expectation = {
  schema: { description: 'A good answer, which the judge of "rubric" is shown.', ...TEXT_SCHEMA },
  compile(data, _, { expect }) {
    if (!expect.get('rubric').exists) throw refuse(data, 'is only for the judge, so it needs "rubric" beside it');
    return [];
  },
};

/** The expectations of an eval, each of which must hold. With none, the output must fit the description `expected`. */
export function statementsCheck(statements: readonly string[], expected: string | undefined): Check {
  const names = statements.length > 0 ? statements : ['The work is what the reference describes.'];
  const checklist: Rubric = {
    name: '',
    text: 'Each dimension is a statement about the work and its tool calls. It passes only when they show it to be true. A claim to have done something does not show it.',
    dimensions: names.map((name, i) => ({ id: `D${i + 1}`, name, weight: 1 })),
    scale: PASS_FAIL,
    threshold: PASS_FAIL.high,
  };
  return {
    needs: 'judge',
    async test(subject) {
      const { text: actions, size } = describeCalls(subject.output?.toolCalls ?? []);
      if (isBlank(subject.text + actions)) return EMPTY;
      const { dimensions } = requireScored(await subject.judge(checklist, { reference: expected, actions }));
      if (size > EVIDENCE_SHOWN)
        subject.warn(
          `the judge saw ${formatCount(EVIDENCE_SHOWN)} of the ${formatCount(size)} characters of tool calls in ${quote(subject.id)}, and may have missed a fault in the rest`,
        );
      return dimensions.flatMap(({ name, score, reason }) =>
        score < PASS_FAIL.high ? `not met: ${name} (${reason})` : [],
      );
    },
  };
}

/** Chinese and Japanese put no space between words. */
export const isSentence = (text: string): boolean => /[\s\u3000-\u9fff]/.test(text);

/** One word is a name, so that a slip in a name is not judged as a sentence. */
function rubricOf(data: Data, context: CheckContext): Rubric {
  const text = (data.string ?? '').trim();
  if (isSentence(text)) return sentenceRubric(text);
  try {
    return context.rubric(text);
  } catch (error) {
    throw error instanceof UsageError ? refuse(data, `cannot be used: ${messageOf(error)}`) : error;
  }
}

const sentenceRubric = (sentence: string): Rubric => ({
  name: '',
  text: `### Dimension 1: ${sentence}\n\n- Level 1: The work does not meet this at all.\n- Level 3: It meets this in part.\n- Level 5: It meets this in full.`,
  dimensions: [{ id: 'D1', name: sentence, weight: 1 }],
  scale: FIVE_POINT,
  threshold: FIVE_POINT.low + DEFAULT_THRESHOLD * (FIVE_POINT.high - FIVE_POINT.low),
});
