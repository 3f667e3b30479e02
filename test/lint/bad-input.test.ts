import fc from 'fast-check';
import { expect, test } from 'vitest';
import { RULES } from '../../eval/lint/rules/index.ts';
import { sourceOf } from '../../eval/source/source-file.ts';
import { builtCli, cli, start } from '../support/cli.ts';
import { linesOf, lintPlugin, PAGE, pluginFolder } from '../support/lint.ts';

const textOf = (content) => (typeof content === 'string' ? content : JSON.stringify(content, null, 2));
const mapFiles = (files, change) =>
  Object.fromEntries(Object.entries(files).map(([path, content]) => [path, change(textOf(content), path)]));
const isSmall = ({ bad }) => JSON.stringify(bad).length < 5000 && !JSON.stringify(bad).includes('"-> ');
const EXAMPLES = RULES.filter(isSmall).map(({ bad }) => bad);

async function expectPositionsInside(files) {
  const { findings } = await lintPlugin(files, { env: {} });
  for (const { file, line, column } of findings.filter((finding) => typeof files[finding.file] === 'string')) {
    const text = sourceOf(file, files[file]).text.split('\n')[line - 1];
    expect(column).toBeGreaterThanOrEqual(1);
    expect(column).toBeLessThanOrEqual(text.length + 1);
  }
}

/** Config errors are usage errors, and have tests of their own. */
const plugins = fc.constantFrom(...EXAMPLES.filter((files) => !files['config.json']));

test('damaged text never makes the loader throw, and positions lie inside the file', async () => {
  const scraps = fc.constantFrom(
    ...'"\'`{}[]()#:$\\*&|<>\n\r\t ',
    '---',
    '```',
    '😀',
    '\u001b',
    '../',
    '__proto__',
    '',
  );
  const damage = fc.array(fc.tuple(fc.nat(400), fc.nat(8), scraps), { minLength: 1, maxLength: 4 });
  const apply = (text, cuts) =>
    cuts.reduce(
      (each, [at, length, scrap]) =>
        each.slice(0, at % (each.length + 1)) + scrap + each.slice((at % (each.length + 1)) + length),
      text,
    );
  await fc.assert(
    fc.asyncProperty(plugins, damage, (files, cuts) =>
      expectPositionsInside(mapFiles(files, (text) => apply(text, cuts))),
    ),
    { seed: 42, numRuns: 400 },
  );
});

test('a JSON value of any type in any place never makes the loader throw', async () => {
  const values = fc.constantFrom(null, 0, true, '', 'constructor', '..', [], [null], [[]], {}, { toString: 1 });
  const swap = (content, nth, value) => {
    let count = 0;
    return JSON.stringify(content, (_, each) => (count++ === nth ? value : each), 2);
  };
  const withJson = plugins.filter((files) => Object.values(files).some((content) => typeof content === 'object'));
  await fc.assert(
    fc.asyncProperty(withJson, fc.nat(12), values, (files, nth, value) =>
      expectPositionsInside(
        Object.fromEntries(
          Object.entries(files).map(([path, each]) => [path, typeof each === 'string' ? each : swap(each, nth, value)]),
        ),
      ),
    ),
    { seed: 42, numRuns: 400 },
  );
});

test('Markdown and JSON read the same with CRLF, a BOM in Markdown, or no final newline', async () => {
  const resave = (text, path) => {
    if (!/\.(md|json)$/.test(path)) return text;
    return `${path.endsWith('.md') ? '\uFEFF' : ''}${text.replace(/\n$/, '').replaceAll('\n', '\r\n')}`;
  };
  // A final newline is one of the characters that a size limit counts, and Codex drops a skill with a BOM.
  for (const files of EXAMPLES.filter((each) => !each['config.json']?.limits && !/codex/i.test(JSON.stringify(each)))) {
    const clean = linesOf(
      await lintPlugin(
        mapFiles(files, (text) => text),
        { env: {} },
      ),
    );
    expect(linesOf(await lintPlugin(mapFiles(files, resave), { env: {} }))).toEqual(clean);
  }
});

test('hostile files each get a finding that names the cause, in a 256 MB heap', async () => {
  const aliases = Array.from({ length: 30 }, (_, i) => `a${i + 1}: &a${i + 1} [${`*a${i},`.repeat(9)}]`).join('\n');
  const cwd = pluginFolder({
    'skills/aliases/SKILL.md': `---\na0: &a0 x\n${aliases}\n---\n`,
    'skills/big/SKILL.md': PAGE + 'x'.repeat(50_000_000),
    'skills/deep/SKILL.md': `---\na: ${'['.repeat(20_000)}\n---\n`,
    'skills/fine/SKILL.md': `${PAGE}[a](a.md)\n`,
    'skills/js/SKILL.md': '---js\n{ description: process.exit(7) }\n---\n',
    'hooks/hooks.json': '['.repeat(20_000),
  });
  const { code, report } = await start(process.execPath, ['--max-old-space-size=256', builtCli, '--format', 'json'], {
    cwd,
  });
  expect(code).toBe(1);
  const findings = report.tier1.findings.filter(({ rule }) => rule !== 'long-skill');
  expect(findings.map(({ file, message }) => [file, message])).toEqual([
    ['hooks/hooks.json', expect.stringContaining('nesting')],
    ['skills/aliases/SKILL.md', expect.stringContaining('alias')],
    ['skills/big/SKILL.md', expect.stringContaining('too large')],
    ['skills/deep/SKILL.md', expect.stringContaining('nesting')],
    ['skills/fine/SKILL.md', expect.stringContaining('a.md')],
    ['skills/js/SKILL.md', expect.stringContaining('is code, not YAML')],
  ]);
});

test('control characters in names and text do not reach the terminal', async () => {
  const { stderr } = await cli([], {
    cwd: pluginFolder({ 'skills/a\u001b[2J/SKILL.md': `${PAGE}[a](b\u001b]0;x\u0007.md) [c](c\u009b.md)\n` }),
  });
  expect(stderr).toContain('broken-link');
  expect(stderr.replaceAll('\n', '')).not.toMatch(/\p{Cc}/u);
});

test("one finding stands for a rule's findings past the limit, and other files keep theirs", async () => {
  const repeating = (times) => `{${'"mcpServers": {},'.repeat(times)} "mcpServers": {}}`;
  const { findings } = await lintPlugin({ '.mcp.json': repeating(1500), 'x.schema.json': repeating(1) });
  expect(findings.slice(999).map(({ file, message }) => `${file}: ${message}`)).toEqual([
    '.mcp.json: "mcpServers" is given again, so its earlier value is lost',
    '.mcp.json: the file has more than 1,000 findings of this kind; the rest are not listed',
    'x.schema.json: "mcpServers" is given again, so its earlier value is lost',
  ]);
});

test.each([
  [1000, 'warn', []],
  [1001, 'incomplete', ['no paths were checked after the first 1,000 that lead to no file']],
])('a skill with %i dead links', async (links, verdict, reasons) => {
  const report = await lintPlugin({ 'skills/ship/SKILL.md': PAGE + '[a](x.md)\n'.repeat(links) });
  expect([report.verdict, report.counts.warning]).toEqual([verdict, 1000]);
  expect(report.skipped.map(({ reason }) => reason)).toEqual(reasons);
});
