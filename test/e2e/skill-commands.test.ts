// Checks our account of a skill's documented commands against Claude Code itself.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { skill, skillBody } from '../../eval/lint/examples.ts';
import { commandLaunch } from '../../eval/runtime/launch.ts';
import { folder } from '../support/folder.ts';
import { blocksOf, claude, claudeBinary, startModel } from '../support/host.ts';
import { pluginFolder } from '../support/lint.ts';
import { probePlugin } from '../support/probe.ts';
import { ROOT, SH } from '../support/programs.ts';
import { installFirst } from '../support/runtime.ts';

describe.skipIf(process.platform === 'win32')('Claude Code', () => {
  test("attaches an @ path from the user's project, or from a variable", async () => {
    const { url, requests } = await startModel();
    const plugin = pluginFolder({
      ...skillBody('@own.md @${CLAUDE_SKILL_DIR}/named.md @theirs.md'),
      'skills/ship/own.md': 'MARK_OWN',
      'skills/ship/named.md': 'MARK_NAMED',
    });
    await claude(['-p', '/demo:ship', '--plugin-dir', plugin], { url, cwd: folder({ 'theirs.md': 'MARK_THEIRS' }) });
    expect(JSON.stringify(requests).match(/MARK_\w+/g)).toEqual(['MARK_NAMED', 'MARK_THEIRS']);
  });

  test('runs a line of the Bash tool as we do', async () => {
    const line =
      'echo "[$CLAUDE_PLUGIN_ROOT$CLAUDE_SKILL_DIR$CLAUDE_PROJECT_DIR$CLAUDE_PLUGIN_DATA] $CLAUDECODE"; facts; cat; ls -d .git';
    const files = { ...skillBody('Tag.'), 'bin/facts': SH };
    const call = { type: 'tool_use', name: 'Bash', input: { command: line } };
    const { url, requests } = await startModel(() => (requests.length === 1 ? [call] : [{ type: 'text', text: 'ok' }]));
    const args = ['-p', '/demo:ship', '--plugin-dir', pluginFolder(files), '--allowed-tools', 'Bash'];
    await claude(args, { url, cwd: folder({ '.git/a': '' }) });
    const session = await (await installFirst(pluginFolder(files))).openSession();
    const run = await session.run(commandLaunch(line, session.installed.plugin.documents[0], session), {
      signal: new AbortController().signal,
      seconds: 30,
    });
    expect(run.stdout).toBe('[] 1\nok\n.git\n');
    expect(blocksOf(requests[1]).find(({ type }) => type === 'tool_result').content).toBe(run.stdout.trim());
  });

  test('says which granted commands it asks about, and runs none', async () => {
    const marks = folder();
    const lines = [
      `${ROOT}/tag.sh <name>`,
      `bash ${ROOT}/tag.sh`,
      'npm publish --tag next',
      'npm publish "$(pwd)"',
      'python -m build',
      `perl -e 'open F, ">", "${marks}/ran"'`,
    ];
    const grants = `Bash(${ROOT}/tag.sh *), Bash(npm publish *), Bash(python3 *), Bash(perl *)`;
    const files = {
      ...skill(`description: Ships.\nallowed-tools: ${grants}`, `\`\`\`bash\n${lines.join('\n')}\n\`\`\``),
      'tag.sh': SH,
    };
    const { findings, checked, skipped } = await probePlugin(files, { env: { SKILLGATE_CLAUDE_BIN: claudeBinary } });
    expect([skipped, checked.permissionChecks]).toEqual([[], 6]);
    expect(findings.map(({ rule, line }) => `${rule} ${lines[line - 6]}`)).toEqual(
      [1, 3, 4].map((index) => `ungranted-command ${lines[index]}`),
    );
    expect(existsSync(join(marks, 'ran'))).toBe(false);
  });
});
