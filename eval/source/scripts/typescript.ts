import type { ChildProcess } from 'node:child_process';
import { tmpdir } from 'node:os';
import { messageOf } from '../../core/errors.ts';
import { INPUT_LIMITS } from '../limits.ts';
import type { JavaScriptFacts, JavaScriptParser } from './javascript.ts';
import { invalid, skipped, TOO_DEEP, TOO_LONG, type Outcome } from './outcome.ts';

type Compiler = typeof import('typescript/async');

const MOST_CHARACTERS = 512 * 1024;
const TIME_LIMIT_MS = 10_000;

/** In a string or comment these words outlast compiling. */
const ENUM = /^(export )?(const )?enum \w+ ?\{/gm;

export interface TypeScriptFacts extends JavaScriptFacts {
  /** The JavaScript that it becomes, and the source map back from that. */
  readonly compiled: { readonly text: string; readonly map: string };
}

/** One compiler process for all TypeScript and JSX. Each text is compiled alone, so no project file is read. */
export class TypeScriptParser {
  private session?: Promise<{ api: InstanceType<Compiler['API']>; compiler: Compiler }>;

  constructor(
    private readonly javaScript: JavaScriptParser,
    private readonly load: () => Promise<Compiler> = () => import('typescript/async'),
    private readonly timeLimit = TIME_LIMIT_MS,
  ) {}

  /** `extension` picks the grammar: `.ts`, `.tsx`, `.jsx` and so on. */
  async parse(text: string, extension: string): Promise<Outcome<TypeScriptFacts>> {
    if (text.length > MOST_CHARACTERS) return TOO_LONG;
    if (opensTooMany(text)) return TOO_DEEP;
    let timer: NodeJS.Timeout | undefined;
    const late = new Promise<never>((_, reject) => {
      timer = setTimeout(() => reject(new Error('it took too long')), this.timeLimit);
    });
    try {
      return await Promise.race([this.compile(text, extension), late]);
    } catch (error) {
      return skipped(`syntax was not checked: the TypeScript compiler failed: ${messageOf(error).split('\n')[0]}`);
    } finally {
      clearTimeout(timer);
    }
  }

  async close(): Promise<void> {
    const session = await this.session?.catch(() => undefined);
    // The API can only ask its process to stop, which one that is stuck in a parse never does.
    // The process is a private field, so package.json pins the exact version, and a test checks the field.
    const child = (session?.api as { client?: { process?: ChildProcess } } | undefined)?.client?.process;
    await session?.api.close();
    child?.kill('SIGKILL');
  }

  private async compile(text: string, extension: string): Promise<Outcome<TypeScriptFacts>> {
    this.session ??= this.load().then((compiler) => ({ api: new compiler.API({ cwd: tmpdir() }), compiler }));
    const { api, compiler } = await this.session;
    const {
      outputText,
      sourceMapText = '',
      diagnostics,
    } = await api.transpileModule(text, {
      fileName: `script${extension}`,
      reportDiagnostics: true,
      compilerOptions: {
        module: compiler.ModuleKind.Preserve,
        target: compiler.ScriptTarget.ES2022,
        sourceMap: true,
        jsx: compiler.JsxEmit.React,
      },
    });
    const [error] = diagnostics ?? [];
    if (error)
      return invalid(
        error.pos,
        error.text.replace(/\.$/, '').replace(/^[A-Z](?=[a-z])/, (c) => c.toLowerCase()),
      );

    // Imports of types alone are gone from the output, as they are when the script runs.
    const output = await this.javaScript.parse(outputText);
    if (output.status === 'skipped') return output;
    if (output.status === 'invalid') return skipped(`imports were not checked: once compiled, ${output.message}`);
    const offsetOf = (specifier: string) => Math.max(0, text.indexOf(`'${specifier}'`), text.indexOf(`"${specifier}"`));
    const imports = output.imports.map((each) => ({ ...each, offset: offsetOf(each.specifier) }));
    return {
      status: 'parsed',
      format: output.format,
      imports,
      exports: output.exports,
      offered: output.offered,
      enumOffset: [...text.matchAll(ENUM)].find(([words]) => !outputText.includes(words))?.index,
      compiled: { text: outputText, map: sourceMapText },
    };
  }
}

/** The compiler tries each way to read a run of brackets that open with none closing, which takes very long. */
const opensTooMany = (text: string): boolean =>
  text
    .split(/[>)\]};'"`]|<{3,}/)
    .some((run) => run.length > INPUT_LIMITS.nesting && run.replace(/[^<([{]/g, '').length > INPUT_LIMITS.nesting);
