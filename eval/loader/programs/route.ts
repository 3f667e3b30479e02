import type { InterpreterName } from '../../source/scripts/interpreters.ts';
import type { ProjectReader } from '../project-reader.ts';
import type { CommandLine, Role, Start } from './model.ts';
import type { Parsers } from './parsers.ts';
import type { Site } from './resolve-path.ts';
import type { ScriptBook } from './script-book.ts';

/** What following one plugin's programs works with. */
export interface Survey extends Site {
  readonly reader: ProjectReader;
  readonly parsers: Parsers;
  readonly book: ScriptBook;
}

/** How a script is reached, as far as that changes what it finds. */
export interface Route {
  readonly role: Role;
  /** The document or JSON file at the start. */
  readonly from: string;
  readonly command?: CommandLine;
  /** The working folder. */
  readonly folder: string;
  readonly interpreter?: InterpreterName;
  /** The folder of the script that the interpreter was started on. */
  readonly entryFolder?: string;
  /** Its packages come from somewhere that we cannot see. */
  readonly managed?: boolean;
  /** Code on the way adds folders to Python's path. */
  readonly extendsPath?: boolean;
  /** It is reached through code that catches the failure. */
  readonly optional?: boolean;
}

/** A script that is still to be read. */
export interface Lead {
  readonly path: string;
  readonly start: Start;
  readonly route: Route;
}
