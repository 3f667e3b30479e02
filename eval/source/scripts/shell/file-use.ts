import type { InterpreterName } from '../interpreters.ts';
import { pathFrom, type Argument } from './values.ts';

/** What a command does with a file. Of an `argument` we know only that it is handed to some program. */
export type Access = 'execute' | 'interpret' | 'source' | 'read' | 'argument' | 'write' | 'permit' | 'test';

export interface FileUse extends Argument {
  readonly access: Access;
  /** The value, taken from the working folder. */
  readonly path: string;
  readonly folder: string;
  readonly interpreter?: InterpreterName;
  /** The option that an argument follows. */
  readonly option?: string;
  /** Started by a tool that brings the script's packages, or with options that change how they are found. */
  readonly managed?: boolean;
}

/** Code given on the command line, as after `sh -c`. */
export interface Snippet extends Argument {
  readonly interpreter: InterpreterName;
}

export interface Call {
  readonly uses: readonly FileUse[];
  readonly snippet?: Snippet;
  /** The entry of package.json's `scripts` that is run, with that file's folder as `path`. */
  readonly task?: FileUse;
  /** Whether it may make files that it does not name. */
  readonly builds?: boolean;
}

export const SETTING = /^(\w+|--?[\w-]+)=/;

/** Every field is named, since each word of a script has a use, and a spread is slow. */
export function useOf(word: Argument, access: Access, folder: string, more: Partial<FileUse> = {}): FileUse {
  const { value = word.value, path = pathFrom(folder, value), interpreter, option, managed } = more;
  return { value, text: word.text, offset: word.offset, access, path, folder, interpreter, option, managed };
}

export const withAccess = (use: FileUse, access: Access): FileUse => useOf(use, access, use.folder, use);

export const isOption = ({ value }: Argument): boolean => value.startsWith('-');

/** Words as arguments. Of `--name=value` and `NAME=value` only the value is kept. */
export const argumentsOf = (words: readonly Argument[], folder: string): FileUse[] =>
  words.flatMap((word, index) => {
    const setting = SETTING.exec(word.value);
    if (setting) {
      return useOf(word, 'argument', folder, { value: word.value.slice(setting[0].length), option: setting[1] });
    }
    const before = words[index - 1];
    return isOption(word)
      ? []
      : useOf(word, 'argument', folder, { option: before && isOption(before) ? before.value : undefined });
  });
