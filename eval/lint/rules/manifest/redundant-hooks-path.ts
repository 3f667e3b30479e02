import { childPath } from '../../../source/paths.ts';
import { hook, manifestWith } from '../../examples.ts';
import type { Rule } from '../../rule.ts';

export const redundantHooksPath: Rule = {
  id: 'redundant-hooks-path',
  severity: 'warning',
  why: 'hooks/hooks.json loads without being named. Older releases of Claude Code fail with a duplicate-hooks error when the manifest names it too.',
  bad: { ...hook('echo checked'), ...manifestWith({ hooks: './hooks/hooks.json' }) },
  good: hook('echo checked'),
  *check({ folder, manifest, declaredPaths }) {
    for (const { field, data, path, target } of declaredPaths) {
      if (field !== 'hooks' || data.file !== manifest?.file || target.kind !== 'file') continue;
      if (path !== childPath(folder, 'hooks/hooks.json')) continue;
      yield {
        at: data.at,
        message: 'the manifest names hooks/hooks.json, which older hosts then load twice and reject',
        help: 'remove it from "hooks"',
      };
    }
  },
};
