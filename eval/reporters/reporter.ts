import type { Report } from '../core/report.ts';

export interface RenderOptions {
  readonly color: boolean;
  readonly detail: 'quiet' | 'normal' | 'verbose';
}

export type Reporter = (report: Report, options: RenderOptions) => string;
