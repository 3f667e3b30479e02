import { messageOf, UsageError } from '../../core/errors.ts';
import type { Rubric } from '../../judge/rubric.ts';
import { FIVE_POINT } from '../../judge/scale.ts';
import type { Data } from '../../source/data.ts';
import { refuse } from '../refusal.ts';
import { TEXT_SCHEMA, type CheckContext, type DocumentCheck } from './check.ts';

const DEFAULT_THRESHOLD = 0.7;

/** `judge: llm`. */
export const judged: DocumentCheck = {
  schema: {
    properties: {
      rubric: { description: 'A sentence, or the name of a rubric.', ...TEXT_SCHEMA },
      threshold: {
        description: 'The least score.',
        type: 'number',
        minimum: 0,
        maximum: 1,
        default: DEFAULT_THRESHOLD,
      },
    },
    required: ['rubric'],
  },
  compile(data, context) {
    const rubric = rubricOf(data.get('rubric'), context);
    const { threshold = DEFAULT_THRESHOLD } = data.value as { threshold?: number };
    return {
      needs: 'judge',
      async test(subject) {
        const { score, reason } = await subject.judge(rubric);
        return score >= threshold ? undefined : `the score ${score} is below the threshold of ${threshold}: ${reason}`;
      },
    };
  },
};

/** One word is a name, so that a slip in a name is not judged as a sentence. */
function rubricOf(data: Data, context: CheckContext): Rubric {
  const text = (data.string ?? '').trim();
  if (/[\s\u3000-\u9fff]/.test(text)) return sentenceRubric(text);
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
  threshold: 1,
});
