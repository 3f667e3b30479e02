import { groupBy } from '../../../core/lists.ts';
import { quote } from '../../../core/text.ts';
import type { Rule } from '../../rule.ts';

export const duplicateKey: Rule = {
  id: 'duplicate-key',
  severity: 'warning',
  why: 'In JSON and in front matter the last of two equal keys wins, and the first is lost without a word. Strict YAML loaders skip the file.',
  bad: { '.claude-plugin/plugin.json': '{ "name": "demo", "version": "1.1.0", "version": "1.0.0" }\n' },
  good: { '.claude-plugin/plugin.json': '{ "name": "demo", "version": "1.1.0" }\n' },
  *checkProject({ json, plugins }) {
    const inJson = json.flatMap(({ parsed, role }) => (role !== 'data' && 'data' in parsed ? parsed.duplicates() : []));
    // The lines of an unindented example repeat one key many times.
    const inFrontMatter = plugins
      .flatMap(({ documents }) => documents)
      .map(({ frontMatter }) => frontMatter.problems.filter((problem) => problem.kind === 'duplicate-key'))
      .flatMap((problems) => [...groupBy(problems, ({ key }) => key).values()].flatMap((same) => same.slice(0, 1)));
    for (const { at, key } of [...inJson, ...inFrontMatter]) {
      yield { at, message: `${quote(key)} is given again, so its earlier value is lost`, help: 'merge the two values' };
    }
  },
};
