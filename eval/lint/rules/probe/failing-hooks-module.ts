import type { ProbeRule } from './evidence.ts';

const registering = (code: string) => ({
  'hooks/hooks.json': { modules: ['./register.js'] },
  'hooks/register.js': `export function register(on) {\n  ${code}\n}\n`,
});

export const failingHooksModule: ProbeRule = {
  id: 'failing-hooks-module',
  stage: 'probe',
  severity: 'critical',
  why: 'Your own Claude Code could not load the hooks module, so none of its hooks runs. It says so only in its debug log. One hook that fails, and is then passed over, is a WARNING.',
  bad: registering("JSON.parse('{');"),
  good: registering("on('session.start', ($, event, next) => next(event));"),
  *checkEvidence({ plugin, module }) {
    if (!module) return;
    const { data, refusal, errors, skip } = module;
    const doubt = skip && `it may be because ${skip.reason}`;
    const shared = { at: data.at, help: '"claude --debug" shows the error', doubt };
    const places = plugin.programs.scripts.flatMap(({ path, starts }) =>
      starts.some(({ access }) => access === 'module') ? { file: path } : [],
    );
    const sameAs = [
      {
        rules: ['invalid-hooks-module', 'script-syntax-error', 'missing-import', 'missing-manifest-path'],
        places: [...places, data.at],
      },
    ];
    if (refusal)
      yield {
        ...shared,
        sameAs,
        message: `the hooks module does not load: ${refusal}`,
        ...(doubt && { severity: 'warning' }),
      };
    for (const error of errors)
      yield { ...shared, message: `in the hooks module, ${error}`, ...(!doubt && { severity: 'warning' }) };
  },
};
