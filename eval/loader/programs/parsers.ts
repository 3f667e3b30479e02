import { posix } from 'node:path';
import type { Environment } from '../../core/environment.ts';
import type { InterpreterName } from '../../source/scripts/interpreters.ts';
import type { JavaScriptFacts, ModuleFormat } from '../../source/scripts/javascript.ts';
import { invalid, type Outcome } from '../../source/scripts/outcome.ts';
import { PythonParser, type PythonFacts } from '../../source/scripts/python.ts';
import type { ShellFacts } from '../../source/scripts/shell/facts.ts';
import type { TypeScriptParser } from '../../source/scripts/typescript.ts';
import type { SourceFile } from '../../source/source-file.ts';

const UTF_16 = invalid(0, 'the file is saved as UTF-16, which its interpreter cannot read');

/** The parsers of one run. Each is loaded when it is first needed, and parses a text once. */
export class Parsers {
  readonly pythonProcess: PythonParser;
  private typeScript?: Promise<TypeScriptParser>;
  private readonly results = new Map<string, Promise<unknown>>();

  constructor(env: Environment, root: string) {
    this.pythonProcess = new PythonParser(env, root);
  }

  shell(file: SourceFile, variables: Readonly<Record<string, string>>): Promise<Outcome<ShellFacts>> {
    return this.once(file, JSON.stringify(variables), async () => {
      const { parseShell } = await import('../../source/scripts/shell/parse-shell.ts');
      return parseShell(file.text, { variables });
    });
  }

  python(file: SourceFile): Promise<Outcome<PythonFacts>> {
    return this.once(file, 'python', async () => {
      if (file.encoding === 'UTF-8' || /^(.*\n)?[ \t]*#.*coding[:=]/.test(file.text))
        return this.pythonProcess.parse(file.text);
      return invalid(file.text.search(/\P{ASCII}/u), 'the file is not saved as UTF-8, and declares no other encoding');
    });
  }

  /** `lenient` allows what runners other than Node take in any file: types and JSX. */
  async javaScript(
    file: SourceFile,
    format: ModuleFormat | undefined,
    lenient: boolean,
  ): Promise<Outcome<JavaScriptFacts>> {
    const extension = posix.extname(file.path);
    if (/^\.([cm]?ts|[jt]sx)$/.test(extension)) return this.compile(file, extension);
    const parsed = await this.once(file, `${format}`, async () => {
      const { parseJavaScript } = await import('../../source/scripts/javascript.ts');
      return parseJavaScript(file.text, format);
    });
    if (parsed.status !== 'invalid' || !lenient) return parsed;
    if (/[<@]/.test(file.text.charAt(parsed.offset))) return this.compile(file, '.jsx');
    return extension === '' ? this.compile(file, '.ts') : parsed;
  }

  /** Code from a command line. Only plain Node and Python are checked. */
  async snippet(interpreter: InterpreterName, code: string): Promise<Outcome<unknown> | undefined> {
    if (interpreter === 'python') return this.pythonProcess.parse(code);
    if (interpreter !== 'node') return undefined;
    const { parseJavaScript } = await import('../../source/scripts/javascript.ts');
    return parseJavaScript(code);
  }

  async close(): Promise<void> {
    this.pythonProcess.close();
    await (await this.typeScript)?.close();
  }

  private compile(file: SourceFile, extension: string): Promise<Outcome<JavaScriptFacts>> {
    return this.once(file, extension, async () => {
      this.typeScript ??= import('../../source/scripts/typescript.ts').then((module) => new module.TypeScriptParser());
      return (await this.typeScript).parse(file.text, extension);
    });
  }

  private once<Facts>(
    file: SourceFile,
    variant: string,
    parse: () => Promise<Outcome<Facts>>,
  ): Promise<Outcome<Facts>> {
    if (file.encoding === 'UTF-16') return Promise.resolve(UTF_16);
    const key = `${variant} ${file.path}`;
    const result = (this.results.get(key) as Promise<Outcome<Facts>> | undefined) ?? parse();
    this.results.set(key, result);
    return result;
  }
}
