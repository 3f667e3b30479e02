import type { SampleReport } from '../../core/cases-report.ts';
import { plural } from '../../core/text.ts';
import type { SectionModule } from '../section.ts';

export const sample: SectionModule<SampleReport> = {
  outline: ({ verdict, files }) => ({
    title: 'New sample',
    outcome: verdict,
    summary: `wrote ${plural(files.length, 'file')}`,
    facts: files.map((file) => `Wrote ${file}`),
    help: ['check it with skillgate scan-pii, and then run skillgate judge accept'],
  }),
};
