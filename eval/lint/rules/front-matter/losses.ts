import type { Severity } from '../../../core/lint-report.ts';
import type { Document } from '../../../loader/model.ts';

const LOSSES = {
  skill: 'every field is lost',
  command: 'every field is lost',
  agent: 'every field is lost, and with them any limit on its tools',
  outputStyle: 'every field is lost',
  rule: 'every field is lost, and with them any limit on where it applies',
};

/** What it costs when the host reads none of the front matter. A rule file still loads. */
export const lossOf = ({ kind }: Document): { readonly effect: string; readonly severity: Severity } => ({
  effect: LOSSES[kind],
  severity: kind === 'rule' ? 'warning' : 'critical',
});
