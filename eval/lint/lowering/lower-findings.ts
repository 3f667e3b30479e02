import type { Project } from '../../loader/model.ts';
import type { RawFinding } from '../findings.ts';
import { findRule } from '../rules/index.ts';
import { forOtherHostsOnly } from './other-host-only.ts';
import { retired } from './retired.ts';
import { unlisted } from './unlisted.ts';

/** Each sees the severity that those before it left. */
const LOWERINGS = [unlisted, forOtherHostsOnly, retired];

/** Lowers the findings in those parts of a root that few users get, or that are not the author's to mend. */
export function lowerFindings(findings: readonly RawFinding[], project: Project): RawFinding[] {
  const lowerings = LOWERINGS.map((lowering) => lowering(project));
  return findings.map((finding) => {
    const rule = findRule(finding.rule);
    if (finding.severity === 'info' || rule.isNeverLowered) return finding;
    return lowerings.reduce((each, lower) => ({ ...each, ...lower(each, rule) }), finding);
  });
}
