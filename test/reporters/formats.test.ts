import Ajv from 'ajv';
import addFormats from 'ajv-formats';
import fc from 'fast-check';
import { marked } from 'marked';
import { SaxesParser } from 'saxes';
import { describe, expect, test } from 'vitest';
import { assembleReport } from '../../eval/core/report.ts';
import sarifSchema from '@microsoft/jest-sarif/lib/schemas/sarif-2.1.0-rtm.5.json' with { type: 'json' };
import { AWKWARD, drift, dryRun, everything, finding, lint, render, sample, unscored, warning } from './reports.ts';

const FORMATS = ['sarif', 'junit', 'github', 'markdown', 'html'];
const two = assembleReport({ tier1: lint([finding(), warning()]) });
const noKey = assembleReport({
  tier2: dryRun({ verdict: 'incomplete', stopped: { cause: 'unavailable', message: 'DRY-RUN ONLY: no key' } }),
});
const forAnyText = (check) =>
  fc.assert(fc.asyncProperty(fc.string({ unit: 'binary' }), check), { seed: 1, numRuns: 40, examples: [[AWKWARD]] });

describe.each(FORMATS)('%s', (format) => {
  test('shows what went wrong or unchecked in every section', async () => {
    const text = await render(format, everything());
    const parts = [
      'lint text',
      'unparsed.py',
      '4 known, 5 suppressed',
      'drifted.md',
      'cause: judge',
      '5.0 → 3.0: because text',
    ];
    parts.push('refusal text', 'unreached.md', 'stopped at the cap', 'moved one way', 'too few pairs', 'unsaved.md');
    parts.push('uncorrelated', 'below its floor', '1 file written', 'could not start');
    parts.push('lacks the tag', 'no reply in time', 'never-started', 'has no suite', 'locked.md');
    expect(parts.filter((part) => !text.includes(part))).toEqual([]);
  });

  test.each([
    ['a dry run', assembleReport({ tier2: dryRun() })],
    ['a run with no key', noKey],
    [
      'an unscored sample',
      assembleReport({ tier2: drift([unscored('a', 'error', 'cut off')], { verdict: 'incomplete' }) }),
    ],
  ])('never calls %s passed', async (_, report) => {
    const text = (await render(format, report)).replace(/<style>.*<\/style>/s, '');
    expect(text).not.toMatch(/pass/i);
    expect(text).toMatch(/skipped|error/i);
  });

  test('holds no control character from a file', async () => {
    expect(await render(format, everything(AWKWARD))).not.toMatch(/[^\n\P{Cc}]/u);
  });
});

test('json escapes the control characters that JSON allows raw', async () => {
  expect(await render('json', assembleReport({}, 'warning', ['\u009b']))).toContain('"\\u009b"');
});

