import type { ScaffoldReport } from '../../core/judge-reports.ts';
import { plural } from '../../core/text.ts';
import type { SectionModule } from '../section.ts';

export const scaffold: SectionModule<ScaffoldReport> = {
  outline: ({ verdict, copied, files }) => ({
    title: 'New rubric',
    outcome: verdict,
    summary: `${plural(files.length, 'file')} ${copied ? 'copied from the shipped set' : 'written'}`,
    facts: files.map((file) => `created ${file}`),
    help: [
      `${copied ? 'fit the rubric and the samples to your work' : 'write the rubric and the samples'}, then run: skillgate judge accept`,
    ],
  }),
};
