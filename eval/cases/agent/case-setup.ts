import { copyFileSync, mkdirSync, symlinkSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { redactorOf } from '../../core/credentials.ts';
import { readVariable, type Environment } from '../../core/environment.ts';
import { isRecord } from '../../core/objects.ts';
import { copyForUse } from '../../runtime/copy-plugin.ts';
import type { Installed, Session } from '../../runtime/session.ts';
import { CaseError, type CaseInput } from '../case.ts';
import type { OwnSkill } from '../own-skills.ts';
import type { Hide } from '../secrets.ts';
import type { InstalledSet } from './plugins.ts';
import { Portable, textsIn } from './portable.ts';

/** A session that is ready for Claude Code. */
export interface CaseSetup {
  readonly session: Session;
  /** The copies for `--plugin-dir`. */
  readonly folders: readonly string[];
  /** Each with the name that Claude Code gives it. */
  readonly installs: readonly { readonly installed: Installed; readonly name: string }[];
  readonly skills: readonly OwnSkill[];
  /** The name of the root's folder, when Claude Code names a plugin after it. */
  readonly rootName?: string;
  readonly portable: Portable;
  /** Makes a text of the session fit to be stored or shown. */
  readonly show: Hide;
}

/** A shorter value is no secret, and would be found in ordinary words. */
const SHORTEST_SECRET = 8;
const USER_VARIABLE = /\$\{(\w+)\}/g;

/** The variables that a case sets. In a value, `${NAME}` is the user's own variable. */
export function variablesOf({ own }: CaseInput, user: Environment): Environment {
  const given = own?.env ?? {};
  if (!isRecord(given) || Object.values(given).some((value) => typeof value !== 'string'))
    throw new CaseError('"env" must give each variable a text, as in {"TOKEN": "${TOKEN}"}');
  const fill = (text: unknown) =>
    String(text).replace(USER_VARIABLE, (_, name: string) => readVariable(user, name) ?? '');
  return Object.fromEntries(Object.entries(given).map(([name, text]) => [name, fill(text)]));
}

interface Setting {
  readonly input: CaseInput;
  readonly user: Environment;
  /** The checkout, and the name that its copy gets. */
  readonly root: { readonly folder: string; readonly name: string };
}

/** Copies the plugins into the session's home. With no manifest a plugin is named after its folder, so that is kept. */
export function setUpCase(session: Session, set: InstalledSet, { input, user, root }: Setting): CaseSetup {
  const portable = new Portable();
  const nameOf = (folder: string) => (folder === root.folder ? root.name : basename(folder));
  const copies = new Map(set.folders.map((each, i) => [each, join(session.home, 'plugins', `${i}`, nameOf(each))]));
  const installs = [...copies].flatMap(([folder, copy]) => {
    const installed = set.installs.get(folder);
    const name = installed?.plugin.manifest?.get('name').string ?? nameOf(folder);
    mkdirSync(dirname(copy), { recursive: true });
    if (installed) copyForUse(installed.folder, copy);
    else copyFileSync(folder, copy);
    portable.add(`plugin:${name}`, copy);
    return installed ? { installed, name } : [];
  });
  const skills = set.skills.map((skill) => {
    const names = skill.folder === root.folder ? [root.name, ...skill.names] : skill.names;
    if (skill.plugin !== undefined) return { ...skill, names, plugin: copies.get(skill.plugin) };
    const link = join(session.project, '.claude', 'skills', nameOf(skill.folder));
    mkdirSync(dirname(link), { recursive: true });
    symlinkSync(copies.get(skill.folder) ?? '', link, 'junction');
    return { ...skill, names };
  });

  portable.add('case:project', session.project);
  portable.add('case:home', session.home);
  portable.add('case:session', session.id);
  // Claude Code keeps a project's memory and transcripts in a folder of this name.
  portable.add('case:project-name', basename(dirname(session.transcript)));
  for (const [, name = ''] of JSON.stringify(input.own?.env ?? {}).matchAll(USER_VARIABLE)) {
    const value = readVariable(user, name) ?? '';
    if (value.length >= SHORTEST_SECRET) portable.add(`case:env:${name}`, value);
  }
  portable.addSecretsOf([input.prompt, ...textsIn(input.files), JSON.stringify(input.own)].join('\n'));

  const declared = installs.flatMap(({ installed: { plugin } }) => [
    ...plugin.hooks.map(({ handler }) => handler),
    ...plugin.mcpServers,
  ]);
  const redact = redactorOf(declared.map(({ file, span }) => file.text.slice(span.start, span.end)).join('\n'));
  const atRoot = set.installs.get(root.folder);
  const isNamedAfterRoot = atRoot && !atRoot.plugin.manifest;
  return {
    session,
    folders: [...copies.values()],
    installs,
    skills,
    rootName: isNamedAfterRoot ? root.name : undefined,
    portable,
    show: (text) => session.show(redact(portable.pack(text))),
  };
}
