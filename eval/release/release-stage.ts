import pLimit from 'p-limit';
import { UsageError } from '../core/errors.ts';
import type { ReleasedPlugin } from '../core/release-report.ts';
import { redactorOf } from '../core/credentials.ts';
import type { Comparison } from '../lint/rules/release/evidence.ts';
import { releaseRules } from '../lint/rules/release/index.ts';
import { runStageRules, type Stage, type StageContext } from '../lint/stage.ts';
import type { Project } from '../loader/model.ts';
import type { Policy, PolicyOptions } from '../sandbox/policy.ts';
import type { CompareTools } from './compare-plugin.ts';
import { gatherRelease, type Gathered } from './gather-release.ts';
import { NothingReleased } from './repository.ts';

export interface ReleaseOptions {
  /** The git ref of the last release. By default, each plugin's own is looked for. */
  readonly ref?: string;
  /** Where nothing can have been released, as outside a repository, say so and go on. */
  readonly isOptional?: boolean;
}

/** How the plugin's code may run. */
type RunOptions = Pick<PolicyOptions, 'sandbox' | 'online'> & {
  readonly catchInterrupt?: () => AbortSignal | undefined;
};

/** With `probe`, servers are run to compare their tools. */
export const releaseStage = ({ ref, isOptional }: ReleaseOptions, probe?: RunOptions): Stage => ({
  name: 'release',
  async run(context) {
    const gathered: Gathered & { notCompared?: string } = await gatherRelease(
      context,
      ref,
      probe && toolComparer(context, probe),
    ).catch((error: unknown) => {
      if (!(isOptional && error instanceof NothingReleased)) throw error;
      return { plugins: [], dropped: [], notes: [], skipped: [], notCompared: error.message };
    });
    const { notes, skipped, notCompared } = gathered;
    const plugins = gathered.plugins.map((each) => describe(each, context.project));
    return {
      findings: runStageRules(releaseRules, [gathered], context.project),
      skipped,
      isPartial: notCompared !== undefined,
      report: (shared) => ({ release: { ...shared, plugins, ...(notCompared && { notCompared }), notes } }),
    };
  },
});

function toolComparer({ workspace, project, env }: StageContext, options: RunOptions): CompareTools {
  const inTurn = pLimit(2);
  let policy: Promise<Policy> | undefined;
  let signal: AbortSignal | undefined;
  const choose = async () => {
    signal = options.catchInterrupt?.();
    return (await import('../sandbox/policy.ts')).choosePolicy(workspace.root, { ...options, env, signal });
  };
  return (before, now) =>
    inTurn(async () =>
      (await import('./compare-tools.ts')).compareTools(before, now, project, () => (policy ??= choose())),
    ).catch((error: unknown) => {
      throw signal?.aborted ? new UsageError('the comparison of tools was interrupted') : error;
    });
}

function describe({ name, version, since, changes, cautions, context }: Comparison, project: Project): ReleasedPlugin {
  return {
    name,
    version: version?.string ?? null,
    since: since?.ref ?? null,
    lastVersion: since?.version ?? null,
    changes: changes.map((change) => {
      const texts = cautions
        .filter((caution) => caution.kind === change.kind && caution.name === change.name)
        .map(({ at, text }) => redactorOf(project.sources.get(at.file)?.text ?? text)(text));
      return texts.length > 0 ? { ...change, cautions: texts } : change;
    }),
    context,
  };
}
