import { manifestWith, skill } from '../../examples.ts';
import { placeOfPlugin, type ProbeRule } from './evidence.ts';

export const hostLoadError: ProbeRule = {
  id: 'host-load-error',
  stage: 'probe',
  severity: 'critical',
  why: 'Your own Claude Code reported an error as it loaded the installed plugin. It then drops that part, or the whole plugin.',
  bad: { ...manifestWith({ skills: './skills' }), ...skill(), '.gitignore': 'skills/\n' },
  good: { ...manifestWith({ skills: './skills' }), ...skill(), '.gitignore': 'build/\n' },
  *checkEvidence({ plugin, host }) {
    if (!host) return;
    const errors = host.isLoaded || host.errors.length > 0 ? host.errors : ['it gave no reason'];
    for (const error of errors) {
      yield {
        at: placeOfPlugin(plugin),
        message: `Claude Code ${host.version} ${host.isLoaded ? 'drops part of' : 'does not load'} the plugin: ${error}`,
        help: '"claude plugin validate" may say more; an install has only the files that git tracks',
      };
    }
  },
};
