import { SourceMap } from 'node:module';
import { INPUT_LIMITS } from '../../limits.ts';
import { lineStarts } from '../../location.ts';
import { sourceOf } from '../../source-file.ts';
import { countWhile } from '../../../core/lists.ts';
import type { Language } from '../interpreters.ts';
import type { JavaScriptParser } from '../javascript.ts';
import type { Outcome } from '../outcome.ts';
import type { ShellFacts } from '../shell/facts.ts';
import { parseShell } from '../shell/parse-shell.ts';
import type { TypeScriptFacts } from '../typescript.ts';
import type { Code } from './code.ts';
import { fromJavaScript } from './from-javascript.ts';
import { fromPython, type PythonNode } from './from-python.ts';
import { fromShell, type InlineCode } from './from-shell.ts';

export interface Translation {
  readonly code: Code;
  readonly inline?: readonly InlineCode[];
  /** Turns an offset of `code` into one of the text, where they differ. */
  readonly offsetOf?: (offset: number) => number;
}

/** What other parsers make of the text. Each is given for a text that needs it. */
interface Readings {
  /** Shell code that comes without its facts is checked first. */
  readonly shell?: ShellFacts;
  readonly python?: PythonNode;
  readonly javaScript: JavaScriptParser;
  readonly typeScript?: () => Promise<Outcome<TypeScriptFacts>>;
}

export async function translate(
  language: Language,
  text: string,
  readings: Readings,
): Promise<Translation | undefined> {
  if (text.length > INPUT_LIMITS.tracedCharacters) return undefined;
  try {
    if (language === 'shell')
      return readings.shell || parseShell(text).status === 'parsed' ? fromShell(text) : undefined;
    if (language === 'javascript') return await translateJavaScript(text, readings);
    return readings.python && { code: fromPython(readings.python, text) };
  } catch (error) {
    if (error instanceof RangeError) return undefined;
    throw error;
  }
}

async function translateJavaScript(text: string, readings: Readings): Promise<Translation | undefined> {
  const outcome = await readings.typeScript?.();
  if (outcome && outcome.status !== 'parsed') return undefined;
  const output = outcome?.compiled.text ?? text;
  const tree = await readings.javaScript.tree(output);
  if (!tree) return undefined;
  const code = fromJavaScript(tree, output);
  if (!outcome) return { code };
  const map = new SourceMap(JSON.parse(outcome.compiled.map) as ConstructorParameters<typeof SourceMap>[0]);
  const [from = [], to = []] = [output, text].map((each) => lineStarts(sourceOf('', each)));
  const offsetOf = (offset: number) => {
    const line = countWhile(from, (start) => start <= offset) - 1;
    const entry = map.findEntry(line, offset - (from[line] ?? 0));
    return 'originalLine' in entry ? (to[entry.originalLine] ?? 0) + entry.originalColumn : 0;
  };
  return { code, offsetOf };
}
