import { expect, test } from 'vitest';
import { marketplaceOf, skill } from '../../../eval/lint/examples.ts';
import { findingsOf } from '../../support/lint.ts';

const INSTALL = 'Run `/plugin install demo@tools`.\n';
const readme = (text) =>
  findingsOf({ ...skill(), ...marketplaceOf({ name: 'demo', source: './' }), 'README.md': text });

test.each([
  ['', 'warning'],
  ['Add this repository as a marketplace first.', 'info'],
])('an install, then %j', async (text, severity) => {
  expect(await readme(INSTALL + text)).toEqual([
    `README.md:1:22 ${severity} unadded-marketplace: no step adds the marketplace "tools", so this install fails for a new user`,
  ]);
});

test.each([
  `${INSTALL}First run \`claude plugin marketplace add acme/demo\`.`,
  `${INSTALL}Or run \`/plugin install demo --marketplace acme/demo\`.`,
  'Run `/plugin install demo@claude-plugins-official`.',
])('allows %j', async (text) => {
  expect(await readme(text)).toEqual([]);
});

test("every user has Anthropic's marketplace", async () => {
  const market = {
    name: 'claude-plugins-official',
    owner: { name: 'Anthropic' },
    plugins: [{ name: 'demo', source: './' }],
  };
  const files = {
    '.claude-plugin/marketplace.json': market,
    'README.md': 'Run `/plugin install demo@claude-plugins-official`.',
  };
  expect(await findingsOf({ ...skill(), ...files })).toEqual([]);
});
