import {
  forEachChild,
  parse,
  type AndOr,
  type Command,
  type Redirection,
  type Statement,
  type SyntaxNode,
} from 'unbash';
import { describeInterpreter, interpreterNamed, programName, type Language } from '../interpreters.ts';
import { readCall } from '../shell/calls.ts';
import { evaluate } from '../shell/evaluate.ts';
import {
  assign,
  comparison,
  literal,
  loop,
  nameOf,
  operation,
  steps,
  UNKNOWN_CODE,
  type Code,
  type Ending,
  type Stream,
} from './code.ts';
import { NO_VARIABLES, translateBuiltIn } from './shell-built-ins.ts';

/** Code that a command hands to an interpreter. `offset` is that of the word that leads to it, and `start` its own. */
export interface InlineCode {
  readonly language: Language;
  readonly text: string;
  readonly offset: number;
  readonly start: number;
}

/** Translates shell code that is known to parse. */
export function fromShell(text: string): { code: Code; inline: InlineCode[] } {
  const reader = new ShellTranslator();
  const code = operation('exit', [reader.list(parse(text).commands, 'passed')]);
  return { code, inline: reader.inline };
}

const capture = (body: Code): Code => ({ kind: 'redirect', body, stdout: 'capture' });

class ShellTranslator {
  readonly inline: InlineCode[] = [];

  /** Only the last statement's exit code is that of the list. */
  list(statements: readonly Statement[], ending: Ending): Code {
    return steps(
      statements.map(({ command, background }, index) => {
        if (background) return capture(this.node(command));
        return this.node(command, index === statements.length - 1 ? ending : 'unknown');
      }),
    );
  }

  private node(node: SyntaxNode, ending: Ending = 'unknown', isFed = false): Code {
    switch (node.type) {
      case 'Command':
        return this.redirected(this.command(node, ending, isFed), node.redirects);
      case 'Redirected':
        return this.redirected(this.node(node.command, ending), node.redirects);
      case 'CompoundList':
        return this.list(node.commands, ending);
      case 'BraceGroup':
        return this.node(node.body, ending);
      case 'Subshell':
        return { kind: 'redirect', body: this.node(node.body) };
      case 'Pipeline':
        return node.commands
          .map((each, index, all) =>
            this.node(each, index === all.length - 1 && node.prefixes.length === 0 ? ending : 'unknown', index > 0),
          )
          .reduce((before, body) => ({ kind: 'redirect', stdin: capture(before), body }));
      case 'AndOr':
        return this.chain(node, ending);
      case 'If':
        return [node, ...node.elif].reduceRight<Code>(
          (no, branch) => ({ kind: 'if', test: this.node(branch.clause), yes: this.node(branch.then, ending), no }),
          node.else ? this.node(node.else, ending) : UNKNOWN_CODE,
        );
      case 'Case': {
        const test = operation('derive', [this.node(node.word)]);
        return node.items.reduceRight<Code>(
          (no, item) => ({ kind: 'if', test, yes: this.node(item.body, ending), no }),
          UNKNOWN_CODE,
        );
      }
      case 'For':
        return loop(
          steps([
            assign(nameOf(node.name.value), operation('derive', this.all(node.wordlist ?? [])), false),
            this.node(node.body),
          ]),
        );
      case 'While':
        return steps([this.node(node.clause), loop(this.node(node.body))]);
      case 'Function':
        return assign(
          nameOf(`${node.name.value}()`),
          { kind: 'function', body: operation('return', [this.node(node.body)]) },
          false,
        );
      case 'TestUnary':
        return operation(node.operator === '-n' ? 'either' : 'unknown', [this.node(node.operand)]);
      case 'TestBinary':
        return comparison(this.all([node.left, node.right]));
      case 'TestCommand':
      case 'TestLogical':
      case 'TestNot':
      case 'TestGroup':
        return operation('either', this.children(node));
      default:
        return this.word(node);
    }
  }

  private word(node: SyntaxNode): Code {
    switch (node.type) {
      case 'Word':
      case 'HereDocBody':
      case 'DoubleQuoted': {
        if (!node.parts?.length)
          return literal(node.type === 'DoubleQuoted' ? '' : node.type === 'Word' ? node.value : node.text, node.pos);
        const [only, ...others] = this.all(node.parts);
        return only && others.length === 0 ? only : operation('join', only ? [only, ...others] : [], node.pos);
      }
      case 'SingleQuoted':
        return literal(node.value, node.pos + 1);
      case 'Literal':
      case 'AnsiCQuoted':
      case 'Glob':
        return literal(node.value, node.pos);
      case 'SimpleExpansion':
        return nameOf(node.text.slice(1));
      case 'ParameterExpansion': {
        const { operation: change, parameter, prefix } = node;
        if (change?.type === 'Default') return operation('first', [nameOf(parameter), this.node(change.operand)]);
        return change || prefix ? operation('derive', [nameOf(parameter)]) : nameOf(parameter);
      }
      case 'CommandExpansion':
      case 'ProcessSubstitution':
        return node.script && node.script.source === undefined
          ? capture(this.list(node.script.commands, 'unknown'))
          : UNKNOWN_CODE;
      default:
        return operation('derive', this.children(node));
    }
  }

