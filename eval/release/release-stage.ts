import { UsageError } from '../core/errors.ts';
import type { Stage } from '../lint/stage.ts';

export interface ReleaseOptions {
  /** The git ref of the last release. By default, each plugin's own is looked for. */
  readonly ref?: string;
}

export const releaseStage = ({ ref }: ReleaseOptions): Stage => ({
  name: 'release',
  run: () => Promise.reject(new UsageError(`the comparison with ${ref ?? 'the last release'} is not built yet`)),
});
