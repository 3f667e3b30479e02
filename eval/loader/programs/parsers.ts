import { posix } from 'node:path';
import type { Environment } from '../../core/environment.ts';
import { INPUT_LIMITS } from '../../source/limits.ts';
import type { Translation } from '../../source/scripts/behaviour/translate.ts';
import type { InterpreterName, Language } from '../../source/scripts/interpreters.ts';
import { JavaScriptParser, type JavaScriptFacts, type ModuleFormat } from '../../source/scripts/javascript.ts';
import { invalid, TOO_DEEP, TOO_LONG, type Outcome } from '../../source/scripts/outcome.ts';
import { PythonParser, type PythonFacts } from '../../source/scripts/python.ts';
import type { ShellFacts } from '../../source/scripts/shell/facts.ts';
import type { TypeScriptFacts, TypeScriptParser } from '../../source/scripts/typescript.ts';
import { sourceOf, type SourceFile } from '../../source/source-file.ts';

const UTF_16 = invalid(0, 'the file is saved as UTF-16, which its interpreter cannot read');

/** Copies of a script share this key, and so one result. Two other files that share it are each parsed anew. */
const copyKeyOf = (path: string, text: string): string => `${text.length} ${posix.basename(path)}`;

interface Kept {
  readonly input: unknown;
  readonly result: unknown;
}

const isSame = (a: unknown, b: unknown): boolean =>
  Array.isArray(a) && Array.isArray(b) ? a.length === b.length && a.every((item, i) => item === b[i]) : a === b;

/**
 * Owns the parsers and their processes, for one run or for many in turn. Each parser is loaded when it is first
 * needed. A result is kept for as long as each run asks for it again, so memory is bounded by two runs' worth.
 */
export class Parsers {
  private pythonParser?: PythonParser;
  private javaScriptParser?: JavaScriptParser;
  private typeScript?: Promise<TypeScriptParser>;
  private kept = new Map<string, Kept>();
  private keptByLastRun = new Map<string, Kept>();
  /** The keys of what was skipped. A process that was missing or slow may answer next time. */
  private readonly unchecked = new Set<string>();

  constructor(
    private readonly env: Environment,
    private readonly root: string,
  ) {}

  get pythonProcess(): PythonParser {
    return (this.pythonParser ??= new PythonParser(this.env, this.root));
  }

  private get javaScriptProcess(): JavaScriptParser {
    return (this.javaScriptParser ??= new JavaScriptParser(this.env));
  }

  async startRun(): Promise<void> {
    if (this.unchecked.size > 0) await this.close();
    for (const key of this.unchecked) this.kept.delete(key);
    this.unchecked.clear();
    [this.keptByLastRun, this.kept] = [this.kept, new Map()];
  }

  /** The result under this key, made anew only when `input` differs from last time. A list is compared by its items. */
  keep<Result>(key: string, input: unknown, make: () => Result): Result {
    const known = this.kept.get(key) ?? this.keptByLastRun.get(key);
    const kept = known && isSame(known.input, input) ? known : { input, result: make() };
    this.kept.set(key, kept);
    return kept.result as Result;
  }

  /** One object for a file while its content stays the same, so that whatever is kept by that object stays too. */
  intern(file: SourceFile): SourceFile {
    return this.keep(`${file.encoding} ${file.bom} ${file.path}`, file.raw, () => file);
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
    const parsed = await this.once(file, `${format}`, () => this.javaScriptProcess.parse(file.text, format));
    if (parsed.status !== 'invalid' || !lenient) return parsed;
    if (/[<@]/.test(file.text.charAt(parsed.offset))) return this.compile(file, '.jsx');
    return extension === '' ? this.compile(file, '.ts') : parsed;
  }

  /** Code from a command line. Only plain Node and Python are checked. */
  async snippet(interpreter: InterpreterName, code: string): Promise<Outcome<unknown> | undefined> {
    if (interpreter === 'python')
      return this.keepOutcome(`python -c ${code}`, code, () => this.pythonProcess.parse(code));
    if (interpreter !== 'node') return undefined;
    return this.keepOutcome(`node -e ${code}`, code, () => this.javaScriptProcess.parse(code));
  }

  /** Code in the form that the tracer follows. Undefined when it does not parse, or is too long to follow. */
  translate(language: Language, text: string, path = '', shell?: ShellFacts): Promise<Translation | undefined> {
    return this.keep(`translation ${language} ${path ? copyKeyOf(path, text) : text}`, text, async () => {
      // Asked before any `await`, while this is still the text that Python was last sent.
      const wantsTree = language === 'python' && text.length <= INPUT_LIMITS.tracedCharacters;
      const tree = wantsTree ? await this.pythonProcess.tree(text) : undefined;
      const { translate } = await import('../../source/scripts/behaviour/translate.ts');
      return translate(language, text, {
        shell,
        python: tree,
        javaScript: this.javaScriptProcess,
        typeScript: /\.([cm]?ts|[jt]sx)$/.test(path)
          ? () => this.compile(sourceOf(path, text), posix.extname(path))
          : undefined,
      });
    });
  }

  /** Ends the processes. A later run starts them again. */
  async close(): Promise<void> {
    const { pythonParser, javaScriptParser, typeScript } = this;
    this.pythonParser = this.javaScriptParser = this.typeScript = undefined;
    pythonParser?.close();
    javaScriptParser?.close();
    await (await typeScript)?.close();
  }

  private compile(file: SourceFile, extension: string): Promise<Outcome<TypeScriptFacts>> {
    return this.once(file, extension, async () => {
      this.typeScript ??= import('../../source/scripts/typescript.ts').then(
        (module) => new module.TypeScriptParser(this.javaScriptProcess),
      );
      return (await this.typeScript).parse(file.text, extension);
    });
  }

  private once<Facts>(
    file: SourceFile,
    variant: string,
    parse: () => Promise<Outcome<Facts>>,
  ): Promise<Outcome<Facts>> {
    if (file.encoding === 'UTF-16') return Promise.resolve(UTF_16);
    return this.keepOutcome(`${variant} ${file.encoding} ${copyKeyOf(file.path, file.text)}`, file.text, parse);
  }

  private keepOutcome<Facts>(key: string, text: string, parse: () => Promise<Outcome<Facts>>): Promise<Outcome<Facts>> {
    return this.keep(key, text, async () => {
      const outcome = await parse();
      if (outcome.status === 'skipped' && outcome !== TOO_LONG && outcome !== TOO_DEEP) this.unchecked.add(key);
      return outcome;
    });
  }
}
