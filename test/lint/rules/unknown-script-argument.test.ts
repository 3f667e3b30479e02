import { describe, expect, it } from 'vitest';
import { skillBody } from '../../../eval/lint/examples.ts';
import { adviceOf } from '../../support/lint.ts';
import { briefFindingsOf, documents } from '../../support/programs.ts';

const parser = (...lines) => `import argparse\np = argparse.ArgumentParser()\n${lines.join('\n')}\np.parse_args()\n`;
const MONTH = parser('p.add_argument("-m", "--month")');
const VERBS = parser('s = p.add_subparsers()', 's.add_parser("list")');
const CASE = 'case "$1" in\n  --month) echo "$2" ;;\nesac\n';
const CHOICE = 'in\n  list | add) git "$@" ;;\n  *) echo usage; exit 1 ;;\nesac\n';
const LETTERS = 'while getopts "m:v" name; do echo "$name"; done\n';
const NODE = 'if (process.argv.includes("--month")) console.log(1);\n';

describe('unknown-script-argument', () => {
  it.each([
    ['tool.py', MONTH, '--year=2020', 'option "--year"'],
    ['tool.py', MONTH, '<file> [-y N]', 'option "-y"'],
    ['tool.py', `"""Usage: tool.py --year"""\n${MONTH}`, '--year', 'option "--year"'],
    ['tool.py', 'import sys\nprint("--all" in sys.argv)\n', '--all --json', 'option "--json"'],
    ['tool.py', 'print(1)\n', '--json', 'option "--json"'],
    ['tool.py', VERBS, 'show --all', 'subcommand "show"'],
    ['tool.sh', `# --year is gone\nmain() {\n${CASE}}\nmain "$@"\n`, '--year', 'option "--year"'],
    ['tool.js', NODE, '--year', 'option "--year"'],
    ['tool.sh', `case "\${1:-}" ${CHOICE}`, 'drop --all', 'subcommand "drop"'],
    ['tool.sh', `verb="$1"\nshift\ncase "$verb" ${CHOICE}`, 'drop', 'subcommand "drop"'],
    ['tool.sh', LETTERS, '-v -y 2020', 'option "-y"'],
  ])('finds what %s lacks: %j %s', async (name, code, args, what) => {
    expect(await briefFindingsOf(documents(name, code, args))).toEqual([
      `skills/ship/SKILL.md:5 warning "${name}" has no ${what}`,
    ]);
  });

  it.each([
    ['tool.py', MONTH, '-m 1 --mon 2 --help -h "--quoted" -- --other'],
    ['tool.py', parser('p.add_argument("--color", action=argparse.BooleanOptionalAction)'), '--no-color'],
    ['tool.py', parser('for name in ["dry_run"]: p.add_argument(f"--{name}")', 'p.add_argument("--a")'), '--dry_run'],
    ['tool.py', MONTH.replace('parse_args', 'parse_known_args'), '--year'],
    ['tool.py', 'import subprocess, sys\nsubprocess.run(["git", *sys.argv[1:]])\n', '--oneline'],
    ['tool.py', '# pip install ledger\nfrom ledger import main\nmain()\n', '--year'],
    ['tool.py', VERBS, 'list'],
    ['tool.py', MONTH, 'anything'],
    ['tool.sh', `${CASE}git log "$@"\n`, '--oneline'],
    ['tool.sh', `${CASE}more="$more $1"\ngit log $more\n`, '--oneline'],
    ['tool.sh', 'git log "$1"\n', '--oneline'],
    ['tool.sh', `case "$1" ${CHOICE}`, 'list --all'],
    ['tool.sh', `name="$1"\nshift\ncase "$1" ${CHOICE}`, 'milk add'],
    ['tool.sh', `[ -n "$2" ] && shift\nverb=$1\ncase $verb ${CHOICE}`, 'milk add'],
    ['tool.sh', `case "$1" ${CHOICE.replace('exit 1', 'cat "$1"')}`, 'milk'],
    ['tool.sh', `case "$1" ${CHOICE.replace('add', 'm*')}`, 'milk'],
    ['tool.sh', LETTERS, '-m 3 -v'],
    ['tool.sh', `[ "$1" = -y ] && shift\n${LETTERS}`, '-y'],
    ['tool.js', `${NODE}const { dryRun } = {};\n`, '--dry-run'],
    ['tool.js', `${NODE}require("child_process").spawn("git", [...process.argv.slice(2)]);\n`, '--oneline'],
  ])('passes %s: %j %s', async (name, code, args) => {
    expect(await briefFindingsOf(documents(name, code, args))).toEqual([]);
  });

  it('looks in the modules that a script loads, and suggests a near name', async () => {
    const files = { ...documents('tool.py', 'import cli\n', '--month --monht'), 'skills/ship/scripts/cli.py': MONTH };
    expect(await adviceOf(files)).toEqual(['did you mean "--month"?']);
  });

  it('says nothing of the options of a script whose parser is missing', async () => {
    const files = documents('tool.js', `${NODE}require("./parser.js");\n`, '--year');
    expect(await briefFindingsOf(files)).toEqual([expect.stringContaining('loads "./parser.js"')]);
  });

  it('takes first words for subcommands when the script has most of them', async () => {
    const files = (...verbs) => ({
      ...skillBody(verbs.map((verb) => `\`sh tool.sh ${verb}\``).join(', ')),
      'skills/ship/tool.sh': 'case "$1" in\n  list|add) true ;;\nesac\n',
    });
    expect(await briefFindingsOf(files('list', 'add', 'drop'))).toEqual([
      'skills/ship/SKILL.md:4 warning "tool.sh" has no subcommand "drop"',
    ]);
    expect(await briefFindingsOf(files('list', 'add', 'milk', 'eggs'))).toEqual([]);
  });
});