describe('sarif', () => {
  // The schema is written in draft 4, and differs from draft 7 only in these two keys.
  const { $schema: _draft, id: _id, ...schema } = sarifSchema;
  const validate = addFormats(new Ajv({ strict: false, unicodeRegExp: false })).compile(schema);
  async function sarif(report, options) {
    const log = JSON.parse(await render('sarif', report, options));
    validate(log);
    expect(validate.errors).toBeNull();
    return log.runs[0];
  }

  test('the official schema can fail', () => {
    expect(validate({ version: '2.1.0', runs: [{}] })).toBe(false);
  });

  test('a finding has its place, rule help and fingerprint', async () => {
    const run = await sarif(assembleReport({ tier1: lint([finding({ file: 'my hooks/é#.json' })]) }), {
      rootPath: 'sub',
    });
    expect(run.results).toEqual([
      {
        ruleId: 'missing-hook-script',
        ruleIndex: 0,
        level: 'error',
        message: { text: 'hook script "gone.sh" does not exist\nhelp: add the file or correct the path' },
        locations: [
          {
            physicalLocation: {
              artifactLocation: { uri: 'sub/my%20hooks/%C3%A9%23.json' },
              region: { startLine: 7, startColumn: 14, endLine: 7, endColumn: 25 },
            },
          },
        ],
        partialFingerprints: { 'skillgate/v1': 'f1' },
      },
    ]);
    expect(run.tool.driver.rules).toMatchObject([{ help: { text: 'Why missing-hook-script matters.' } }]);
  });

  test('failures are results, and what was not checked is a notification', async () => {
    const { results, tool, invocations } = await sarif(everything());
    expect(results.map(({ ruleIndex, level }) => `${level} ${tool.driver.rules[ruleIndex].id}`)).toEqual(
      expect.arrayContaining(['note vague-description', 'error judge-drift', 'error judge-shift', 'error low-score']),
    );
    expect(JSON.stringify(results)).not.toMatch(/steady|refused|unreached/);
    expect(JSON.stringify(invocations)).toMatch(/ERROR \S+refused.*SKIPPED \S+unreached/);
    expect(invocations[0].executionSuccessful).toBe(false);
  });

  test("a drifted sample's fingerprint does not depend on its score", async () => {
    const print = async (score) =>
      (await sarif(assembleReport({ tier2: drift([sample('a', { status: 'fail', score })]) }))).results[0]
        .partialFingerprints;
    expect(await print(1)).toEqual(await print(2));
  });

  test('text is no link or placeholder', async () => {
    const { results } = await sarif(assembleReport({ tier1: lint([finding({ message: '[a](b) {0} ${X}' })]) }));
    expect(results[0].message.text).toContain('\\[a\\](b) {{0}} ${{X}}');
  });

  test("braces are doubled in a rule's text and a notification too", async () => {
    const rules = { 'missing-hook-script': { severity: 'critical', why: 'Use ${ROOT}.' } };
    const run = await sarif(
      assembleReport({ tier1: lint([finding()], { rules, skipped: [{ file: 'a', reason: '}' }] }) }),
    );
    expect(run.tool.driver.rules[0]).toMatchObject({
      fullDescription: { text: 'Use ${{ROOT}}.' },
      help: { text: 'Use ${{ROOT}}.' },
    });
    expect(run.invocations[0].toolExecutionNotifications[0].message.text).toBe('SKIPPED a: }}');
  });

  test.each([
    [
      { endLine: 9, endColumn: 2 },
      { endLine: 9, endColumn: 2 },
    ],
    [{ endColumn: 14 }, {}],
  ])('a finding that ends at %j has the end %j', async (end, expected) => {
    const { results } = await sarif(assembleReport({ tier1: lint([finding(end)]) }));
    expect(results[0].locations[0].physicalLocation.region).toEqual({ startLine: 7, startColumn: 14, ...expected });
  });

  test('is valid for any text', () =>
    forAnyText(async (text) => void expect(await sarif(everything(text))).toBeDefined()));
});

describe('junit', () => {
  /** The elements in order. The parser throws on anything that is not well formed. */
  async function junit(report, options) {
    const elements = [];
    const parser = new SaxesParser();
    parser.on('opentag', ({ name, attributes }) => elements.push({ tag: name, ...attributes }));
    parser.write(await render('junit', report, options)).close();
    return elements;
  }

  test('the totals count the cases', async () => {
    const elements = await junit(everything());
    const count = (tag) => String(elements.filter((each) => each.tag === tag).length);
    expect(elements[0]).toMatchObject({
      tests: count('testcase'),
      failures: count('failure'),
      errors: count('error'),
      skipped: count('skipped'),
    });
  });

  test('a warning fails only when it affects the exit code', async () => {
    expect((await junit(two))[0]).toMatchObject({ tests: '2', failures: '2' });
    expect((await junit(two, { failOn: 'critical' }))[0]).toMatchObject({ tests: '2', failures: '1' });
  });

  test('a clean run has one passing case, a dry run none, and no verdict is an error', async () => {
    expect((await junit(assembleReport({ tier1: lint() })))[0]).toMatchObject({
      tests: '1',
      failures: '0',
      skipped: '0',
    });
    expect((await junit(assembleReport({ tier2: dryRun() })))[0]).toMatchObject({ tests: '2', skipped: '2' });
    expect((await junit(noKey))[0]).toMatchObject({ errors: '1', skipped: '2' });
    const skipped = lint([], { verdict: 'incomplete', skipped: [{ file: 'a.py', reason: 'no Python' }] });
    expect((await junit(assembleReport({ tier1: skipped })))[0]).toMatchObject({ errors: '1', skipped: '1' });
  });

  test('two findings at one place have two names', async () => {
    const cases = (await junit(assembleReport({ tier1: lint([finding(), finding()]) }), { rootPath: 'sub' })).filter(
      ({ tag }) => tag === 'testcase',
    );
    expect(cases).toMatchObject([
      { name: 'hooks/hooks.json:7:14', file: 'sub/hooks/hooks.json', line: '7' },
      { name: 'hooks/hooks.json:7:14 (2)' },
    ]);
  });

  test('has the same elements for any text', async () => {
    const tags = async (text) => (await junit(everything(text))).map(({ tag }) => tag);
    const plain = await tags('text');
    await forAnyText(async (text) => void expect(await tags(text)).toEqual(plain));
  });
});