  private all(nodes: readonly SyntaxNode[]): Code[] {
    return nodes.map((node) => this.node(node));
  }

  private children(node: SyntaxNode): Code[] {
    const children: SyntaxNode[] = [];
    forEachChild(node, (child) => void children.push(child));
    return this.all(children);
  }

  private chain({ commands, operators }: AndOr, ending: Ending): Code {
    const last = commands.at(-1);
    const succeeds =
      last?.type === 'Command' &&
      /^(true|:|exit 0)$/.test([last.name, ...last.args].map((word) => word?.text).join(' '));
    const before = ending === 'passed' && operators.at(-1) === '||' && succeeds ? 'dropped' : 'unknown';
    return commands
      .map((each, index) =>
        this.node(each, each === last ? ending : index === commands.length - 2 ? before : 'unknown'),
      )
      .reduce((test, next, index) => ({ kind: 'if', test, [operators[index - 1] === '&&' ? 'yes' : 'no']: next }));
  }

  private redirected(body: Code, redirects: readonly Redirection[]): Code {
    let stdin: Code | undefined;
    let stdout: Stream | undefined;
    for (const redirect of redirects) {
      const target = redirect.type === 'HereDoc' ? redirect.body : redirect.target;
      const descriptor = redirect.descriptor?.type === 'FileDescriptor' ? redirect.descriptor.value : 1;
      if (!target || target.text === '/dev/stdin') continue;
      if (redirect.type !== 'Redirect') stdin = this.node(target);
      else if (redirect.operator.startsWith('<'))
        stdin = target.text.startsWith('<(') ? this.node(target) : UNKNOWN_CODE;
      else if (descriptor !== 1) continue;
      else
        stdout = /^(2|\/dev\/stderr)$/.test(target.text)
          ? 'stderr'
          : /^(\d|\/dev\/.*)$/.test(target.text)
            ? 'nowhere'
            : 'file';
    }
    return stdin || stdout ? { kind: 'redirect', body, stdin, stdout } : body;
  }

  private command(node: Command, ending: Ending, isPiped: boolean): Code {
    const { name, args, prefix, redirects, pos } = node;
    const program = name ? programName(name.value) : '';
    const settings = [...prefix, ...args].flatMap((each) => {
      if (each.type !== 'Assignment') return [];
      const value = each.append
        ? operation('derive', [nameOf(each.name), this.node(each.value)])
        : this.node(each.value);
      return assign(nameOf(each.name), value, program === 'local');
    });
    if (settings.length > 0 && (!name || args.some(({ type }) => type === 'Assignment')))
      return steps([...settings, UNKNOWN_CODE]);
    const words = args.filter((each) => each.type === 'Word');
    const operands = words.filter(({ text }) => !/^-\w*$/.test(text));
    const isFed = isPiped || redirects.some(({ operator }) => operator.startsWith('<'));
    const builtIn = translateBuiltIn(program, words, operands, pos, (word) => this.node(word));
    if (builtIn || !name) return steps([...settings, builtIn ?? UNKNOWN_CODE]);
    this.noteInlineCode(node);
    return steps([
      ...settings,
      {
        kind: 'run',
        words: [name, ...words].map((word) => ({ code: this.node(word), offset: word.pos })),
        readsInput: isFed || (/^([ef]?grep|rg|sed|awk)$/.test(program) && operands.length === 1),
        ending: program === 'exec' ? 'passed' : ending,
      },
    ]);
  }

  private noteInlineCode({ name, args, redirects }: Command): void {
    const words = [name, ...args].flatMap((word) =>
      word?.type === 'Word' ? { value: evaluate(word, NO_VARIABLES), text: word.text, offset: word.pos } : [],
    );
    const { snippet } = readCall(words, '.');
    const interpreter = snippet?.interpreter ?? interpreterNamed(name?.value ?? '');
    const language = interpreter && describeInterpreter(interpreter).language;
    if (!name || !language) return;
    const body = redirects.find((redirect) => redirect.type === 'HereDoc')?.body;
    if (snippet) this.inline.push({ language, text: snippet.value, offset: snippet.offset, start: snippet.offset + 1 });
    else if (body && (args[0]?.text ?? '-') === '-')
      this.inline.push({ language, text: body.text, offset: name.pos, start: body.pos });
  }
}
