import { describe, expect, it } from 'vitest';
import { findingsOf } from '../../support/lint.ts';
import { documents } from '../../support/programs.ts';

describe('undefined-name', () => {
  it('points at the first use, in a function too', async () => {
    const code = 'def main(a):\n    return a.json, json.dumps(a)\nprint(json)\n';
    expect(await findingsOf(documents('tool.py', code))).toEqual([
      'skills/ship/scripts/tool.py:2:20 warning undefined-name: "json" is not defined',
    ]);
  });

  it.each([
    'from os.path import *\nprint(join("a", "b"))',
    'def a():\n    global b\n    b = 1\ndef c():\n    return b',
    'try:\n    text = unicode\nexcept NameError:\n    text = str',
    'from __future__ import annotations\ndef a(b: Path):\n    c: Later = b.Path\n    return c.Later',
    'print([(y := x) for x in range(3)], y, __file__)\nexit(0)',
    'class A:\n    b = 1\n    c = b',
  ])('passes %j', async (code) => {
    expect(await findingsOf(documents('tool.py', `${code}\n`))).toEqual([]);
  });

  it('leaves a file that nothing runs alone', async () => {
    expect(await findingsOf({ ...documents('tool.py', ''), 'skills/ship/scripts/part.py': 'print(a)\n' })).toEqual([]);
  });
});
