import type { RubricRecord } from '../core/cases-report.ts';
import { modelFor, type JudgeOptions } from '../judge/open-judge.ts';
import type { Scored } from '../judge/outcome.ts';
import type { Rubric } from '../judge/rubric.ts';
import { readRecord } from '../loader/calibration-record.ts';
import { loadCalibration } from '../loader/calibration.ts';
import type { Workspace } from '../loader/workspace.ts';
import type { Provider } from '../providers/provider.ts';
import { FileTree } from '../source/file-tree.ts';
import { acceptCommand, isFresh, matchRecord, setupOf, taskOf } from './baseline.ts';

/** Fresh means that each of the rubric's samples, as it is now, was scored by this provider, model and prompt. */
export function findRecord(
  workspace: Workspace,
  rubric: Rubric,
  provider: Provider,
  options: Pick<JudgeOptions, 'provider' | 'model'>,
): (replies: readonly Scored[]) => RubricRecord {
  const { name } = rubric;
  const model = modelFor(workspace.config, options, name);
  const own = loadCalibration(new FileTree(workspace.root), workspace).rubrics.find((each) => each.name === name);
  const samples = own?.samples ?? [];
  const baselines = matchRecord(samples.length > 0 ? readRecord(workspace) : undefined, samples);
  const areFresh = (reply?: Scored) =>
    samples.length > 0 &&
    baselines.size === samples.length &&
    [...baselines].every(([sample, { entry }]) =>
      isFresh(entry, setupOf(taskOf(rubric, sample, model), provider), reply),
    );
  return (replies) => {
    if (areFresh() && replies.every(areFresh)) return { name, record: 'fresh' };
    const steps = [
      ...(samples.length > 0 ? [] : [own ? 'skillgate judge label' : `skillgate judge new ${name}`]),
      // Only a reply shows that another model answers under the same name.
      acceptCommand(options, name) + (areFresh() ? ' --rescore' : ''),
    ];
    return { name, record: baselines.size > 0 ? 'stale' : 'missing', command: steps.join(' && ') };
  };
}
