// What the rules on programs and references find in the commands and scripts that the model is told to run.
import { describe, expect, it } from 'vitest';
import { agentWith, hook, skillBody } from '../../eval/lint/examples.ts';
import { PAGE, severitiesOf } from '../support/lint.ts';
import { briefFindingsOf, documents } from '../support/programs.ts';

const fenced = (code) => skillBody(`\`\`\`bash\n${code}\n\`\`\``);
const TAG = { 'skills/ship/scripts/tag.py': 'print(1)\n' };
const NO_MANIFEST = { '.claude-plugin/plugin.json': undefined };

describe('packages', () => {
  it.each([
    ['tool.py', 'import yaml', {}, ['warning uninstalled-package']],
    ['tool.py', 'import yaml', { 'skills/ship/notes.md': 'It reads YAML files.' }, ['warning uninstalled-package']],
    ['tool.py', 'import yaml', { 'skills/ship/requirements.txt': 'PyYAML>=6' }, []],
    ['tool.py', 'from PIL import Image', { 'README.md': 'It needs Pillow.' }, []],
    ['tool.py', '# /// script\n# dependencies = [\n#   "rich",\n# ]\n# ///\nimport rich', {}, []],
    ['tool.py', 'import pandas, numpy', { 'README.md': 'It needs pandas.' }, ['info uninstalled-package']],
    ['tool.py', 'try:\n    import yaml\nexcept ImportError:\n    pass', {}, []],
    ['tool.mjs', 'import "@a/b/c";', {}, ['warning uninstalled-package']],
    ['tool.mjs', 'import "@a/b/c";', { 'skills/ship/package.json': { dependencies: { '@a/b': '1' } } }, []],
    ['tool.py', 'import read_rows', { 'skills/ship/scripts/read-rows.py': '' }, ['critical missing-import']],
    ['tool.py', 'from office.gone import a', { 'skills/ship/scripts/office/a.py': '' }, ['warning missing-import']],
    ['yt-dlp.py', 'import yt_dlp', { 'README.md': 'Install yt-dlp.' }, []],
  ])('%s: %j beside %j', async (name, code, files, expected) => {
    expect(await severitiesOf({ ...documents(name, code), ...files })).toEqual(expected);
  });
});

describe('paths', () => {
  it.each([
    ['python scripts/tag', {}, ['warning missing-bundled-file']],
    ['python -m scripts.gone', {}, ['warning missing-bundled-file']],
    ['python <skill>/scripts/gone.py', {}, ['warning missing-bundled-file']],
    ['cd "$OTHER" && python ./run/gone.py\ncd scripts\npytest -m python -m x', {}, []],
    ['python ~/Code/demo/skills/ship/scripts/tag.py', {}, ['warning assumed-install-path']],
    ['python ~/Code/demo/skills/ship/scripts/tag.py', NO_MANIFEST, ['warning assumed-install-path']],
    ['python ~/.claude/skills/ship/scripts/tag.py', {}, ['warning assumed-install-path']],
    ['python ~/.claude/skills/ship/scripts/tag.py', NO_MANIFEST, []],
    ['cd ~/notes && python scripts/tag.py', {}, []],
  ])('%j beside %j', async (code, files, expected) => {
    expect(await severitiesOf({ ...fenced(code), ...TAG, ...files })).toEqual(expected);
  });

  it("finds the author's home in a script", async () => {
    expect(await severitiesOf(documents('tool.sh', 'cat /Users/me/a.txt'))).toEqual(['warning machine-specific-path']);
  });

  it('takes two spellings in one text for two files', async () => {
    const files = { ...skillBody("Read design.md, then the project's DESIGN.md."), 'skills/ship/design.md': 'a' };
    expect(await severitiesOf(files)).toEqual([]);
  });

  it('reads a page that the skill names in the wrong case', async () => {
    const page = 'Run `python scripts/gone.py`.\n\n```bash\n# scripts/yours.sh\n```\n';
    expect(await briefFindingsOf({ ...skillBody('Read FORMS.md.'), 'skills/ship/forms.md': page, ...TAG })).toEqual([
      'skills/ship/SKILL.md:4 warning the file "FORMS.md" does not exist',
      'skills/ship/forms.md:1 warning the file "scripts/gone.py" does not exist',
    ]);
  });

  it.each([
    ['commands/go.md', '@notes/steps.md', ['warning checkout-only-path']],
    ['commands/go.md', '@${CLAUDE_PLUGIN_ROOT}/notes/steps.md and @README.md', []],
    ['skills/ship/SKILL.md', '@references/terms.md', ['info checkout-only-path']],
    ['skills/ship/SKILL.md', '@references/gone.md', ['warning missing-bundled-file']],
  ])('%s attaches %s', async (path, text, expected) => {
    const files = { 'notes/steps.md': 'a', 'README.md': 'a', 'skills/ship/references/terms.md': 'a' };
    expect(await severitiesOf({ ...skillBody('Tag.'), ...files, [path]: `${PAGE}Follow ${text}` })).toEqual(expected);
  });
});

