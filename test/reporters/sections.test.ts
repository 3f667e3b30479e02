import { beforeAll, describe, expect, test } from 'vitest';
import { assembleReport } from '../../eval/core/report.ts';
import { SECTION_IDS, SECTIONS } from '../../eval/reporters/sections/registry.ts';
import { AWKWARD, finding, render } from './reports.ts';

// A section that no format knows, whose part of the report is its own outline.
beforeAll(() => {
  SECTIONS.novel = { outline: (part) => part };
  SECTION_IDS.push('novel');
  return () => {
    delete SECTIONS.novel;
    SECTION_IDS.pop();
  };
});

const reportOf = (section) =>
  assembleReport({ novel: { verdict: 'fail', title: 'Novel', outcome: 'fail', summary: '1 broken', ...section } });

const rows = [
  { name: 'first', status: 'pass', figures: { Time: '12 ms' }, details: ['a quiet detail'] },
  { name: 'second', status: 'fail', note: 'it hangs', details: ['no output in 5 s'] },
];
const tables = [{ title: 'Hooks', subject: 'Hook', rows }];

describe.each(['console', 'sarif', 'junit', 'github', 'markdown', 'html'])('%s', (format) => {
  test("shows a new section's findings and failed rows", async () => {
    const text = await render(format, reportOf({ findings: [finding()], tables }));
    const parts = [
      'hooks/hooks.json',
      'does not exist',
      'missing-hook-script',
      'add the file',
      'it hangs',
      'no output',
    ];
    expect(parts.filter((part) => !text.includes(part))).toEqual([]);
  });

  test('says that a section failed when it lists nothing', async () => {
    expect(await render(format, reportOf({}))).toMatch(/Failed[^]*1 broken/);
  });
});

describe('the console', () => {
  test('prints the outline of a section that has no lines of its own', async () => {
    const problems = [{ name: 'STOPPED', status: 'error', note: 'interrupted' }];
    const section = { findings: [finding({ excerpt: undefined })], tables, facts: ['Ran 2 hooks'], problems };
    expect(await render('console', reportOf({ ...section, warnings: ['no sandbox'], help: ['run it again'] }))).toBe(
      `hooks/hooks.json:7:14 CRITICAL hook script "gone.sh" does not exist [missing-hook-script]
  help: add the file or correct the path

      Hooks   Time
PASS  first   12 ms
FAIL  second         it hangs
        no output in 5 s

Ran 2 hooks
warning: no sandbox
STOPPED: interrupted
help: run it again
Novel: Failed (1 broken)
`,
    );
  });

  test.each([
    ['quiet', 0, 'and 60 more'],
    ['normal', 50, 'and 10 more'],
    ['verbose', 60, 'a quiet detail'],
  ])('when %s, lists %i passing rows of a long table, and each failure', async (detail, count, text) => {
    const long = { ...tables[0], rows: [...Array.from({ length: 60 }, () => rows[0]), rows[1]] };
    const printed = await render('console', reportOf({ tables: [long] }), { detail });
    expect(printed.split('PASS ')).toHaveLength(count + 1);
    expect(printed).toContain('FAIL  second');
    expect(printed).toContain(text);
  });

  test('keeps text from files as text', async () => {
    const row = { name: AWKWARD, status: 'fail', note: AWKWARD, figures: { Time: AWKWARD }, details: [AWKWARD] };
    const texts = { facts: [AWKWARD], warnings: [AWKWARD], help: [AWKWARD], problems: [row] };
    const text = await render('console', reportOf({ ...texts, tables: [{ ...tables[0], rows: [row] }] }));
    expect(text).not.toMatch(/[^\n\P{Cc}]|^::/mu);
  });
});
