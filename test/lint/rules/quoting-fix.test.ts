import fc from 'fast-check';
import { expect, test } from 'vitest';
import { cutValue } from '../../../eval/lint/rules/front-matter/cut-value.ts';
import { earlyClosingFence } from '../../../eval/lint/rules/front-matter/early-closing-fence.ts';
import { frontMatterRules } from '../../../eval/lint/rules/front-matter/index.ts';
import { nonPortableYaml } from '../../../eval/lint/rules/front-matter/non-portable-yaml.ts';
import { quotingFix } from '../../../eval/lint/rules/front-matter/quoting-fix.ts';
import { edited, fixed, markdown, skillDocument } from '../../support/documents.ts';

test.each([
  [nonPortableYaml, 'description: Ships: tags it.', 'description: "Ships: tags it."'],
  [nonPortableYaml, 'description: Say: "ship"', `description: 'Say: "ship"'`],
  [nonPortableYaml, `description: It's: "C:\\x"`, `description: "It's: \\"C:\\\\x\\""`],
  [nonPortableYaml, 'description: a: b\nargument-hint: [a] [b]', 'description: "a: b"\nargument-hint: "[a] [b]"'],
  [nonPortableYaml, 'description: a: b\nwhen_to_use: c # d', 'description: "a: b"\nwhen_to_use: "c # d"'],
  [nonPortableYaml, 'description: a: b\nallowed-tools: Bash(*)', 'description: "a: b"\nallowed-tools: Bash(*)'],
  [
    cutValue,
    'description: Fixes #12 now.\nmodel: haiku # cheap',
    'description: "Fixes #12 now."\nmodel: haiku # cheap',
  ],
  [cutValue, 'description: #1 at shipping', 'description: "#1 at shipping"'],
  [cutValue, 'description: !important rules', 'description: "!important rules"'],
  [earlyClosingFence, 'description: a --- b #1', 'description: "a \\x2d-- b #1"'],
])('quotes case %#', (rule, before, after) => {
  expect(fixed(rule, markdown(before))).toBe(markdown(after));
});

test.each([
  ['a hash that may start a comment', 'description: Ships # for now'],
  ['a note', 'description: Ships #TODO'],
  ['a value on several lines', 'description: Ships\n  issue #1'],
  ['text that would pass a limit', `description: Ships #1 ${'x'.repeat(1024)}`],
  ['fields that would come back', 'description: a --- b\nmodel: haiku'],
  ['a field that would change', 'description: a: b\nmodel: haiku # cheap'],
  ['a fault that would stay', 'description: a: b\nmetadata:\n\tc: d'],
  ['lost fields', 'description: "a --- b"'],
  ['front matter that is too long to mend quickly', `description: a: b\nlicense: ${'x'.repeat(17_000)}`],
])('leaves %s to the author', (_, fields) => {
  expect(quotingFix(skillDocument(markdown(fields)))).toBeUndefined();
});

test('a fix adds no finding and leaves nothing for a second run', () => {
  const word = fc.constantFrom(
    'Ships',
    'it',
    'a:',
    '#1',
    '#',
    '"q"',
    "it's",
    '[x]',
    '`c`',
    '---',
    '\\',
    '!x',
    '*',
    '&y',
  );
  const value = fc.array(word, { minLength: 1, maxLength: 4 }).map((words) => words.join(' '));
  const plugin = (document) => ({
    kind: 'plugin',
    name: 'demo',
    folder: '',
    documents: [document],
    mcpServers: [],
    hooks: [],
  });
  const rulesOf = (document) => frontMatterRules.filter((rule) => [...rule.check(plugin(document))].length > 0);
  let fixes = 0;
  fc.assert(
    fc.property(value, value, (description, when) => {
      const before = skillDocument(markdown(`description: ${description}\nwhen_to_use: ${when}`));
      const fix = quotingFix(before);
      if (!fix) return;
      fixes++;
      const after = skillDocument(edited(before.file.text, fix.edits));
      expect(quotingFix(after)).toBeUndefined();
      expect(rulesOf(before)).toEqual(expect.arrayContaining(rulesOf(after)));
    }),
    { seed: 42, numRuns: 600 },
  );
  expect(fixes).toBeGreaterThan(100);
});
