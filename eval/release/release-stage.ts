import { UsageError } from '../core/errors.ts';
import type { ReleasedPlugin } from '../core/release-report.ts';
import { redactorOf } from '../core/credentials.ts';
import type { Comparison } from '../lint/rules/release/evidence.ts';
import { releaseRules } from '../lint/rules/release/index.ts';
import { runStageRules, type Stage } from '../lint/stage.ts';
import type { Project } from '../loader/model.ts';
import { gatherRelease, type Gathered } from './gather-release.ts';

export interface ReleaseOptions {
  /** The git ref of the last release. By default, each plugin's own is looked for. */
  readonly ref?: string;
  /** With no history to compare with, say so and pass. */
  readonly isOptional?: boolean;
}

export const releaseStage = ({ ref, isOptional }: ReleaseOptions): Stage => ({
  name: 'release',
  async run(context) {
    const gathered: Gathered & { notCompared?: string } = await gatherRelease(context, ref).catch((error: unknown) => {
      if (!(isOptional && error instanceof UsageError)) throw error;
      return { plugins: [], dropped: [], notes: [], notCompared: error.message };
    });
    const { notes, notCompared } = gathered;
    const plugins = gathered.plugins.map((each) => describe(each, context.project));
    return {
      findings: runStageRules(releaseRules, [gathered], context.project),
      skipped: [],
      isPartial: notCompared !== undefined,
      report: (shared) => ({ release: { ...shared, plugins, ...(notCompared && { notCompared }), notes } }),
    };
  },
});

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
