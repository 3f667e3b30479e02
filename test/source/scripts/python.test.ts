import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { mayBeNewerSyntax } from '../../../eval/source/scripts/python-versions.ts';
import { PythonParser } from '../../../eval/source/scripts/python.ts';
import { folder } from '../../support/folder.ts';

const { PATH } = process.env;

function start(path = PATH, root = folder(), timeLimit = undefined) {
  const parser = new PythonParser({ PATH: path }, root, timeLimit);
  onTestFinished(() => parser.close());
  return parser;
}

test('answers many files in order, and runs none', async () => {
  const mark = join(folder(), 'ran');
  const parser = start();
  const texts = [
    `open(${JSON.stringify(mark)}, "w")`,
    'a = 1\ndef f()\n  pass\n',
    'return 1',
    `${'('.repeat(20_000)}`,
    '# coding: latin-1\n"é"',
  ];
  expect(await Promise.all(texts.map((text) => parser.parse(text)))).toMatchObject([
    { status: 'parsed', imports: [] },
    { status: 'invalid', offset: 13, message: expect.any(String) },
    { status: 'invalid', offset: 0, message: "'return' outside function" },
    { status: 'skipped', reason: 'syntax was not checked: the code is nested too deeply' },
    { status: 'parsed', imports: [] },
  ]);
  expect(existsSync(mark)).toBe(false);
});

test('lists imports, and which the script can do without', async () => {
  const text = 'import a.b\ntry:\n  import c\nexcept ImportError:\n  pass\ndef f():\n  from ..d import e\n';
  expect((await start().parse(text)).imports).toMatchObject([
    { module: 'a.b', members: [], offset: 0, optional: false, caught: false },
    { module: 'c', members: [], offset: 18, optional: true, caught: true },
    { module: '..d', members: ['e'], offset: 65, optional: true, caught: false },
  ]);
});

test('finds the last import when a string after it holds a function', async () => {
  const text = 'def f():\n  pass\n\ndef g():\n  import a\n  return """\n\ndef h():\n"""\n';
  expect((await start().parse(text)).imports).toMatchObject([{ module: 'a', optional: true }]);
});

describe.skipIf(process.platform === 'win32')('finding Python', () => {
  test('passes over a program that is not Python 3', async () => {
    const fake = folder({ python3: '#!/bin/sh\necho no\n' });
    expect(await start(fake + delimiter + PATH).parse('a')).toMatchObject({ status: 'parsed', imports: [] });
  });

  test('passes over it for a tree too, which may be asked before any answer', async () => {
    const fake = folder({ python3: '#!/bin/sh\necho no\n' });
    const parser = start(fake + delimiter + PATH);
    const [, tree] = await Promise.all([parser.parse('a'), parser.tree('a')]);
    expect(tree).toMatchObject({ _: 'Module', body: [{ value: { id: 'a' } }] });
  });

  test('never starts a program from a distrusted folder', async () => {
    const root = folder({ 'bin/python3': '#!/bin/sh\n: > "$0.ran"\n' });
    expect(await start(join(root, 'bin'), root).parse('a')).toEqual({
      status: 'skipped',
      reason: 'Python syntax was not checked: there is no Python 3.8 or later on the PATH',
    });
    expect(existsSync(join(root, 'bin/python3.ran'))).toBe(false);
  });

  test('starts a shim only for a file that a later Python does not pass', async () => {
    const python = (reply) =>
      `#!/bin/sh\n: > "$0.ran"\necho '{"major":3,"minor":12,"standard":[]}'\nwhile read line; do ${reply}; done\n`;
    const passes = `echo '{"imports":[],"unbound":[]}'`;
    const home = folder({
      'shims/python3': python(passes),
      'bin/python3': python(
        `if [ "$line" = 'I"old"' ]; then ${passes}; else echo '{"error":"no","line":1,"column":1}'; fi`,
      ),
    });
    const parser = start([join(home, 'shims'), join(home, 'bin')].join(delimiter));
    expect((await parser.parse('old')).status).toBe('parsed');
    expect(existsSync(join(home, 'shims/python3.ran'))).toBe(false);
    expect((await parser.parse('new')).status).toBe('parsed');
    expect((await start(join(home, 'shims')).parse('new')).status).toBe('parsed');
  });

  test('skips the file when Python stops, and gives up on one that never answers', async () => {
    const stops = folder({ python3: `#!/bin/sh\necho '{"major":3,"minor":9,"standard":[]}'\n` });
    expect((await start(stops).parse('a')).reason).toBe(
      'Python syntax was not checked: Python stopped or took too long',
    );
    const silent = folder({ python3: '#!/bin/sh\nread a; read b\n' });
    expect((await start(silent, folder(), 20).parse('a')).status).toBe('skipped');
  });
});

test.each([
  ['match a:', 9, true],
  ['match a:', 10, false],
  ['):\n  case 1:', 9, true],
  ['  a() as b', 8, true],
  ['type A = int', 11, true],
  ['def f[T](a: T):', 11, true],
  ['def f(a)', 8, false],
  ['print(f"{a["b"]}")', 11, true],
  ['print(f"{"\\n".join(a)}")', 11, true],
  ['print(f"{a["b"]}")', 12, false],
  ['print(f"{a")', 11, false],
  ['print(f"{{a}} {b}"', 11, false],
  ['a = t"{b}"', 13, true],
  ['except A, B:', 13, true],
  ['print "a"', 8, false],
])('%s on Python 3.%i may be newer: %s', (line, minor, expected) => {
  expect(mayBeNewerSyntax(line, 0, 'invalid syntax', minor)).toBe(expected);
});
