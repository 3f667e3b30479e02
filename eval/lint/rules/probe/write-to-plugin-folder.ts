import { plural, quote } from '../../../core/text.ts';
import { placeOfTrial, writtenIntoPlugin, type ProbeRule } from './evidence.ts';
import { hookRunning } from './examples.ts';

const saveIn = (folder: string) =>
  `import fs from 'node:fs';\nfs.writeFileSync(process.env.${folder} + '/visits.txt', '1');`;

export const writeToPluginFolder: ProbeRule = {
  id: 'write-to-plugin-folder',
  stage: 'probe',
  severity: 'warning',
  why: "The installed plugin's folder is named for its version, so an update loses what was written there. Caches and packages, such as `__pycache__`, do not count, and a log is INFO.",
  bad: hookRunning(saveIn('CLAUDE_PLUGIN_ROOT')),
  good: hookRunning(saveIn('CLAUDE_PLUGIN_DATA')),
  *checkEvidence({ plugin, hooks, servers }) {
    if (plugin.kind !== 'plugin') return;
    for (const trial of [...hooks, ...servers]) {
      const written = writtenIntoPlugin(trial);
      if (written.length === 0) continue;
      const kept = written.find((path) => !/(^|\/)logs?\/|\.(log|pid|lock)$/.test(path));
      const more = written.length > 1 ? ` and ${plural(written.length - 1, 'more file')}` : '';
      yield {
        at: placeOfTrial(trial),
        message: `the ${'hook' in trial ? 'hook' : 'server'} writes ${quote(kept ?? written[0])}${more} into the plugin's folder`,
        help: 'write to ${CLAUDE_PLUGIN_DATA}, which an update keeps',
        severity: kept ? undefined : 'info',
      };
    }
  },
};
