import { ChildProcess } from 'node:child_process';
import { afterAll, describe, expect, onTestFinished, test, vi } from 'vitest';
import { JavaScriptParser } from '../../../eval/source/scripts/javascript.ts';
import { TypeScriptParser } from '../../../eval/source/scripts/typescript.ts';

const javaScript = new JavaScriptParser({});
afterAll(() => javaScript.close());

describe('JavaScript', () => {
  test.each([
    ['#!/usr/bin/env node\nwith (a) {}\nreturn', 'commonjs'],
    ['await 1', 'module'],
    ['export default 1', 'module'],
  ])('detects the format of %j', async (text, format) =>
    expect(await javaScript.parse(text)).toMatchObject({ status: 'parsed', format, imports: [], exports: [] }),
  );

  test('reports the error of the format that was meant', async () => {
    expect(await javaScript.parse('import a from "a";\na(;')).toEqual({
      status: 'invalid',
      offset: 21,
      message: 'unexpected token',
    });
  });

  test('finds a name that is declared twice, however many there are', async () => {
    const text = Array.from({ length: 150_000 }, (_, i) => `let a${i};`).join('');
    expect((await javaScript.parse(`${text}try {} catch (e) { var e }`)).status).toBe('parsed');
    expect(await javaScript.parse(`${text}{ var a7 }`)).toMatchObject({ status: 'invalid', offset: text.length + 6 });
  });

  test('takes a return at the top of a workflow, and of no other module', async () => {
    expect((await javaScript.parse('export const meta = {}\nreturn await agent()')).status).toBe('parsed');
    expect((await javaScript.parse('export const a = {}\nreturn 1')).status).toBe('invalid');
  });

  test('lists imports, and which the script can do without', async () => {
    const text = 'export * from "a"; try { require("b") } catch {} () => import("c"); import("d").catch(f); require(e)';
    expect(
      (await javaScript.parse(text)).imports.map(({ specifier, optional, caught }) => [specifier, optional, caught]),
    ).toEqual([
      ['a', false, false],
      ['b', true, true],
      ['c', true, false],
      ['d', true, true],
    ]);
  });

  test.each([
    ['a(); require("a")', 'module', { name: 'require', offset: 5 }],
    ['module.exports = 1', 'module', { name: 'module', offset: 0 }],
    ['import "a"; f(__dirname)', undefined, { name: '__dirname', offset: 14 }],
    ['a(); import b from "b"', 'commonjs', { name: 'import', offset: 5 }],
    ['const require = f(); require("a")', 'module', undefined],
    ['a(); requ\\u0069re("a")', 'module', { name: 'require', offset: 5 }],
    ['function f({ module }) {} module.a()', 'module', undefined],
    ['globalThis.require = f; require("a")', 'module', undefined],
    ['if (typeof module !== "undefined") module.exports = a.require', 'module', undefined],
  ])('finds what belongs to the other format in %j', async (text, format, foreign) => {
    expect((await javaScript.parse(text, format)).foreign).toEqual(foreign);
  });

  test.each([
    ['a(/(/)', 2, 'invalid pattern: unterminated group'],
    ['"😀"; /a{2,1}/', 6, 'invalid pattern: numbers out of order in {} quantifier'],
    ['a(); @b class C {}', 5, 'unexpected decorator'],
    ['function f() {\n', 15, 'unexpected token'],
  ])('refuses %j, as Node does', async (text, offset, message) => {
    expect(await javaScript.parse(text)).toEqual({ status: 'invalid', offset, message });
  });

  test('takes the patterns of a later Node', async () => {
    expect((await javaScript.parse('/(?i:a)/; /(?<b>1)|(?<b>2)/; /"\\//')).status).toBe('parsed');
  });

  test('lists what a module exports of its own', async () => {
    const text = 'import { a } from "a"; export { a }; export { b, c } from "b"; export const d = 1; export default 2';
    const { exports, imports } = await javaScript.parse(text);
    expect([exports, imports.map(({ specifier }) => specifier)]).toEqual([
      ['a', 'd'],
      ['a', 'b'],
    ]);
  });

  test('a text that crashes the parser costs no other text its answer', async () => {
    const outcomes = await Promise.all(['a', '('.repeat(100_000), 'b(', 'c'].map((text) => javaScript.parse(text)));
    expect(outcomes.map(({ status }) => status)).toEqual(['parsed', 'skipped', 'invalid', 'parsed']);
  });

  test.each([
    '['.repeat(20_000),
    `require('a')${'.b'.repeat(100_000)}`,
    `require('a');${'a;'.repeat(1_000_000)}`,
    'let a;'.repeat(20_000),
    'import "a";'.repeat(2001),
  ])('skips too much: %#', async (text) => {
    expect((await javaScript.parse(text)).status).toBe('skipped');
  });
});

describe('TypeScript', () => {
  const start = (...args) => {
    const parser = new TypeScriptParser(javaScript, ...args);
    onTestFinished(() => parser.close());
    return parser;
  };

  test('gives errors in UTF-16 units, and only the imports that remain at run time', async () => {
    const parser = start();
    expect(await parser.parse('"😀"; const a: string = ;', '.ts')).toEqual({
      status: 'invalid',
      offset: 24,
      message: 'expression expected',
    });
    const { imports } = await parser.parse(
      'import type T from "t"; import A from "./a"; @A class B { c = <A /> }',
      '.tsx',
    );
    expect(imports).toMatchObject([{ specifier: './a', offset: 38, form: 'import', optional: false, caught: false }]);
  });

  test.each(['a<'.repeat(20_000), ' '.repeat(600_000)])('skips too much: %#', async (text) => {
    expect((await start().parse(text, '.ts')).reason).toMatch(/^syntax was not checked: the code is/);
  });

  test('closing kills the process, which may be stuck', async () => {
    const kill = vi.spyOn(ChildProcess.prototype, 'kill');
    onTestFinished(() => kill.mockRestore());
    const parser = new TypeScriptParser(javaScript);
    await parser.parse('let a;', '.ts');
    await parser.close();
    expect(kill.mock.calls).toEqual([['SIGKILL']]);
  });

  test('skips when the compiler is absent or stuck', async () => {
    const reason = (cause) => ({
      status: 'skipped',
      reason: `syntax was not checked: the TypeScript compiler failed: ${cause}`,
    });
    expect(await start(() => Promise.reject(new Error('not found'))).parse('a', '.ts')).toEqual(reason('not found'));
    class API {
      transpileModule = () => new Promise(() => {});
      close() {}
    }
    const stuck = async () => ({ ...(await import('typescript/async')), API });
    expect(await start(stuck, 1).parse('a', '.ts')).toEqual(reason('it took too long'));
  });
});
