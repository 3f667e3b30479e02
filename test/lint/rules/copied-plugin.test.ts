import { expect, test } from 'vitest';
import { skill } from '../../../eval/lint/examples.ts';
import { findingsOf, lintPlugin } from '../../support/lint.ts';

const readme = (lines) => ({ ...skill(), 'README.md': `\`\`\`\n${lines}\n\`\`\`\n` });

test.each([
  ['cp -r demo ~/.claude/plugins/', 14, '".claude/plugins/"'],
  ['git clone https://example.com/a "$HOME/.claude/plugins/demo"', 40, '".claude/plugins/demo"'],
])('finds %s', async (line, column, folder) => {
  expect(await findingsOf(readme(line))).toEqual([
    `README.md:2:${column} warning copied-plugin: Claude Code does not load a plugin that is put in ${folder}`,
  ]);
});

test('is in doubt when the host is pointed at the copy', async () => {
  const lines = 'cp -r demo ~/.claude/plugins/demo\nclaude --plugin-dir ~/.claude/plugins/demo';
  expect((await lintPlugin(readme(lines))).findings).toMatchObject([{ rule: 'copied-plugin', severity: 'info' }]);
});

test.each(['ls ~/.claude/plugins', 'cp -r ~/.claude/plugins/demo backup', 'cp -r a ~/.claude/plugins/cache/tools'])(
  'allows %s',
  async (line) => {
    expect(await findingsOf(readme(line))).toEqual([]);
  },
);

test.each([
  ['git clone https://example.com/a "$DIR"', ['warning']],
  ['cp -r . "${DIR}/"\nclaude plugin marketplace add "$DIR"', ['info']],
  ['cp -r "$DIR" "$BACKUP"', []],
])('follows the variable of an install script: %s', async (lines, severities) => {
  const { findings } = await lintPlugin({ ...skill(), 'install.sh': `DIR="$HOME/.claude/plugins/demo"\n${lines}\n` });
  expect(findings.map(({ severity }) => severity)).toEqual(severities);
});
