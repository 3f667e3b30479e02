import { describe, expect, it } from 'vitest';
import { briefFindingsOf, documents } from '../../support/programs.ts';

const WINDOWS = { 'config.json': { portability: { platforms: ['windows'] } } };
const onWindows = (code) => briefFindingsOf({ ...documents('tool.py', code), ...WINDOWS });

describe('fails-on-windows', () => {
  it('finds text without an encoding, and a symbol that the code page lacks', async () => {
    const code = 'open(str(1), "w")\nprint("é —")\nprint("✓ done")\n';
    expect(await onWindows(code)).toEqual([
      'skills/ship/scripts/tool.py:1 warning "open(str(1), "w")" names no encoding, so on Windows it is not UTF-8',
      'skills/ship/scripts/tool.py:3 warning printing "✓" stops the script on Windows',
    ]);
    expect(await briefFindingsOf(documents('tool.py', code))).toEqual([]);
  });

  it.each([
    'open("a", "rb")\nopen("a", encoding="utf-8")\n# open("a")',
    'import sys\nsys.stdout.reconfigure(encoding="utf-8")\nprint("✓")',
    'import sys\nprint("✓", file=sys.stderr)',
  ])('passes %j', async (code) => {
    expect(await onWindows(code)).toEqual([]);
  });
});
