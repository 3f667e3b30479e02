import type picocolors from 'picocolors';
import type { RenderOptions } from '../reporter.ts';

/** What each section's renderer gets. Text from files goes through `printable` before it is coloured. */
export interface Style {
  readonly colors: ReturnType<typeof picocolors.createColors>;
  readonly detail: RenderOptions['detail'];
}
