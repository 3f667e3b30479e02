import { quote } from '../../../core/text.ts';
import type { Problem } from '../../rule.ts';
import { placeInScripts, type ProbeRule } from './evidence.ts';
import { guardTesting } from './examples.ts';
import { onceEach } from './failures.ts';

export const bypassedGuard: ProbeRule = {
  id: 'bypassed-guard',
  stage: 'probe',
  severity: 'warning',
  why: 'The guard blocks a dangerous command, or asks about it. Yet it lets the same command pass when it is chained with a harmless one, on a second line, or after a quoted argument. Models write all of these.',
  bad: guardTesting("command.startsWith('git push')"),
  good: guardTesting("command.includes('git push')"),
  checkEvidence: ({ hooks }) =>
    onceEach(
      hooks.flatMap((trial): Problem | [] => {
        const { stock, how, command } = trial.guard?.wayRound ?? {};
        if (!stock) return [];
        return {
          at: placeInScripts(trial, /(?<=[."'])command\b/),
          message: `the guard stops ${quote(stock.label)}, but lets it pass ${how}: ${JSON.stringify(command)}`,
          help: 'read the input with a JSON parser, and look at every command of every line',
        };
      }),
    ),
};
