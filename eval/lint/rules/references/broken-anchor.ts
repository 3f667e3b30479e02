import { groupBy } from '../../../core/lists.ts';
import { nearNames } from '../../../core/suggest.ts';
import { quote } from '../../../core/text.ts';
import type { DeadAnchor } from '../../../loader/model.ts';
import { anchorsOf } from '../../../source/links.ts';
import { isLinkTarget } from '../../../source/markdown.ts';
import { nameOf } from '../../../source/paths.ts';
import { placeOfPassage, wordsAround } from '../../body-text.ts';
import { skillBody } from '../../examples.ts';
import type { Problem, Rule } from '../../rule.ts';

const linking = (anchor: string) => ({
  ...skillBody(`Follow [the steps](guide.md#${anchor}).`),
  'skills/ship/guide.md': '# Guide\n\n## Tag it\n\nRun the tests.\n',
});

/** Of the links to one page. Each is compared with every heading there. */
const MOST_COMPARED = 100;

const lettersOf = (anchor: string): string => anchor.replace(/^[\d.-]+|[ -/:-@[-`{-~]|\ufe0f/g, '');

const isInContents = (link: DeadAnchor): boolean =>
  link.page === link.file && /^\s*(?:[-*+]|\d+\.) \[|\]\(#[^)]*\) ?[•·|] ?\[/.test(wordsAround(link).before);

export const brokenAnchor: Rule = {
  id: 'broken-anchor',
  severity: 'warning',
  why: 'A link in a component or a README names a section that its page does not have. Anchors are made from headings as GitHub makes them. It is INFO when a heading holds the same words, since a reader still finds it, in the table of contents of a component, which the model reads whole, and on the further pages that a skill links to.',
  bad: linking('publish'),
  good: linking('tag-it'),
  *checkProject({ plugins, readmes }) {
    const components = new Set(plugins.flatMap(({ documents }) => documents.map(({ file }) => file)));
    const isMain = (link: DeadAnchor) =>
      components.has(link.file) ? !isInContents(link) : readmes.some(({ file }) => file === link.file);
    const dead = [...plugins, ...readmes]
      .flatMap(({ deadAnchors }) => deadAnchors)
      .filter(({ file, bodyStart, offset }) => isLinkTarget(file, bodyStart, offset));
    for (const links of groupBy(dead, ({ file, page }) => `${file.path} ${page.path}`).values()) {
      yield* links.map((link, index) => explain(link, isMain(link), index < MOST_COMPARED));
    }
  },
};

function explain(link: DeadAnchor, isMain: boolean, compares: boolean): Problem {
  const { file, written, name, page } = link;
  const letters = lettersOf(name);
  const anchors = compares ? [...anchorsOf(page)] : [];
  const alike = letters && anchors.find((each) => lettersOf(each).includes(letters));
  const near = alike || nearNames(name, anchors)[0];
  return {
    at: placeOfPassage(link),
    message: `${page === file ? 'this page' : quote(nameOf(page.path))} has no section ${quote(written)}`,
    help: near ? `write ${quote(`#${near}`)}` : 'add the heading, or correct the anchor',
    severity: alike || !isMain ? 'info' : 'warning',
  };
}