describe('github', () => {
  test('annotates the worst first, from the top of the repository', async () => {
    const report = assembleReport({ tier1: lint([warning(), finding({ file: 'a,b:c.json', message: '100%' })]) });
    expect((await render('github', report, { rootPath: 'sub' })).split('\n')).toEqual([
      '::error file=sub/a%2Cb%3Ac.json,line=7,col=14,endColumn=25,title=missing-hook-script::100%25%0Ahelp: add the file or correct the path',
      '::warning file=sub/skills/ship/SKILL.md,line=3,col=14,endColumn=19,title=long-description::description has 1,210 characters; the limit is 1,024%0Ahelp: move the detail into the skill body',
      'Tier 1: lint: Failed (1 CRITICAL, 1 WARNING)',
      'skillgate: Failed',
      '',
    ]);
  });

  test.each([
    [{ endLine: 9, endColumn: 2 }, 'line=7,endLine=9'],
    [{ endColumn: 14 }, 'line=7,col=14'],
  ])('a finding that ends at %j is placed at %s', async (end, place) => {
    expect(await render('github', assembleReport({ tier1: lint([finding(end)]) }))).toContain(`.json,${place},title=`);
  });

  test('a dry run takes one notice', async () => {
    expect((await render('github', assembleReport({ tier2: dryRun() }))).match(/^::\w+/gm)).toEqual(['::notice']);
  });

  test('has the same lines for any text', async () => {
    const shape = async (text) => (await render('github', everything(text))).replace(/^(::\w+).*/gm, '$1');
    const plain = await shape('text');
    await forAnyText(async (text) => void expect(await shape(text)).toBe(plain));
  });
});

describe('markdown', () => {
  test('puts the verdict first', async () => {
    expect(await render('markdown', two)).toBe(`## ❌ skillgate: Failed

Exit code 1.

### Tier 1: lint

**Failed**: 1 CRITICAL, 1 WARNING

- Checked 1 plugin, 2 skills

#### Findings

| Result | Place | Notes |
| --- | --- | --- |
| CRITICAL | hooks/hooks.json:7:14 | hook script "gone.sh" does not exist \`missing-hook-script\`<br>help: add the file or correct the path |
| WARNING | skills/ship/SKILL.md:3:14 | description has 1,210 characters; the limit is 1,024 \`long-description\`<br>help: move the detail into the skill body |
`);
  });

  test.each([
    ['Passed', { tier1: lint() }],
    ['Passed with warnings', { tier1: lint([warning()]) }],
    ['Passed, with 1 check skipped', { tier1: lint([], { skipped: [{ file: 'a.py', reason: 'no Python' }] }) }],
    ['Dry run: nothing was scored', { tier1: lint(), tier2: dryRun() }],
    ['Warnings: nothing was scored', { tier1: lint([warning()]), tier2: dryRun() }],
    ['No verdict', {}],
  ])('the headline can be "%s"', async (headline, sections) => {
    const text = await render('markdown', assembleReport(sections, 'critical'));
    expect(text.split('\n')[0].split('skillgate: ')[1]).toBe(headline);
  });

  test('a long report fits a comment, keeps the worst and says what is left out', async () => {
    const report = assembleReport({
      tier1: lint([...Array.from({ length: 2000 }, (_, i) => warning({ rule: `r${i}` })), finding()]),
    });
    const text = await render('markdown', report);
    expect(text.length).toBeLessThan(65_536);
    expect(text).toMatch(/\| CRITICAL [^]*[\d,]+ more rows left out/);
    expect((await render('markdown', report, { detail: 'verbose' })).match(/^\| WARNING/gm)).toHaveLength(2000);
  });

  test('has the same elements for any text, and mentions nobody', async () => {
    const page = async (text) => marked.parse(await render('markdown', everything(text)));
    const tags = async (text) => (await page(text)).match(/<(?!br)\w+/g);
    const plain = await tags('text');
    await forAnyText(async (text) => void expect(await tags(text)).toEqual(plain));
    expect(await page(AWKWARD)).not.toMatch(/@h|#1|:smile:/);
  });
});
