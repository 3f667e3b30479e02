import type { Reference } from '../../../loader/model.ts';
import { skillBody } from '../../examples.ts';
import { loweredBy, teachesAuthors } from '../../prose-cues.ts';
import type { Rule } from '../../rule.ts';
import { deadPath, isLink, isMisspelt } from '../../dead-paths.ts';

const linking = skillBody('Follow [the checklist](references/checklist.md).');

export const brokenLink: Rule = {
  id: 'broken-link',
  severity: 'warning',
  why: "The model follows a link to read more. When the file is not there, it goes on without what the author meant it to know. Links in code and comments are examples, and are left alone. A path that may be the user's file, such as CONTRIBUTING.md or any plain path in a command or agent, is INFO.",
  bad: linking,
  good: { ...linking, 'skills/ship/references/checklist.md': 'Run the tests.\n' },
  foldsRepeats: 'alike-in-file',
  *check({ references }) {
    for (const reference of references) {
      if (reference.target.kind !== 'missing' || isBlank(reference) || !isLink(reference)) continue;
      // Only a skill is told where its folder is.
      const isOwn = isRooted(reference) || (reference.document.kind === 'skill' && !isOfAnyRepository(reference));
      yield loweredBy(
        isPattern(reference) || isLesson(reference) ? 'example' : isOwn ? undefined : 'elsewhere',
        deadPath(reference, 'the linked file'),
      );
    }
  },
};

/** `FEATURE-ID.md`, `adr-NNNN.md` and `YYYY-MM-DD.md` stand for the files of a template. */
const isPattern = ({ written }: Reference): boolean =>
  /(?<![A-Za-z])(?:NN+|XX+|YYYY|xxx+)(?![A-Za-z])|[-_](?:ID|NAME)\b|\bfilename\./.test(written);

const isLesson = (reference: Reference): boolean =>
  reference.file !== reference.document.file && teachesAuthors(reference.document) && !isMisspelt(reference);

const isRooted = (reference: Reference): boolean =>
  reference.anchored || /^\.\.?\//.test(reference.written) || isMisspelt(reference);

/** On a page of templates or of copied docs, such a link belongs to the repository that the page is about. */
const isOfAnyRepository = ({ document, file, written }: Reference): boolean =>
  /^(?:\.github\/|src\/|(?:CONTRIBUTING|LICENSE|CHANGELOG|CODE_OF_CONDUCT|SECURITY)\b)/.test(written) ||
  (file !== document.file && /^docs\/|\.(?:png|gif|svg|jpe?g)$/.test(written));

/** `(url)` and `(path/to/page.md)` are for the model to fill in. */
const isBlank = (reference: Reference): boolean =>
  /(^|\/)path\/to\//.test(reference.written) || !(isRooted(reference) || /\.[a-z]\w{0,5}$/i.test(reference.written));
