// The program that `JavaScriptParser` starts. It greets, and then answers each line with a line.
import { createInterface } from 'node:readline';
import { factsOf, treeOf } from './javascript-facts.ts';
import type { Question } from './javascript.ts';

/** oxc copies a line for each error in it, so a long line with thousands of errors would take all memory. */
const MOST_BYTES = 1024 ** 3;

/** Waits until the line is sent, so that a crash on the next text cannot lose it. */
const say = (line: string) => new Promise((sent) => process.stdout.write(`${line}\n`, sent));

setInterval(() => process.memoryUsage.rss() > MOST_BYTES && process.kill(process.pid, 'SIGKILL'), 50).unref();

await say('ready');
for await (const line of createInterface({ input: process.stdin })) {
  const { wants, text, format } = JSON.parse(line) as Question;
  await say(wants === 'tree' ? await treeOf(text) : JSON.stringify(await factsOf(text, format)));
}
