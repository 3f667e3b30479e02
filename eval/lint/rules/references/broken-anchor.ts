import { didYouMean } from '../../../core/suggest.ts';
import { quote } from '../../../core/text.ts';
import { anchorsOf } from '../../../source/links.ts';
import { isLinkTarget } from '../../../source/markdown.ts';
import { nameOf } from '../../../source/paths.ts';
import { placeOfPassage } from '../../body-text.ts';
import { skillBody } from '../../examples.ts';
import type { Rule } from '../../rule.ts';

const linking = (anchor: string) => ({
  ...skillBody(`Follow [the steps](guide.md#${anchor}).`),
  'skills/ship/guide.md': '# Guide\n\n## Tag it\n\nRun the tests.\n',
});

const lettersOf = (anchor: string): string => anchor.replace(/^[\d.-]+|[-_.&]|\ufe0f/g, '');

export const brokenAnchor: Rule = {
  id: 'broken-anchor',
  severity: 'warning',
  why: 'A link in a component or a README names a section that its page does not have. Anchors are made from headings as GitHub makes them. It is INFO when a heading holds the same words, since a reader still finds it, and on the further pages that a skill links to.',
  bad: linking('publish'),
  good: linking('tag-it'),
  *checkProject({ plugins, readmes }) {
    const main = new Set([...plugins.flatMap(({ documents }) => documents), ...readmes].map(({ file }) => file));
    const seen = new Set<string>();
    for (const anchor of [...plugins, ...readmes].flatMap(({ deadAnchors }) => deadAnchors)) {
      const { file, bodyStart, offset, written, name, page } = anchor;
      const key = `${file.path} ${page.path} ${name}`;
      if (seen.has(key) || !isLinkTarget(file, bodyStart, offset)) continue;
      seen.add(key);
      const anchors = [...anchorsOf(page)];
      const alike = anchors.slice(0, 1000).find((each) => lettersOf(name) && lettersOf(each).includes(lettersOf(name)));
      yield {
        at: placeOfPassage(anchor),
        message: `${page === file ? 'this page' : quote(nameOf(page.path))} has no section ${quote(written)}`,
        help: alike
          ? `write ${quote(`#${alike}`)}`
          : (didYouMean(name, anchors) ?? 'add the heading, or correct the anchor'),
        severity: alike || !main.has(file) ? 'info' : 'warning',
      };
    }
  },
};
