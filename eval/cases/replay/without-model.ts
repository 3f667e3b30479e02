import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { UsageError } from '../../core/errors.ts';
import type { Workspace } from '../../loader/workspace.ts';
import { FileTree } from '../../source/file-tree.ts';
import { isInside } from '../../source/paths.ts';
import type { Case } from '../case.ts';
import { findCaseFiles } from '../find-files.ts';
import { planCases, type Plan, type PlanOptions } from '../plan.ts';
import { resolveSettings } from '../settings.ts';
import { readRecording, recordingPath, RECORDINGS } from './recording.ts';

export class NoCaseToRun extends UsageError {}

/** Every case that needs no model, replays included, whatever target is set up. */
export function planWithoutModel(workspace: Workspace, options: PlanOptions): Plan {
  const { root, config } = workspace;
  const { dataset } = resolveSettings(options, options.env, config.cases);
  const given = dataset?.length ? { base: (options.dataset && options.cwd) ?? root, paths: dataset } : undefined;
  const files = new Set([...findCaseFiles(root, given, () => {}), ...(options.dataset ? [] : recordedFiles(root))]);
  const plan = planCases(workspace, { ...options, dataset: [...files] });
  const isJudged = ({ checks }: Case) => checks.some(({ needs }) => needs === 'judge');
  const cases = plan.cases.filter((each) =>
    each.selection || each.input.plugin || each.input.recorded !== undefined
      ? !isJudged(each)
      : existsSync(join(root, recordingPath(each.id))),
  );
  if (cases.length === 0)
    throw new NoCaseToRun('there is no case that can run without a model; write some with skillgate cases init');
  const settings = { ...plan.settings, target: 'replay', maxCases: plan.settings.maxCases ?? cases.length };
  return { ...plan, settings, cases, leftOut: plan.cases.length - cases.length };
}

/** Trigger sets and evals lie in no default place, so each recording names the file of its case. */
function recordedFiles(root: string): string[] {
  if (!existsSync(join(root, RECORDINGS))) return [];
  return new FileTree(join(root, RECORDINGS))
    .walk('')
    .filter((path) => path.endsWith('.json'))
    .flatMap((path) => readRecording(root, `${RECORDINGS}/${path}`)?.file ?? [])
    .map((file) => join(root, file))
    .filter((file) => isInside(root, file) && existsSync(file));
}
