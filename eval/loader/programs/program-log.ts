import type { Skipped } from '../../core/lint-report.ts';
import { keptIn } from '../../core/lists.ts';
import { INPUT_LIMITS } from '../../source/limits.ts';
import { childPath, pathBelow } from '../../source/paths.ts';
import {
  describeInterpreter,
  languageOfName,
  readShebang,
  type InterpreterName,
  type Language,
  type Shebang,
} from '../../source/scripts/interpreters.ts';
import { TOO_LONG, type OffsetProblem, type Outcome } from '../../source/scripts/outcome.ts';
import type { ShellFacts } from '../../source/scripts/shell/facts.ts';
import type { Access } from '../../source/scripts/shell/file-use.ts';
import { isFetchedBinary } from '../binaries.ts';
import type { Document } from '../model.ts';
import type { ProjectReader } from '../project-reader.ts';
import { isBuildOutput } from '../path-hints.ts';
import type { Command, CommandLine, FileReference, Programs, Role, Script, Start } from './model.ts';
import { indexNamedPackages, packageOf } from './named-packages.ts';
import { hasLockfile } from './node-modules.ts';
import type { Parsers } from './parsers.ts';
import { foldersUp, unmounted, type PluginFiles } from './resolve-path.ts';

/** What following one plugin's programs works with. */
export interface LoadContext extends PluginFiles {
  readonly reader: ProjectReader;
  readonly parsers: Parsers;
  readonly log: ProgramLog;
}

