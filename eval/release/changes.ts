// What changed, in the terms in which users meet a plugin.
import { isDeepStrictEqual } from 'node:util';
import { groupBy } from '../core/lists.ts';
import type { PartKind, ReleaseChange } from '../core/release-report.ts';
import { byCodePoint } from '../core/text.ts';
import { componentsOf } from '../lint/component-names.ts';
import { textOf } from '../lint/field-values.ts';
import type { ChangedFile } from '../lint/rules/release/evidence.ts';
import type { PluginParts } from '../loader/model.ts';
import type { Data } from '../source/data.ts';
import { isWithin, pathBelow } from '../source/paths.ts';
import type { PluginState } from './plugin-state.ts';

interface Part {
  readonly kind: PartKind;
  readonly name: string;
  readonly content: unknown;
  /** What a rename leaves as it was. A part needs only one of them. */
  readonly marks: readonly string[];
  /** Its other files and folders, from the plugin's folder. */
  readonly paths: readonly string[];
  /** The file that declares it. */
  readonly home?: string;
}

const KINDS: readonly PartKind[] = [
  ...(['skill', 'command', 'agent', 'hook', 'server', 'option'] as const),
  ...(['outputStyle', 'workflow', 'monitor', 'file'] as const),
];

const keyOf = ({ kind, name }: Pick<Part, 'kind' | 'name'>): string => `${kind} ${name}`;

export const optionsOf = ({ manifest, entry }: PluginParts): Data[] =>
  [manifest, entry].map((data) => data?.get('userConfig').members() ?? []).find(({ length }) => length > 0) ?? [];

function partsOf({ plugin }: PluginState): Map<string, Part> {
  const { folder, documents, hooks, programs } = plugin;
  const local = (path: string) => pathBelow(folder, path);
  const scriptsOf = (owners: readonly Data[]) => {
    const isOwner = (data?: Data) => owners.some(({ value }) => value === data?.value);
    const scripts = programs?.scripts.filter(({ starts }) => starts.some(({ command }) => isOwner(command?.owner)));
    return scripts?.map(({ path }) => local(path)) ?? [];
  };
  const declared = (kind: PartKind, data: Data, name = data.key): Part => {
    const { value: content, file } = data;
    return { kind, name, content, marks: [JSON.stringify(content)], paths: scriptsOf([data]), home: local(file.path) };
  };
  const events = groupBy(
    hooks.filter(({ document }) => !document),
    ({ event }) => event,
  );
  const parts: Part[] = [
    ...documents.flatMap(({ kind, name, file, fields, frontMatter, folder: own }) => {
      if (kind === 'rule' || /(^|\/)readme\.md$/i.test(file.path)) return [];
      const marks = [file.text.slice(frontMatter.bodyStart).trim(), textOf(fields.get('description'))].filter(Boolean);
      const paths = kind === 'skill' ? [local(own)] : [];
      return { kind, name, content: file.text, marks, paths, home: local(file.path) };
    }),
    ...[...events].map(([name, ofEvent]): Part => {
      const handlers = ofEvent.map(({ handler }) => handler);
      const content = ofEvent.map(({ group, handler }) => [group.get('matcher').value, handler.value]);
      const home = local(handlers[0]?.file.path ?? '');
      return { kind: 'hook', name, content, marks: [], paths: scriptsOf(handlers), home };
    }),
    ...[...plugin.mcpServers, ...plugin.lspServers].map((server) => declared('server', server)),
    ...optionsOf(plugin).map((option) => declared('option', option)),
    ...plugin.monitorLists
      .flatMap((list) => list.items())
      .map((monitor) => declared('monitor', monitor, textOf(monitor.get('name')))),
    ...plugin.workflows.map((name): Part => ({ kind: 'workflow', name, content: name, marks: [], paths: [] })),
  ];
  return new Map(parts.map((part) => [keyOf(part), part]));
}

/** Sorted by kind and name. A changed file that explains no other change is listed itself. */
export function changesBetween(
  before: PluginState,
  after: PluginState,
  files: readonly ChangedFile[],
): ReleaseChange[] {
  const [old, now] = [partsOf(before), partsOf(after)];
  const paths = files.filter(({ use }) => use !== 'unknown').map(({ path }) => path);
  const holds = (part: Part, path: string) => part.paths.some((own) => isWithin(own, path));
  const removed = [...old.values()].filter((part) => !now.has(keyOf(part)));
  const added = [...now.values()].filter((part) => !old.has(keyOf(part)));
  const changed = [...now.values()].filter((part) => {
    const was = old.get(keyOf(part));
    return was && (!isDeepStrictEqual(was.content, part.content) || paths.some((path) => holds(part, path)));
  });
  const parts = [...removed, ...added, ...changed];
  const loose = paths.filter((path) => !parts.some((part) => part.home === path || holds(part, path)));
  const renames = findRenames(removed, added);
  const origins = new Map([...renames].map(([from, to]) => [to, from]));

  const named = (change: ReleaseChange['change'], { kind, name }: Part) => ({ change, kind, name });
  const changes: ReleaseChange[] = [
    ...removed.map((part) => ({
      ...named('removed', part),
      ...(renames.has(part) && { renamedTo: renames.get(part)?.name }),
    })),
    ...added.map((part) => ({
      ...named('added', part),
      ...(origins.has(part) && { renamedFrom: origins.get(part)?.name }),
    })),
    ...changed.map((part) => named('changed', part)),
    ...loose.map((name): ReleaseChange => {
      const change = !after.files.has(name) ? 'removed' : before.files.has(name) ? 'changed' : 'added';
      return { change, kind: 'file', name };
    }),
  ];
  return changes.sort((a, b) => KINDS.indexOf(a.kind) - KINDS.indexOf(b.kind) || byCodePoint(a.name, b.name));
}

function findRenames(removed: readonly Part[], added: readonly Part[]): Map<Part, Part> {
  const markKeys = ({ kind, marks }: Part) => marks.map((mark) => `${kind} ${mark}`);
  const byMark = groupBy(
    added.flatMap((part) => markKeys(part).map((key) => ({ key, part }))),
    ({ key }) => key,
  );
  const renames = new Map<Part, Part>();
  const taken = new Set<Part>();
  for (const from of removed) {
    const to = markKeys(from)
      .flatMap((key) => byMark.get(key) ?? [])
      .find(({ part }) => !taken.has(part))?.part;
    if (!to) continue;
    renames.set(from, to);
    taken.add(to);
  }
  return renames;
}

/** A command that became a skill, or a skill that keeps its old name as an alias, is still there for its callers. */
export function goneFrom(plugin: PluginParts, changes: readonly ReleaseChange[]): ReleaseChange[] {
  const { skills } = componentsOf(plugin);
  return changes.filter(({ change, kind, name }) => {
    if (change !== 'removed' || kind === 'file' || kind === 'hook' || kind === 'monitor') return false;
    return !((kind === 'skill' || kind === 'command') && skills.has(name));
  });
}
