import type { InitFile, InitReport } from '../../core/init-report.ts';
import { plural } from '../../core/text.ts';
import type { SectionModule } from '../section.ts';

const DONE = { created: 'Created', extended: 'Added to', kept: 'Left' };
const PLANNED = { created: 'Would create', extended: 'Would add to', kept: 'Left' };

export const init: SectionModule<InitReport> = {
  outline({ verdict, dryRun, files, warnings, next }) {
    const { length } = files.filter(({ action }) => action !== 'kept');
    const describe = ({ file, action, holds }: InitFile) => `${(dryRun ? PLANNED : DONE)[action]} ${file}: ${holds}`;
    return {
      title: 'Set-up',
      outcome: dryRun ? 'dry-run' : verdict,
      summary: length === 0 ? 'nothing to change' : `${plural(length, 'file')} ${dryRun ? 'to write' : 'written'}`,
      facts: files.map(describe),
      warnings,
      help: next,
    };
  },
};
