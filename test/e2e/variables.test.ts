// Checks our account of how the host starts commands against the host itself.
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { HOST_VARIABLES, variablesGiven } from '../../eval/core/host/variables.ts';
import { findInlineCommands } from '../../eval/source/scripts/inline-commands.ts';
import { sourceOf } from '../../eval/source/source-file.ts';
import { folder } from '../support/folder.ts';
import { claude, promptOf, startModel } from '../support/host.ts';
import { pluginFolder } from '../support/lint.ts';

const WRITTEN = HOST_VARIABLES.map((name) => `${name}:\${${name}}`);
/** Saves its environment and arguments in the file that the first one names. */
const REPORT = '#!/bin/sh\n{ env; printf "%s\\n" "$@"; } > "$1"\n';

const skill = (body) => ({ 'skills/probe/SKILL.md': `---\ndescription: Probes.\nallowed-tools: Bash\n---\n${body}\n` });

async function invoke(files, cwd = folder()) {
  const { url, requests } = await startModel();
  await claude(['-p', '/demo:probe', '--plugin-dir', pluginFolder(files), '--allowedTools', 'Bash'], { url, cwd });
  return promptOf(requests[0]);
}

describe.skipIf(process.platform === 'win32')('the host', () => {
  test('gives each kind of command the variables in our table', async () => {
    const cwd = folder({ report: REPORT });
    const report = join(cwd, 'report');
    const line = (name) => `'${report}' ${name} ${WRITTEN.map((word) => `'${word}'`).join(' ')}`;
    const handlers = [
      { type: 'command', command: line('shell') },
      { type: 'command', command: report, args: ['exec', ...WRITTEN] },
    ];
    await invoke(
      {
        ...skill(`!\`${line('inline')}\``),
        'hooks/hooks.json': { hooks: { SessionStart: [{ hooks: handlers }] } },
        '.mcp.json': { probe: { command: report, args: ['server', ...WRITTEN] } },
      },
      cwd,
    );
    const launches = {
      shell: { launcher: 'hook', shell: true, event: 'SessionStart' },
      exec: { launcher: 'hook', shell: false, event: 'SessionStart' },
      inline: { launcher: 'inline', shell: true, document: 'skill' },
      server: { launcher: 'server', shell: false },
    };
    for (const [name, launch] of Object.entries(launches)) {
      const seen = readFileSync(join(cwd, name), 'utf8');
      const having = (pattern) => HOST_VARIABLES.filter((each) => new RegExp(`^${each}${pattern}`, 'm').test(seen));
      const { replaced, exported } = variablesGiven({ ...launch, inPlugin: true });
      expect([having(':[^$]').sort(), having('=').sort()], name).toEqual([replaced.toSorted(), exported.toSorted()]);
    }
  });

  test('runs the inline commands that we find, and no others', async () => {
    const forms = [
      '!`@`',
      'x!`@`',
      '(!`@`)',
      '\\!`@`',
      '`` !`@` ``',
      '`use !`@` here`',
      '`wow !` and `@`',
      '- !`true\n@`',
      '<!-- !`@` -->',
      '```md\n!`@`\n```',
      '```!\n@\n```',
      'a ```! @ ```',
      '~~~!\n@\n~~~',
    ];
    const body = forms.map((form, i) => form.replace('@', `echo ran$((${i}))`)).join('\n\n');
    const ran = (await invoke(skill(body))).match(/(?<=ran)\d+/g);
    expect(findInlineCommands(sourceOf('', body), 0).map(({ text }) => /\d+/.exec(text)[0])).toEqual(ran);
  });

  test("puts bin/ on the PATH of inline commands only, and ignores a server's cwd", async () => {
    const cwd = folder();
    await invoke(
      {
        ...skill('!`report inline`'),
        'bin/report': REPORT,
        'hooks/hooks.json': { hooks: { Stop: [{ hooks: [{ type: 'command', command: 'report hook' }] }] } },
        '.mcp.json': {
          named: { command: 'report', args: ['named'] },
          moved: { command: '${CLAUDE_PLUGIN_ROOT}/bin/report', args: ['moved'], cwd: '${CLAUDE_PLUGIN_ROOT}' },
        },
      },
      cwd,
    );
    expect(['inline', 'hook', 'named', 'moved'].filter((name) => existsSync(join(cwd, name)))).toEqual([
      'inline',
      'moved',
    ]);
  });
});
