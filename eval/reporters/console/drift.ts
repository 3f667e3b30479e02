import type { DriftReport } from '../../core/drift-report.ts';
import type { Style } from './style.ts';

export const driftLines = (report: DriftReport, _style: Style): string[] => [`Tier 2: ${report.verdict}`];
