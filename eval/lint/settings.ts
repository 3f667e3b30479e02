import type { Config } from '../core/config.ts';
import { isWorse, type Severity } from '../core/lint-report.ts';
import { lookUp } from '../core/objects.ts';
import type { RawFinding } from './findings.ts';

/** What the config says of each path. */
export interface Settings {
  ignores(file: string): boolean;
  severityOf(finding: RawFinding): Severity | 'off';
}

export async function settingsOf({ rules = {}, ignore = [], overrides = [] }: Config): Promise<Settings> {
  const globs = ignore.length + overrides.length > 0 ? await import('../source/globs.ts') : undefined;
  const matcher = (patterns: readonly string[]) => globs?.matchGlobs(patterns) ?? (() => false);
  const layers = overrides.map((override) => ({ covers: matcher(override.files), rules: override.rules })).reverse();
  return {
    ignores: matcher(ignore),
    severityOf({ rule, file, severity, doubt }) {
      const layer = layers.find((each) => lookUp(each.rules, rule) && each.covers(file));
      const chosen = lookUp(layer?.rules ?? rules, rule) ?? severity;
      return doubt && chosen !== 'off' && isWorse(chosen, severity) ? severity : chosen;
    },
  };
}
