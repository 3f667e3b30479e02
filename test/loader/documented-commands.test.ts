import { describe, expect, it } from 'vitest';
import { skillBody } from '../../eval/lint/examples.ts';
import { loadProject } from '../../eval/loader/load-project.ts';
import { openWorkspace } from '../../eval/loader/workspace.ts';
import { cleanEnv } from '../support/cli.ts';
import { PAGE, pluginFolder } from '../support/lint.ts';

const TAG = 'skills/ship/scripts/tag.py';
const fenced = (code, language = 'bash') => `\`\`\`${language}\n${code}\n\`\`\``;

/** Each command as `start path: arguments`. A blank is shown as `_`, and an optional word in brackets. */
async function commandsOf(body, files = {}) {
  const root = pluginFolder({ ...skillBody(body), [TAG]: 'print(1)\n', ...files });
  const { plugins } = await loadProject(openWorkspace(root), cleanEnv());
  return plugins[0].documented.map(({ script, arguments: words }) => {
    const shown = words.map(({ value, isBlank, isOptional }) =>
      isOptional ? `[${isBlank ? '_' : value}]` : isBlank ? '_' : value,
    );
    return `${script.start} ${script.exists ? '' : 'missing '}${script.path}: ${shown.join(',')}`;
  });
}

describe('documented commands', () => {
  it.each([
    ['python3 "${CLAUDE_SKILL_DIR}/scripts/tag.py" -n "v 1"', `variable ${TAG}: -n,v 1`],
    ['$ python scripts/tag.py <old name> [--to X] a|b > out.txt # why', `relative ${TAG}: _,[--to],[X],_`],
    ['cat a | uv run --with x scripts/tag.py \\\n  --all 2>&1 | head -3', `relative ${TAG}: --all`],
    ['python <this skill>/scripts/tag.py [--a | --b] < in.txt', `blank ${TAG}: [--a],[--b]`],
    ['$PYTHON {baseDir}/scripts/tag.py $NAME', `blank ${TAG}: _`],
    ['T=~/Code/demo/skills/ship/scripts/tag.py\n"$T" list', `fixed ${TAG}: list`],
    ['cd scripts && python tag.py', `relative ${TAG}: `],
    ['python tag.py', `shortened ${TAG}: `],
    ['OUT=$(python scripts/tag.py --json)', `relative ${TAG}: --json`],
    ['python -m scripts.tag v1', `relative ${TAG}: v1`],
    ['python -m scripts.gone', 'relative missing skills/ship/scripts/gone.py: '],
    ['python scripts/tag', 'relative missing skills/ship/scripts/tag: '],
    ["python scripts/tag.py <<'END'\npython scripts/tag.py --no\nEND", `relative ${TAG}: `],
  ])('reads %j', async (code, expected) => {
    expect(await commandsOf(fenced(code))).toEqual([expected]);
  });

  it.each([
    'Use python scripts/tag.py here.',
    'See `scripts/tag.py`.',
    fenced('scripts/tag.py    tags a release', ''),
    fenced('python scripts/tag.py', 'markdown'),
    fenced('cat scripts/tag.py\npython app.py\npython -m pytest\npython src/tag.py'),
  ])('finds none in %j', async (body) => {
    expect(await commandsOf(body)).toEqual([]);
  });

  it('reads code spans, the pages that a skill names, and agents', async () => {
    const files = {
      'skills/ship/steps.md': 'Run `scripts/tag.py --page`. See [more](more%20steps.md).',
      'skills/ship/more steps.md': 'Run `python scripts/tag.py --linked`.',
      'skills/ship/unnamed.md': 'Run `python scripts/tag.py --unread`.',
      'agents/tagger.md': `${PAGE}Run \`tagger --agent\`.`,
      'bin/tagger': '#!/bin/sh\n',
    };
    expect((await commandsOf('Follow steps.md.', files)).sort()).toEqual([
      'bin bin/tagger: --agent',
      `relative ${TAG}: --linked`,
      `relative ${TAG}: --page`,
    ]);
  });
});
