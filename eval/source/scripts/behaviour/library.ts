// The functions of Node and Python through which a hook's input and output pass.
import type { Stream } from './code.ts';

/** A function by its dotted name, and what it does with its first argument. */
export type Effect =
  | 'print'
  | 'print-error'
  | 'exit'
  | 'parse'
  | 'serialize'
  | 'dump'
  | 'write'
  | 'open'
  | 'read-stdin'
  | 'keep'
  | 'inspect'
  | 'promise';

const EFFECTS: readonly (readonly [RegExp, Effect])[] = [
  [/^(print|console\.(log|info)|(process|sys)\.stdout(\.buffer)?\.(write|end))$/, 'print'],
  [/^(console\.(error|warn)|(process|sys)\.stderr\.write)$/, 'print-error'],
  [/^((process|sys|Deno)\.exit|os\._exit|exit|quit|SystemExit)$/, 'exit'],
  [/^(JSON\.parse|(or|u)?json\.loads?|stream\/consumers\.json)$/, 'parse'],
  [/^(JSON\.stringify|(or|u)?json\.dumps)$/, 'serialize'],
  [/^json\.dump$/, 'dump'],
  [/^(open|fs(\/promises|\.promises)?\.readFile(Sync)?)$/, 'open'],
  [/^fs\.write(File)?Sync$/, 'write'],
  [/^(input|readline\.createInterface)$/, 'read-stdin'],
  [
    /^(String|str|len|dict|cast|Response|Buffer\.(concat|from)|Object\.freeze|Promise\.(resolve|race|any)|stream\/consumers\.text|asyncio\.run)$/,
    'keep',
  ],
  [/^(isinstance|type|Array\.isArray)$|\.(exists(Sync)?|is_?(file|dir)|isFile|isDirectory|access(Sync)?)$/, 'inspect'],
  [/^Promise$/, 'promise'],
];

const ANY_EFFECT = new RegExp(EFFECTS.map(([{ source }]) => source).join('|'));

export const effectOf = (name: string): Effect | undefined =>
  ANY_EFFECT.test(name) ? EFFECTS.find(([pattern]) => pattern.test(name))?.[1] : undefined;

export const isStdin = (name: string): boolean => /^(process|sys|Bun|Deno)\.stdin$/.test(name);

export const streamNamed = (name: string): Stream =>
  name === 'sys.stdout' ? 'stdout' : name === 'sys.stderr' ? 'stderr' : 'file';

/** Methods whose result is, for our purpose, the value itself. */
export const KEEPS_VALUE =
  /^(toString|trim(Start|End)?|[lr]?strip|decode|encode|read|readline|text|copy|setEncoding|resume|finally)$/;

/** The environment, and the functions that read one variable of it. */
export const ENVIRONMENTS: ReadonlySet<string> = new Set(['process.env', 'Bun.env', 'os.environ']);
export const READS_VARIABLE: ReadonlySet<string> = new Set(['os.environ.get', 'os.getenv', 'Deno.env.get']);
