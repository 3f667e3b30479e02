import type { ScaffoldReport } from '../../core/judge-reports.ts';
import { plural } from '../../core/text.ts';
import type { SectionModule } from '../section.ts';

export const scaffold: SectionModule<ScaffoldReport> = {
  outline: ({ verdict, rubric, files }) => ({
    title: 'New rubric',
    outcome: verdict,
    summary: `${plural(files.length, 'file')} written`,
    facts: files.map((file) => `created ${file}`),
    help: [`write the rubric and the samples, then run: skillgate judge calibrate --rubric ${rubric}`],
  }),
};