describe('files beside a Python script', () => {
  it.each([
    ['page = HERE / "page.html"\npage.read_text()', true],
    ['import shutil\nshutil.copy(HERE.parent / "parts" / "a.xml", "b")', true],
    ['open(HERE / "tool.py")', false],
    ['open(HERE / "out.txt", "w")', false],
    ['open(HERE / "config.json")', false],
    ['page = HERE / "page.html"\nif page.exists(): page.read_text()', false],
    ['try:\n    open(HERE / "a.txt")\nexcept OSError:\n    pass', false],
    ['HERE = Path.cwd()\nopen(HERE / "a.txt")', false],
  ])('%j', async (code, fails) => {
    const script = `from pathlib import Path\nHERE = Path(__file__).resolve().parent\n${code}\n`;
    expect(await severitiesOf(documents('tool.py', script))).toEqual(fails ? ['warning missing-command-file'] : []);
  });
});

describe('variables', () => {
  it.each([
    ['tool.sh', 'cat "$CLAUDE_PLUGIN_ROOT/a"', true],
    ['tool.sh', 'cat "${CLAUDE_PLUGIN_ROOT:-..}/a"', false],
    ['tool.py', 'import os\nprint(os.environ["CLAUDE_PLUGIN_ROOT"])', true],
    ['tool.py', 'import os\nif "CLAUDE_SKILL_DIR" in os.environ: print(os.environ["CLAUDE_SKILL_DIR"])', false],
    ['tool.js', 'require("path").join(process.env.CLAUDE_PLUGIN_ROOT, "a");', true],
  ])('%s: %j', async (name, code, fails) => {
    const files = { ...documents(name, code), a: '' };
    expect(await severitiesOf(files)).toEqual(fails ? ['warning unset-variable'] : []);
  });

  it('passes a command that sets the variable', async () => {
    const command = fenced('CLAUDE_PLUGIN_ROOT="${CLAUDE_PLUGIN_ROOT}" bash scripts/tool.sh');
    expect(await severitiesOf({ ...documents('tool.sh', 'echo "$CLAUDE_PLUGIN_ROOT"'), ...command })).toEqual([]);
  });
});

describe('an empty array on macOS', () => {
  const filled = 'a=()\nif [ -n "$1" ]; then a+=(x); fi\n';
  it.each([
    [`set -eu\n${filled}echo "\${a[@]}"`, true],
    [`set -e\n${filled}echo "\${a[@]}"`, false],
    [`set -u\n${filled}echo \${a[@]+"\${a[@]}"} "\${a[*]:-}"`, false],
    [`set -u\n${filled}[ \${#a[@]} = 0 ] || echo "\${a[@]}"`, false],
    ['set -u\na=()\nfor x in 1 2; do a+=("$x"); done\necho "${a[@]}"', false],
  ])('%j', async (code, fails) => {
    expect(await severitiesOf(documents('tool.sh', code))).toEqual(fails ? ['warning fails-on-macos'] : []);
  });
});

describe('an agent that is gone', () => {
  it.each([
    ['^(demo:)?checker$', true],
    ['^demo:(reviewer|checker)$', true],
    ['^(demo:)?(reviewer|Explore)$', false],
    ['^(other:)?checker$', false],
  ])('in the matcher %s', async (matcher, isGone) => {
    const files = { ...agentWith(), ...hook('true', 'SubagentStop', matcher) };
    expect(await severitiesOf(files)).toEqual(isGone ? ['warning dead-matcher'] : []);
  });

  it('in a call with no prefix', async () => {
    const calls = skillBody('Start subagent_type: "checker". Then start subagent_type: "general-purpose".');
    expect(await severitiesOf({ ...agentWith(), ...calls })).toEqual(['warning unknown-component']);
    expect(await severitiesOf(calls)).toEqual([]);
  });
});
