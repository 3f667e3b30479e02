import { isLinkTarget } from '../../../source/markdown.ts';
import { skill } from '../../examples.ts';
import type { Rule } from '../../rule.ts';
import { deadPath, isMisspelt } from '../../dead-paths.ts';

const ABOUT_PROJECT = /(?:^|\/)(?:LICEN[CS]E|CONTRIBUTING|CHANGELOG|CODE_OF_CONDUCT|SECURITY)\b[^/]*$/;

const linking = (path: string) => ({ ...skill(), 'README.md': `See [the skill](${path}).\n` });

export const brokenReadmeLink: Rule = {
  id: 'broken-readme-link',
  severity: 'warning',
  why: "A link in the README of a plugin or marketplace leads to no file. Links that leave the root, such as GitHub's `../../issues`, are left alone. A link to a page about the project itself, such as its licence or changelog, is INFO.",
  bad: linking('skills/release/SKILL.md'),
  good: linking('skills/ship/SKILL.md'),
  *checkProject({ readmes }) {
    for (const { deadLinks } of readmes) {
      for (const link of deadLinks) {
        if (!isLinkTarget(link.file, 0, link.offset)) continue;
        const isAboutProject = ABOUT_PROJECT.test(link.written) && !isMisspelt(link);
        yield { ...deadPath(link, 'the linked file'), severity: isAboutProject ? 'info' : 'warning' };
      }
    }
  },
};
