// Reads what `claude plugin eval --json` writes. Checked against Claude Code 2.1.358.
import { UsageError } from '../../core/errors.ts';
import { hashOf } from '../../core/hash.ts';
import { listIn, parseObject, recordIn } from '../../core/objects.ts';
import { requireKnownVersion } from '../../source/stored.ts';

/** What one `llm` grader saw of an output, and how it voted. */
export interface Grading {
  /** As `case/grader/with#1`, by the first run that had it. */
  readonly id: string;
  /** The same criteria and evidence have the same key in every file. */
  readonly key: string;
  readonly grader: string;
  readonly criteria: string;
  readonly prompt?: string;
  readonly evidence: string;
  /** Of all the runs that had it. */
  readonly votes: boolean[];
}

export function readGradings(value: unknown, path: string): Grading[] {
  const result = recordIn(value);
  if (!Array.isArray(result.cases) || result.schemaVersion === undefined)
    throw new UsageError(`${path} is neither a trace of skillgate cases run nor the JSON of claude plugin eval`);
  requireKnownVersion(path, result.schemaVersion, 1);
  const gradings = new Map<string, Grading>();
  for (const { name, promptMarkdown, graders, arms } of listIn(result.cases).map(recordIn)) {
    const runs = Object.entries(recordIn(arms)).flatMap(([arm, own]) =>
      listIn(own).map((run, i) => ({ place: `${arm}#${i + 1}`, results: listIn(recordIn(run).graders).map(recordIn) })),
    );
    for (const grader of listIn(graders).map(recordIn)) {
      const { criteria, focus } = recordIn(grader.config);
      if (grader.type !== 'llm' || typeof criteria !== 'string') continue;
      for (const { place, results } of runs) {
        const { evidence: seen, judgeVotes } = results.find((each) => each.name === grader.name) ?? {};
        const votes = listIn(judgeVotes).filter((vote) => typeof vote === 'boolean');
        if (typeof seen !== 'string' || votes.length === 0) continue;
        const evidence = focus === 'trace' ? readableTrace(seen) : seen;
        const prompt = typeof promptMarkdown === 'string' ? promptMarkdown : undefined;
        const key = hashOf(JSON.stringify([criteria, prompt, evidence]));
        const id = `${name}/${grader.name}/${place}`;
        const grading = gradings.get(key) ?? {
          id,
          key,
          grader: `${grader.name}`,
          criteria,
          prompt,
          evidence,
          votes: [],
        };
        grading.votes.push(...votes);
        gradings.set(key, grading);
      }
    }
  }
  if (gradings.size === 0) throw new UsageError(`${path} holds no votes of an llm grader`);
  return [...gradings.values()];
}

/** The messages of a session's events, without their ids and counts. A line that is no whole event stays as it is. */
const readableTrace = (trace: string): string =>
  trace
    .split('\n')
    .flatMap((line) => {
      const { type, message } = parseObject(line);
      if (type === undefined) return line;
      const { content } = recordIn(message);
      return (typeof content === 'string' ? [{ text: content }] : listIn(content)).map((block) => {
        const { text, thinking, name, input, content: result } = recordIn(block);
        if (name !== undefined) return `call: ${name} ${JSON.stringify(input)}`;
        return result === undefined ? `${type}: ${text ?? thinking ?? ''}` : `result: ${JSON.stringify(result)}`;
      });
    })
    .join('\n');
