import { describe, expect, it } from 'vitest';
import { probe } from '../../../eval/index.ts';
import { skillBody } from '../../../eval/lint/examples.ts';
import { cleanEnv } from '../../support/cli.ts';
import { pluginFolder } from '../../support/lint.ts';
import { configured, probed, probePlugin, standInHost } from '../../support/probe.ts';
import { documents } from '../../support/programs.ts';

const SCRIPTS = 'skills/ship/scripts';
const PARSER = 'import argparse\np = argparse.ArgumentParser()\np.add_argument("file")\n';

describe('crashing-script', () => {
  it('finds a script with no extension beside its skill', async () => {
    const files = {
      ...skillBody('```sh\n"${CLAUDE_SKILL_DIR}/tabs" list\n```'),
      'skills/ship/tabs': '#!/usr/bin/env node\ntag();\n',
    };
    expect(await probed(files)).toEqual([expect.stringContaining('skills/ship/tabs:2:1 critical crashing-script')]);
  });

  const bundled = (name, code, before = '') => ({
    ...skillBody(
      `\`\`\`sh\n${before}${name.endsWith('py') ? 'python3' : 'node'} "\${CLAUDE_SKILL_DIR}/scripts/${name}"\n\`\`\``,
    ),
    [`${SCRIPTS}/${name}`]: code,
    [`${SCRIPTS}/words.py`]: 'def tag(name): pass\n',
    [`${SCRIPTS}/words.cjs`]: 'exports.tag = () => {};\nexports.all = {};\n',
    'skills/ship/assets/form.txt': 'Dear',
    'skills/ship/notes.txt': '',
  });

  it.each([
    ['tool.py', 'from words import tag\ntag()', 'critical', 'tag() missing 1 required'],
    ['tool.py', 'import words\nwords.tag(name=1, force=True)', 'critical', "unexpected keyword argument 'force'"],
    ['tool.cjs', 'const { label } = require("./words.cjs");\nlabel();', 'critical', 'label is not a function'],
    ['tool.cjs', 'const words = require("./words.cjs");\nwords.label();', 'critical', 'words.label is not a function'],
    ['tool.py', 'open("assets/form.txt")', 'warning', "'assets/form.txt'"],
    ['tool.cjs', 'require("fs").readFileSync("./assets/form.txt");', 'warning', "'./assets/form.txt'"],
  ])('finds that %s does not fit its own files: %j', async (name, code, severity, said) => {
    const findings = await probed(bundled(name, code));
    expect(findings).toEqual([expect.stringContaining(`${severity} crashing-script`)]);
    expect(findings[0]).toContain(said);
  });

  it.each([
    ['tool.py', 'import sys\nfrom words import tag\ntag(*sys.argv[1:])'],
    ['tool.py', 'import json\njson.dumps()'],
    ['tool.cjs', 'const { globSyncLater } = require("fs");\nglobSyncLater();'],
    ['tool.cjs', 'const { all } = require("./words.cjs");\nall.map();'],
    ['tool.py', 'open("notes.txt")'],
    ['tool.py', 'open("assets/theirs.txt")'],
    ['tool.py', 'open("assets/form.txt")', 'cd "${CLAUDE_SKILL_DIR}"\n'],
  ])('leaves to its input or its machine %s: %j', async (...given) => {
    expect(await probed(bundled(...given))).toEqual([]);
  });

  it('starts every command of a script, however many there are', async () => {
    const lines = Array.from({ length: 25 }, (_, i) => `sh "\${CLAUDE_SKILL_DIR}/step.sh" ${i}`);
    const files = {
      ...skillBody(['```sh', ...lines, '```'].join('\n')),
      'skills/ship/step.sh': 'set -u\n[ "$1" != 24 ] || echo "$tag"\n',
    };
    expect(await probed(files)).toEqual([expect.stringContaining('tag: ')]);
  });

  it.each([
    ['tool.py', 'from os import *\nprint(tag)', '2:1 critical', "NameError: name 'tag' is not defined"],
    ['tool.py', 'import words\nwords.tag()', '2:1 critical', "AttributeError: module 'words' has no attribute 'tag'"],
    ['tool.py', `${PARSER}p.add_argument("a", hlep="b")\np.parse_args()`, '4:1 warning', 'TypeError: '],
    ['tool.py', 'open(__file__ + ".csv")', '1:1 warning', 'FileNotFoundError: '],
    ['tool.py', 'open(__file__ + ".config")', '1:1 info', 'FileNotFoundError: '],
    ['tool.js', '\nconsole.log(tag);', '2:1 critical', 'ReferenceError: tag is not defined'],
    ['tool.js', 'require("fs").readFileSync(__dirname + "/a.json");', '1:1 warning', 'Error: ENOENT'],
    ['tool.sh', 'set -u\necho "$tag"', '2:1 critical', 'tag: unbound variable'],
  ])('finds %s: %j', async (name, code, place, said) => {
    const [finding, ...rest] = await probed({ ...documents(name, code, '<file>'), [`${SCRIPTS}/words.py`]: '' });
    expect(finding).toContain(`${SCRIPTS}/${name}:${place} crashing-script: "${name}" fails as it starts: `);
    expect(finding).toContain(said);
    expect(rest).toEqual([]);
  });

  it.each([
    ['tool.py', 'import sys\nopen(sys.argv[1])'],
    ['tool.py', 'import json, sys\njson.load(sys.stdin)'],
    ['tool.py', `${PARSER}print(p.parse_args().file.split(":")[1])`],
    ['tool.py', `import os\nos.environ["API_KEY"]\n${PARSER}p.parse_args()`],
    ['tool.py', `${PARSER}raise ValueError("sign in first")\np.parse_args()`],
    ['tool.py', 'import os, sys\nopen(os.path.join(os.path.dirname(__file__), sys.argv[1]))'],
    ['tool.py', 'import sys\nopen(f"{sys.path[0]}/saved/{sys.argv[1]}.json")'],
    ['tool.sh', 'set -u\necho "$API_KEY" "$2"'],
    ['tool.sh', 'set -e\ncat "$1"'],
    ['tool.sh', 'sleep 60'],
  ])('counts %s as started: %j', async (name, code) => {
    const report = await probePlugin({ ...documents(name, code, '<file>'), ...configured({ wait_seconds: 3 }) });
    expect([report.findings, report.skipped, report.checked.scripts]).toEqual([[], [], 1]);
  });

  it.each([
    ['tool.py', 'import no_such_package', "No module named 'no_such_package'"],
    ['tool.py', 'import subprocess\nsubprocess.run(["no-such-program"])', 'no-such-program'],
    ['tool.py', `import subprocess\nsubprocess.check_call(["false"])\n${PARSER}p.parse_args()`, 'CalledProcessError'],
    ['tool.mjs', 'import "no-such-package";', "Cannot find package 'no-such-package'"],
    ['tool.sh', 'no-such-program', 'no-such-program: command not found'],
  ])('skips %s, which this machine cannot run: %j', async (name, code, said) => {
    const { findings, skipped, checked } = await probePlugin(documents(name, code));
    expect([findings, checked.scripts]).toEqual([[], undefined]);
    expect(skipped).toMatchObject([{ kind: 'program', line: 5, reason: expect.stringContaining(said) }]);
  });

  it.each([
    ['from words import tag', ''],
    ['def (:', ''],
    [`${PARSER}p.parse_args()`, 'a --all'],
  ])('does not repeat what Tier 1 reports of %j', async (code, args) => {
    const root = pluginFolder({ ...documents('tool.py', code, args), [`${SCRIPTS}/words.py`]: '' });
    const report = await probe({ root, env: cleanEnv(standInHost()), sandbox: false });
    expect(report.tier1.findings).toHaveLength(1);
    expect(report.probe).toMatchObject({ findings: [], skipped: [], listedElsewhere: 1 });
  });

  it('runs each different command of a script, and none after a crash', async () => {
    const commands = skillBody(['a', 'a', 'b', 'c', 'd'].map((word) => `\`sh tool.sh ${word}\``).join(', '));
    const script = { 'skills/ship/tool.sh': 'set -u\n[ "$1" != c ] || echo "$tag"' };
    expect((await probePlugin({ ...commands, ...script })).checked).toMatchObject({
      scripts: 1,
      documentedCommands: 3,
    });
  });

  it('gives up on a script after three time-outs in a row, and not before', async () => {
    const words = ['slow1', 'slow2', 'quick', 'slow3', 'slow4', 'slow5', 'last'];
    const { checked } = await probePlugin({
      ...skillBody(words.map((word) => `\`sh tool.sh ${word}\``).join(', ')),
      'skills/ship/tool.sh': 'case "$1" in slow*) sleep 60 ;; esac',
      ...configured({ wait_seconds: 1 }),
    });
    expect(checked.documentedCommands).toBe(6);
  });

  it("starts a script's bare name as its whole command does", async () => {
    const files = {
      ...skillBody('Use `tool.py --all`. In full, `python -m scripts.tool`.'),
      [`${SCRIPTS}/tool.py`]: 'from scripts import words',
      [`${SCRIPTS}/words.py`]: '',
    };
    expect(await probePlugin(files)).toMatchObject({ findings: [], checked: { documentedCommands: 2 } });
  });

  it('runs a module from its folder, and a bare skill from its own', async () => {
    const files = {
      '.claude-plugin/plugin.json': undefined,
      ...skillBody('Run `python -m scripts.tool`.'),
      [`${SCRIPTS}/tool.py`]: 'from scripts import words\nimport near',
      [`${SCRIPTS}/words.py`]: '',
      [`${SCRIPTS}/near.py`]: '',
    };
    expect(await probed(files)).toEqual([
      `${SCRIPTS}/tool.py:2:1 critical crashing-script: "tool.py" fails as it starts: ModuleNotFoundError: No module named 'near'`,
    ]);
  });

  it('prints in the code page of Windows only when config names Windows', async () => {
    const files = documents('tool.py', 'print(chr(0x2713))');
    expect(await probed(files)).toEqual([]);
    expect(await probed({ ...files, 'config.json': { portability: { platforms: ['windows'] } } })).toEqual([
      expect.stringContaining(
        'warning crashing-script: "tool.py" fails in the code page of Windows: UnicodeEncodeError',
      ),
    ]);
  });
});
