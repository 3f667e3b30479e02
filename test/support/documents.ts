import { parseFrontMatter } from '../../eval/source/front-matter.ts';
import { sourceOf } from '../../eval/source/source-file.ts';

export const SKILL = 'skills/ship/SKILL.md';
const DESCRIPTION = 'description: Ships a release.';

export const markdown = (fields, body = 'Tag the release.') => `---\n${fields}\n---\n${body}\n`;

/** A Markdown file with a good description on line 2, and these fields from line 3. */
export const described = (fields, body) => markdown(`${DESCRIPTION}\n${fields}`.trimEnd(), body);

/** As `described`, for a second skill or agent, which needs a description of its own. */
export const another = (fields, body) => described(fields, body).replace('Ships', 'Reviews');

/** These files in a project's `.claude/`, with no plugin. */
export const inProject = (files) => ({
  '.claude-plugin/plugin.json': undefined,
  ...Object.fromEntries(Object.entries(files).map(([path, text]) => [`.claude/${path}`, text])),
});

export function skillDocument(text) {
  const file = sourceOf(SKILL, text);
  const frontMatter = parseFrontMatter(file);
  return { kind: 'skill', name: 'ship', folder: 'skills/ship', file, frontMatter, fields: frontMatter.fields };
}

export const edited = (text, edits) =>
  edits
    .toSorted((a, b) => b.start - a.start)
    .reduce((all, edit) => all.slice(0, edit.start) + edit.text + all.slice(edit.end), text);

/** A skill's text after the fixes of one rule. A fix that several findings share is made once. */
export function fixed(rule, text) {
  const problems = [...rule.check({ kind: 'plugin', documents: [skillDocument(text)] })];
  const edits = problems.flatMap(({ fix }) => fix?.edits ?? []);
  return edited(text, [...new Map(edits.map((edit) => [edit.start, edit])).values()]);
}