/** How a script is reached, as far as that changes what it finds. */
export interface RunConditions {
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
export interface PendingScript {
  readonly path: string;
  readonly start: Start;
  readonly conditions: RunConditions;
}

export type OpenScript = { -readonly [Key in keyof Script]: Script[Key] } & {
  starts: Start[];
  reachedFrom: Set<string>;
  readonly bringsPackages: boolean;
};

/** Signs that code brings packages from somewhere that we cannot see. */
export const BRINGS_PACKAGES =
  /\b(addsitedir|site-packages|PYTHONPATH|NODE_PATH|module\.paths|venv)\b|^# \/\/\/ script|bin\/activate\b/m;
/** JavaScript passes its conditions on only to the JavaScript that it imports, so Python's signs say nothing of it. */
const BRINGS_NODE_PACKAGES = /\b(NODE_PATH|module\.paths)\b/;
const ROLES: readonly Role[] = ['extra', 'candidate', 'tool', 'run'];
/** A blank for someone to fill in. */
const PLACEHOLDER = /\{\{\s*[\w.|# /-]+\s*\}\}|\{%|<%|<[A-Za-z][\w-]*[_ -][\w -]+>|<[A-Z]{2,}>|^\s*(\.\.\.|…)\s*,?\s*$/;
const BUILD_STEP = /\b(?:(?:npm|pnpm|yarn|bun) (?:run )?build|(?:cargo|go) build|uv (?:sync|venv)|-m venv)\b/;
export const INSTALLS =
  /["'](pip3?|npm|uv|bun)["']\s*,\s*\[?\s*["'](install|ci|sync)|(exec\w*|spawn\w*|system|run|call)\(\s*f?["'`](npm|pip3?|bun) (install|ci)/;

/** What is learnt about one plugin's programs. The result does not depend on the order in which parsers answer. */
export class ProgramLog {
  readonly commands: Command[] = [];
  private readonly scripts = new Map<string, OpenScript>();
  private readonly references: FileReference[] = [];
  private readonly skipped = new Map<string, Skipped>();

  private readonly followed = new Set<string>();

  constructor(private readonly within: PluginFiles) {}

  open(path: string, role: Role, from: string): OpenScript {
    const script = keptIn(this.scripts, path, () => this.read(path));
    if (ROLES.indexOf(role) > ROLES.indexOf(script.role)) script.role = role;

    script.reachedFrom.add(from);
    return script;
  }

  /** True the first time that a key is given. */
  isNew(key: string): boolean {
    return !this.followed.has(key) && Boolean(this.followed.add(key));
  }

  /** Records a parser's answer, and gives the facts if there are any. */
  note<Facts>(script: OpenScript, role: Role, outcome: Outcome<Facts>): Facts | undefined {
    if (outcome.status === 'parsed') return outcome;
    if (outcome.status === 'skipped') this.skip(script.path, outcome.reason);
    else if (role === 'run' || !isPartial(script, outcome)) script.syntaxError = outcome;
    return undefined;
  }

  skip(file: string, reason: string): void {
    this.skipped.set(`${file} ${reason}`, { file, reason });
  }

  refer(reference: FileReference): void {
    this.references.push(reference);
  }

  close(): Programs {
    const scripts = [...this.scripts.keys()].sort().flatMap((path) => this.scripts.get(path) ?? []);
    const run = scripts.filter(({ role }) => role === 'run');
    const facts = [...this.commands.map((command) => command.facts), ...run.map(({ shell }) => shell)].filter(
      (each): each is ShellFacts => each !== undefined,
    );
    // One command may install or write what another needs.
    const builds = facts.some((each) => each.builds) || run.some(({ file }) => INSTALLS.test(file?.text ?? ''));
    const covers = (access: Access) => {
      const paths = facts.flatMap(({ made }) => made).filter((use) => use.access === access);
      // Of `bin/*.sh`, only the folder is known.
      const known = new Set(paths.map(({ path }) => unmounted(path.replace(/[^/]*\uE001[^]*/, ''))));
      if (access === 'write') known.delete(this.within.plugin.folder);
      return (path: string) => foldersUp(this.within, path).some((each) => known.has(each));
    };
    const [isWritten, isPermitted] = [covers('write'), covers('permit')];
    for (const script of scripts) script.getsRunBit = isPermitted(script.path);
    const isMadeLater = ({ target }: FileReference) => {
      if (target.kind !== 'missing' && target.kind !== 'found') return target.kind === 'package' && builds;
      if (isFetchedBinary(this.within.plugin, target.path)) return true;
      if (isBuildOutput(target.path) && (builds || this.within.plugin.kind === 'project')) return true;
      return isWritten(target.path) || (/(^|\/)node_modules\//.test(target.path) && hasLockfile(this.within));
    };
    const isNamed = indexNamedPackages(this.within);
    return {
      commands: this.commands,
      scripts: scripts.filter(({ language, starts }) => language ?? starts.some(({ access }) => access !== 'bundle')),
      references: this.references.map((each) => {
        const { target, role, file, written } = each;
        if (target.kind === 'package' && role === 'tool')
          return { ...each, isNamed: isNamed(file.path, packageOf(written, target.cause === 'python')) };
        if (isMadeLater(each)) return { ...each, madeLater: true };
        return mayBeBuilt(each, this.within) ? { ...each, optional: true } : each;
      }),
      skipped: [...this.skipped.keys()].sort().flatMap((key) => this.skipped.get(key) ?? []),
    };
  }

  private read(path: string): OpenScript {
    const { tree } = this.within;
    const named = languageOfName(path);
    const entry = tree.find(path);
    // Compiled programs are binary and large, and a bundle that is past our limit still runs.
    const file = tree.peek(path, INPUT_LIMITS.scriptBytes);
    if (!file && named && (tree.stat(path)?.size ?? 0) > INPUT_LIMITS.scriptBytes) this.skip(path, TOO_LONG.reason);
    else if (!file && (named || entry.kind !== 'file')) tree.read(path, INPUT_LIMITS.scriptBytes);
    const shebang = file && readShebang(file.text);
    const language = languageOf(named, shebang, file?.text);
    const signs = language === 'javascript' ? BRINGS_NODE_PACKAGES : BRINGS_PACKAGES;
    return {
      path,
      file,
      shebang,
      language,
      bringsPackages: Boolean(shebang?.words.includes('uv')) || signs.test(file?.text ?? ''),
      role: 'extra',
      starts: [],
      reachedFrom: new Set(),
    };
  }
}

/** Whether users may get a missing file all the same: from the package as it is published, or by a step that builds it. */
function mayBeBuilt({ target, role }: FileReference, within: PluginFiles): boolean {
  const { tree, plugin } = within;
  if (target.kind !== 'missing' || !isBuildOutput(pathBelow(plugin.folder, target.path))) return false;
  // bin/ also holds the commands of an npm package, and the model can build what a skill's tool needs.
  if (role !== 'run') return true;
  const setsUp = ({ file: { text } }: Document) => text.includes('CLAUDE_PLUGIN_ROOT') && BUILD_STEP.test(text);
  if (plugin.documents.some(setsUp)) return true;
  const read = (name: string) => tree.peek(childPath(plugin.folder, name), INPUT_LIMITS.scriptBytes)?.text ?? '';
  const setUp = /^#+ (?:install|set ?up|quick ?start|getting started).*\n(?:(?!## ).*\n)*/im.exec(
    read('README.md'),
  )?.[0];
  if (BUILD_STEP.test(setUp ?? '')) return true;
  // An entry serves the folder as it is here.
  return !plugin.entry && /"(?:files|prepack|prepare|prepublishOnly|publishConfig)"\s*:/.test(read('package.json'));
}

/** The name decides, but `.sh` is also given to scripts for other shells, and a shell script may hand itself to another interpreter. */
function languageOf(named?: Language, shebang?: Shebang, text = ''): Language | undefined {
  const declared = shebang && describeInterpreter(shebang.interpreter).language;
  if (
    declared === 'shell' &&
    /\bexec\b.*"\$0"/.test(text.slice(0, 500)) &&
    /^('''|"""|["']:|\/\/)/m.test(text.slice(0, 500))
  )
    return undefined;
  return shebang && (!named || named === 'shell') ? declared : named;
}

/** A template, or the body of a function for the Workflow tool. */
function isPartial({ path, file }: Script, { offset, message }: OffsetProblem): boolean {
  if (/workflow/i.test(path) && message === "'return' outside of function") return true;
  const text = file?.text ?? '';
  const line =
    text.slice(Math.max(text.lastIndexOf('\n', offset - 1) + 1, offset - 200), offset + 200).split('\n', 1)[0] ?? '';
  // What stands in a string or comment is no blank.
  return PLACEHOLDER.test(line.replace(/"[^"]*"|'[^']*'|\s(#|\/\/) .*/g, ''));
}
