import { UNKNOWN } from '../shell/values.ts';
import { assign, comparison, literal, member, nameOf, operation, steps, type Code, type Entry } from './code.ts';

const TOKEN = /#.*|"(?:\\\((?:[^()]|\([^()]*\))*\)|\\.|[^"\\])*"|[.$@]?[A-Za-z_]\w*|\d[\d.]*|\/\/=?|[=!<>|+-]=|\S/g;
const OPERATOR = /^(\/\/|and|or|[=!<>]=|[<>+*/%-])$/;
const CONSTANTS: Readonly<Record<string, boolean | null>> = { true: true, false: false, null: null };
/** Their arguments are given the same input as they are. */
const KEEPS_INPUT = /^(select|test|match|contains|startswith|endswith|ltrimstr|rtrimstr|split|join)$/;
const INPUT = nameOf('.');

class Unsupported extends Error {}

/** A jq program, whose input has the name `.`. Undefined for one that uses what we do not follow, such as `reduce`. */
export function fromJq(program: string): Code | undefined {
  try {
    return new JqReader(program).program();
  } catch (error) {
    if (error instanceof Unsupported) return undefined;
    throw error;
  }
}

class JqReader {
  private readonly tokens: RegExpMatchArray[];
  private next = 0;

  constructor(text: string) {
    this.tokens = [...text.matchAll(TOKEN)].filter(([token]) => !token.startsWith('#'));
  }

  program(): Code {
    const code = this.pipe();
    this.expect('');
    return code;
  }

  private peek(): string {
    return this.tokens[this.next]?.[0] ?? '';
  }

  private take(token: string): boolean {
    return this.peek() === token && ++this.next > 0;
  }

  private expect(token: string): void {
    if (!this.take(token)) throw new Unsupported();
  }

  private pipe(takesCommas = true): Code {
    const options = [this.binary()];
    while (takesCommas && this.take(',')) options.push(this.binary());
    const left = operation('either', options);
    if (this.take('as')) {
      const variable = this.term();
      this.expect('|');
      return steps([assign(variable, left), this.pipe(takesCommas)]);
    }
    return this.take('|') ? withInput(left, this.pipe(takesCommas)) : left;
  }

  /** Precedence makes no difference to which fields are read. */
  private binary(): Code {
    const left = this.path();
    const operator = this.peek();
    if (!OPERATOR.test(operator)) return left;
    this.next++;
    const operands = [left, this.binary()];
    return operator === '//'
      ? operation('either', operands)
      : operator === '+'
        ? operation('join', operands)
        : comparison(operands);
  }

  private path(): Code {
    let code = this.term();
    for (;;) {
      const [token, index] = [this.peek(), this.tokens[this.next]?.index ?? 0];
      if (/^\.\w/.test(token) && this.take(token)) code = member(code, token.slice(1), index);
      else if (this.take('[')) {
        code = this.peek() === ']' ? operation('each', [code]) : { kind: 'member', of: code, key: this.pipe() };
        this.expect(']');
      } else if (!this.take('?') && !this.take('.')) return code;
      if (this.peek().startsWith('"')) code = { kind: 'member', of: code, key: this.term() };
    }
  }

  private term(): Code {
    const [token, index] = [this.peek(), this.tokens[this.next]?.index ?? 0];
    if (token.startsWith('.')) return INPUT;
    this.next++;
    if (token.startsWith('"')) return literal(token.slice(1, -1).replace(/\\\(.*\)/s, UNKNOWN), index);
    if (token.startsWith('$')) return nameOf(token);
    if (/^\d/.test(token)) return literal(Number(token), index);
    if (Object.hasOwn(CONSTANTS, token)) return literal(CONSTANTS[token] ?? null, index);
    if (token === '{') return this.object(index);
    if (token === 'if') return this.branches();
    if (token === '(') return this.until(')');
    if (token === '[') return operation('derive', this.take(']') ? [] : [this.until(']')]);
    if (token === 'empty') return operation('either');
    if (!/^@?\w+$/.test(token)) throw new Unsupported();
    const args: Code[] = [];
    if (this.take('(')) {
      do args.push(this.pipe());
      while (this.take(';'));
      this.expect(')');
    }
    if (token === 'has') return operation('in', [...args, INPUT]);
    if (token === 'select') return steps([...args, INPUT]);
    return operation('derive', [INPUT, ...(KEEPS_INPUT.test(token) ? args : [])]);
  }

  private until(closing: string): Code {
    const code = this.pipe();
    this.expect(closing);
    return code;
  }

  private branches(): Code {
    const test = this.until('then');
    const yes = this.pipe();
    if (this.take('elif')) return { kind: 'if', test, yes, no: this.branches() };
    const no = this.take('else') ? this.pipe() : INPUT;
    this.expect('end');
    return { kind: 'if', test, yes, no };
  }

  private object(offset: number): Code {
    const entries: Entry[] = [];
    while (!this.take('}')) {
      const [token, index] = [this.peek(), this.tokens[this.next]?.index ?? 0];
      if (token.startsWith('.')) throw new Unsupported();
      const key = /^\$?\w/.test(token) && this.take(token) ? literal(token.replace('$', ''), index) : this.term();
      const shorthand: Code = token.startsWith('$') ? nameOf(token) : { kind: 'member', of: INPUT, key };
      entries.push({ key, value: this.take(':') ? this.pipe(false) : shorthand });
      this.take(',');
    }
    return { kind: 'object', entries, offset };
  }
}

const withInput = (input: Code, body: Code): Code => ({
  kind: 'call',
  callee: { kind: 'function', body: steps([assign(INPUT, nameOf('1')), operation('return', [body])]) },
  args: [input],
  offset: 0,
});
