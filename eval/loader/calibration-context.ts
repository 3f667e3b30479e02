import type { TaskContext } from '../judge/prompt.ts';

/** What the judge is shown of a sample: the work, and the request and good answer that go with it. */
export interface Work {
  readonly text: string;
  readonly context?: Pick<TaskContext, 'prompt' | 'reference'>;
}

const PARTS = ['prompt', 'reference'] as const;
const OPENING = /^\s*<skillgate-(prompt|reference)>/;

/** Splits off the `<skillgate-prompt>` and `<skillgate-reference>` blocks that a file starts with. */
export function readWork(content: string): Work | { readonly problem: string } {
  const context: Record<string, string> = {};
  let text = content;
  for (let opening; (opening = OPENING.exec(text));) {
    const [{ length }, part = ''] = opening;
    const closing = `</skillgate-${part}>`;
    const end = text.indexOf(closing);
    if (end < 0) return { problem: `<skillgate-${part}> is never closed` };
    if (part in context) return { problem: `<skillgate-${part}> is given twice` };
    context[part] = text.slice(length, end).trim();
    text = text.slice(end + closing.length).replace(/^\s*\n/, '');
  }
  return text === content ? { text } : { text, context };
}

export const formatWork = ({ text, context = {} }: Work): string =>
  PARTS.map((part) => {
    const content = context[part]?.trim();
    return content ? `<skillgate-${part}>\n${content}\n</skillgate-${part}>\n\n` : '';
  }).join('') + text;
