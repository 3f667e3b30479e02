import { statSync } from 'node:fs';
import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { Worker } from 'node:worker_threads';
import { messageOf } from '../../core/errors.ts';
import { startDeadline } from '../../core/halt.ts';
import { isRecord } from '../../core/objects.ts';
import { quote } from '../../core/text.ts';
import { describeAccessError } from '../../source/source-file.ts';
import { CaseError, type Subject } from '../case.ts';
import { refuse } from '../refusal.ts';
import { TEXT_SCHEMA, type Expectation } from './check.ts';

const CALLER = `
import('node:worker_threads').then(async ({ parentPort, workerData }) => {
  const { default: check } = await import(workerData.url);
  if (typeof check !== 'function') throw new Error('its default export is not a function');
  try {
    parentPort.postMessage(await check(workerData.result));
  } catch (error) {
    if (error?.name !== 'AssertionError') throw error;
    parentPort.postMessage({ pass: false, reason: error.message });
  }
}).catch((error) => setImmediate(() => { throw error; }));`;

export const custom: Expectation = {
  schema: {
    description: 'A module, by its path from this file, whose default export gets the result.',
    ...TEXT_SCHEMA,
  },
  compile(data, { folder }) {
    const name = data.string ?? '';
    const path = resolve(folder, name);
    try {
      statSync(path);
    } catch (error) {
      throw refuse(data, `names ${quote(name)}, which ${describeAccessError(error)}; give the path from this file`);
    }
    return [
      {
        needs: 'worker',
        async test(subject) {
          const answer = await call(path, subject).catch((error: unknown) => {
            throw new CaseError(`custom: ${name}: ${messageOf(error)}`);
          });
          const { pass, reason } = isRecord(answer) ? answer : { pass: answer, reason: undefined };
          if (typeof pass !== 'boolean')
            throw new CaseError(
              `custom: ${name} must return true, false or {pass, reason}, not ${subject.show(answer)}`,
            );
          return pass ? undefined : `custom: ${typeof reason === 'string' && reason ? reason : `${name} said no`}`;
        },
      },
    ];
  },
};

/** In a worker, the module can be stopped, and can neither end the process nor print into a report. */
async function call(path: string, subject: Subject): Promise<unknown> {
  const { id, text, folder, output, env, signal, timeoutSeconds } = subject;
  const { failure, inputTokens, outputTokens, turns, cost, toolCalls = [], skills } = output ?? {};
  const usage = { inputTokens, outputTokens, turns, cost };
  const result = {
    id,
    text,
    folder,
    exitSuccess: failure === undefined,
    ...usage,
    toolCalls,
    skills: skills?.used ?? [],
  };
  const workerData = { url: pathToFileURL(path).href, result };
  const worker = new Worker(CALLER, { eval: true, workerData, env, execArgv: [], stdout: true, stderr: true });
  const deadline = startDeadline(timeoutSeconds, signal);
  deadline.signal.onabort = () => void worker.terminate();
  worker.stdout.resume();
  worker.stderr.resume();
  try {
    return await new Promise((answer, fail) => {
      worker.on('message', answer).on('error', fail);
      worker.on('exit', () =>
        fail(new Error(deadline.passed() ? `it took over ${timeoutSeconds} s` : 'it ended with no answer')),
      );
    });
  } finally {
    deadline.clear();
    void worker.terminate();
  }
}
