import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { brokenPlugin } from '../plugin/fixtures.ts';
import { startBrowser } from '../reporters/browser.ts';
import { AWKWARD, everything, render } from '../reporters/reports.ts';
import { spawnCli } from '../support/cli.ts';
import { folder } from '../support/folder.ts';

let browser;
beforeAll(async () => void (browser = await startBrowser()));
afterAll(() => browser?.close());

/** Opens a page offline. `noise` gathers its errors and every request but its own. */
async function openFile(file, options = {}) {
  const page = await browser.newPage({ offline: true, ...options });
  onTestFinished(() => page.close());
  const url = pathToFileURL(file).href;
  const noise = [];
  page.on('request', (request) => request.url() === url || noise.push(request.url()));
  page.on('console', (message) => noise.push(message.text()));
  page.on('pageerror', (error) => noise.push(error.message));
  await page.goto(url);
  return { page, noise };
}

const open = async (report, options) =>
  openFile(join(folder({ 'report.html': await render('html', report) }), 'report.html'), options);

const shownRules = (page) =>
  page.locator('.finding:visible').evaluateAll((all) => all.map(({ dataset }) => dataset.rule));

test("the command's page gives the verdict first, then the finding with its source", async () => {
  const cwd = folder(brokenPlugin);
  await spawnCli(['--format', 'html=report.html'], { cwd });
  const { page, noise } = await openFile(join(cwd, 'report.html'));
  expect(await page.locator('h1').innerText()).toBe('Failed');
  expect(await page.locator('.finding.critical pre').innerText()).toContain('gone.sh');
  expect(noise).toEqual([]);
});

test('findings filter by severity, rule and text', async () => {
  const { page } = await open(everything());
  expect(await shownRules(page)).toEqual(['missing-hook-script', 'long-description']);
  await page.getByLabel('1 INFO').check();
  await page.getByLabel('1 CRITICAL').uncheck();
  expect(await shownRules(page)).toEqual(['long-description', 'vague-description']);
  expect(await page.locator('.file:visible').count()).toBe(1);
  await page.getByRole('searchbox').fill('SHIP 1,210');
  expect(await shownRules(page)).toEqual(['long-description']);
  await page.getByLabel('Rule', { exact: true }).selectOption('vague-description');
  expect(await page.locator('output').innerText()).toBe('0 of 3 shown');
});

test('repeats are closed until a filter asks for them', async () => {
  const skills = [...'abcde'].map((name) => [
    `skills/${name}/SKILL.md`,
    `---\ndescription: Does ${name.repeat(9)}.\ntools: Read\n---\nGo.\n`,
  ]);
  const cwd = folder(Object.fromEntries(skills));
  await spawnCli(['--format', 'html=report.html'], { cwd });
  const { page } = await openFile(join(cwd, 'report.html'));
  expect(await shownRules(page)).toHaveLength(3);
  await page.getByRole('searchbox').fill('skills/e/');
  expect(await shownRules(page)).toEqual(['unknown-field']);
});

test('without scripts, every finding shows', async () => {
  const { page } = await open(everything(), { javaScriptEnabled: false });
  expect(await page.locator('.finding:visible').count()).toBe(3);
});

test('the plot puts a passing score inside the band and a failing one outside, and leaves out the unscored', async () => {
  const { page } = await open(everything());
  const points = await page.locator('#tier2 .point').evaluateAll((all) =>
    all.map((point) => {
      const { x, y, width, height } = point.getBBox();
      const band = point.parentNode.querySelector('.band');
      return [point.classList[1], band.isPointInFill({ x: x + width / 2, y: y + height / 2 })];
    }),
  );
  expect(points).toEqual([
    ['pass', true],
    ['fail', false],
  ]);
  expect(await page.locator('#tier2').innerText()).toMatch(
    /2 unscored samples[^]*8,000 used[^]*Movement against the record[^]*-1\.4[^]*because text/,
  );
});

test('cases are listed worst first, under their tokens', async () => {
  const { page } = await open(everything());
  expect(await page.locator('#cases').innerText()).toMatch(
    /1,200 used[^]*FAIL\s+case text\s+lacks the tag[^]*ERROR[^]*SKIPPED[^]*PASS\s+tags-a-release/,
  );
});

test('text from files stays text', async () => {
  const tags = ({ page }) =>
    page
      .locator('*')
      .evaluateAll((all) => all.map(({ tagName }) => tagName).filter((tag) => tag !== 'P' && tag !== 'SPAN'));
  const awkward = await open(everything(AWKWARD));
  expect(await tags(awkward)).toEqual(await tags(await open(everything())));
  expect(await awkward.page.locator('.finding').first().innerText()).toContain('<img src=x>&amp; ]]>');
  expect(awkward.noise).toEqual([]);
});

test.each([
  ['light', true],
  ['dark', false],
])('the %s theme follows the system', async (colorScheme, isLight) => {
  const { page } = await open(everything(), { colorScheme });
  const [back, front] = await page.locator('body').evaluate((body) => {
    const { backgroundColor, color } = body.ownerDocument.defaultView.getComputedStyle(body);
    return [backgroundColor, color].map((each) => Number(/\d+/.exec(each)));
  });
  expect([back > 200, front > 200]).toEqual([isLight, !isLight]);
});

test('a narrow screen does not scroll sideways', async () => {
  const { page } = await open(everything('long'.repeat(60)), { viewport: { width: 360, height: 700 } });
  expect(await page.locator('html').evaluate((root) => root.scrollWidth)).toBeLessThanOrEqual(360);
});
