import { posix } from 'node:path';
import { lookUp } from '../../core/objects.ts';
import { nameOf } from '../paths.ts';

export type Language = 'shell' | 'javascript' | 'python';

export interface Interpreter {
  /** Undefined for a language that we do not parse. JavaScript stands for TypeScript too. */
  readonly language?: Language;
  /** A word that may stand before the script, as in `bun run`. */
  readonly verb?: string;
  /** Options that take the next word. */
  readonly valued?: RegExp;
  /** Options whose value is the code itself. */
  readonly code?: RegExp;
  /** Options after which no script is named. */
  readonly scriptless?: RegExp;
}

const SHELL = { valued: /^([-+][a-z]*[oO]|--rcfile|--init-file)$/, code: /^-[a-z]*c[a-z]*$/, scriptless: /^-s?$/ };
const NODE = {
  language: 'javascript',
  valued: /^(-[rC]|--(require|import|(experimental-)?loader|conditions|env-file|tsconfig|project|input-type))$/,
  code: /^(-e|-p|-pe|--eval|--print)$/,
  scriptless: /^(-|--run|--test)$/,
} as const;

const INTERPRETERS = {
  sh: { ...SHELL, language: 'shell' },
  bash: { ...SHELL, language: 'shell' },
  zsh: SHELL,
  node: NODE,
  tsx: { ...NODE, verb: 'watch' },
  bun: { ...NODE, verb: 'run', valued: /^(-[rcd]|--(preload|config|cwd|env-file|define|filter))$/ },
  deno: { language: 'javascript', verb: 'run', valued: /^(-c|--(config|import-map|lock|cert))$/ },
  python: { language: 'python', valued: /^-[WX]$/, code: /^-[a-zA-Z]*c$/, scriptless: /^-([a-zA-Z]*m.*)?$/ },
  pwsh: { valued: /^-(ExecutionPolicy|ep|WindowStyle)$/i, code: /^-(c|Command|EncodedCommand)$/i },
  java: { valued: /^(-cp|-classpath|--class-path|-p|--module-path)$/ },
  other: { valued: /^-[Id]$/, code: /^-[a-zA-Z]*[eEr]$/, scriptless: /^-S?$/ },
} as const satisfies Record<string, Interpreter>;

export type InterpreterName = keyof typeof INTERPRETERS;

const ALIASES: Readonly<Record<string, InterpreterName>> = {
  dash: 'sh',
  ksh: 'zsh',
  fish: 'zsh',
  nodejs: 'node',
  'ts-node': 'tsx',
  py: 'python',
  powershell: 'pwsh',
  ruby: 'other',
  perl: 'other',
  php: 'other',
  lua: 'other',
  Rscript: 'other',
  osascript: 'other',
};

const BY_EXTENSION: Readonly<Record<string, Language>> = {
  '.sh': 'shell',
  '.bash': 'shell',
  '.py': 'python',
  ...Object.fromEntries(
    ['js', 'mjs', 'cjs', 'jsx', 'ts', 'mts', 'cts', 'tsx'].map((name) => [`.${name}`, 'javascript']),
  ),
};

export const describeInterpreter = (name: InterpreterName): Interpreter => INTERPRETERS[name];

export const programName = (path: string): string => nameOf(path).replace(/(\.exe|@[\w.^~-]+)$/, '');

export function interpreterNamed(program: string): InterpreterName | undefined {
  const name = programName(program).replace(/^python[\d.]+$/, 'python');
  return name !== 'other' && Object.hasOwn(INTERPRETERS, name) ? (name as InterpreterName) : lookUp(ALIASES, name);
}

export const languageOfName = (path: string): Language | undefined => lookUp(BY_EXTENSION, posix.extname(path));

export const isScriptName = (path: string): boolean =>
  languageOfName(path) !== undefined || /\.(rb|pl|php|ps1|zsh|lua|jar)$/.test(path);

export interface Shebang {
  /** What follows `#!`, split at white space. */
  readonly words: readonly string[];
  readonly interpreter: InterpreterName;
}

export function readShebang(text: string): Shebang | undefined {
  const words = /^#![ \t]*(.{0,512})/.exec(text)?.[1]?.trim().split(/\s+/);
  if (!words) return undefined;
  const named = words.map((word) => (word === 'uv' ? 'python' : interpreterNamed(word))).find(Boolean);
  return { words, interpreter: named ?? 'other' };
}
