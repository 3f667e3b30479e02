import type { Project } from '../../loader/model.ts';
import type { RawFinding } from '../findings.ts';
import type { Rule } from '../rule.ts';

/** A reason why findings matter less in some part of a root. It gives the milder severity, and a help that says why. */
export type Lowering = (
  project: Project,
) => (finding: RawFinding, rule: Rule) => Pick<RawFinding, 'severity' | 'help'> | undefined;
