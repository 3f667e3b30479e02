import type { Reference } from '../../../loader/model.ts';
import { isAuthorsNote } from '../../../loader/path-hints.ts';
import { isWithin } from '../../../source/paths.ts';
import { skillBody } from '../../examples.ts';
import { doubtAbout, isPattern, withDoubt, teachesAuthors, type Doubt } from '../../prose-cues.ts';
import type { Rule } from '../../rule.ts';
import { deadPath, isLink, isMisspelt } from '../../dead-paths.ts';

const linking = skillBody('Follow [the checklist](references/checklist.md).');

export const brokenLink: Rule = {
  id: 'broken-link',
  severity: 'warning',
  why: "The model follows a link to read more. When the file is not there, it goes on without what the author meant it to know. Links in code and comments are examples, and are left alone. A path that may be the user's file, such as CONTRIBUTING.md or any plain path in a command or agent, is INFO. So are an image and a link in a README.",
  bad: linking,
  good: { ...linking, 'skills/ship/references/checklist.md': 'Run the tests.\n' },
  *check({ references }) {
    for (const reference of references) {
      if (reference.target.kind !== 'missing' || isBlank(reference) || !isLink(reference)) continue;
      yield withDoubt(doubtOn(reference), deadPath(reference, 'the linked file'));
    }
  },
};

function doubtOn(reference: Reference): Doubt | undefined {
  const { document, file, path, written } = reference;
  if (isPattern(reference) || isLesson(reference)) return 'example';
  if (isMisspelt(reference)) return undefined;
  // Only a skill is told where its folder is.
  const isSkill = document.kind === 'skill';
  if (!isRooted(reference) && (!isSkill || isOfAnyRepository(reference))) return 'elsewhere';
  if (isAuthorsNote(file.path) || /\.(?:png|gif|svg|jpe?g|webp)$/i.test(written)) return 'aside';
  // What a skill says that it bundles is there to be read.
  return doubtAbout(reference, isSkill && isWithin(document.folder, path) ? [] : ['planned']);
}

const isLesson = (reference: Reference): boolean =>
  reference.file !== reference.document.file && teachesAuthors(reference.document) && !isMisspelt(reference);

const isRooted = (reference: Reference): boolean =>
  reference.anchored || /^\.\.?\//.test(reference.written) || isMisspelt(reference);

/** On a page of templates or of copied docs, such a link belongs to the repository that the page is about. */
const isOfAnyRepository = ({ document, file, written }: Reference): boolean =>
  /^(?:\.github\/|src\/|(?:CONTRIBUTING|LICENSE|CHANGELOG|CODE_OF_CONDUCT|SECURITY)\b)/.test(written) ||
  (file !== document.file && written.startsWith('docs/'));

/** `(url)` and `(path/to/page.md)` are for the model to fill in. */
const isBlank = (reference: Reference): boolean =>
  /(^|\/)path\/to\//.test(reference.written) || !(isRooted(reference) || /\.[a-z]\w{0,5}$/i.test(reference.written));
