import { isDeepStrictEqual } from 'node:util';
import { MANIFEST_FILE } from '../core/host/files.ts';
import { jsonIn } from '../core/objects.ts';
import { byCodePoint } from '../core/text.ts';
import type { ChangedFile } from '../lint/rules/release/evidence.ts';
import type { PluginState } from './plugin-state.ts';
import { usesOf, type Use } from './file-use.ts';

/** The fields of a manifest that only describe the plugin. */
const CATALOG_FIELDS = `description displayName author homepage repository license keywords category tags icon
  documentationUrl supportUrl privacyPolicyUrl termsOfServiceUrl`.split(/\s+/);

/** The files whose change would matter to a user, sorted. `others` are the folders of the root's plugins and skills. */
export function changedFiles(before: PluginState, after: PluginState, others: readonly string[]): ChangedFile[] {
  const paths = [...new Set([...before.files.keys(), ...after.files.keys()])].filter(
    (path) => !isIdentical(path, before, after),
  );
  if (paths.length === 0) return [];
  const [useBefore, useAfter] = [usesOf(before, others), usesOf(after, others)];
  const useOf = (path: string): Use => {
    if (path === MANIFEST_FILE) return manifestChange(before, after);
    // The programs of an old release are not followed, so today's say what lay beside them.
    const use = after.files.has(path) || useBefore(path) === 'unknown' ? useAfter(path) : useBefore(path);
    return use === 'unused' || readsAlike(path, before, after) ? 'unused' : use;
  };
  return paths.sort(byCodePoint).flatMap((path) => {
    const use = useOf(path);
    return use === 'unused' ? [] : { path, use };
  });
}

function isIdentical(path: string, before: PluginState, after: PluginState): boolean {
  const [old, now] = [before.files.get(path), after.files.get(path)];
  return (
    old !== undefined && now !== undefined && [now.id, now.pointerId].includes(old.id) && old.canRun === now.canRun
  );
}

/** Layout means nothing in JSON. A script is the only file whose run bit and line ends matter. */
function readsAlike(path: string, before: PluginState, after: PluginState): boolean {
  const [old, now] = [before.read(path), after.read(path)];
  if (!old || !now) return false;
  if (old.bom !== now.bom || old.encoding !== now.encoding) return false;
  const value = path.endsWith('.json') ? jsonIn(old.text) : undefined;
  if (value !== undefined) return isDeepStrictEqual(value, jsonIn(now.text));
  if (old.text !== now.text) return false;
  if (!now.text.startsWith('#!') && !path.endsWith('.sh')) return true;
  // Carriage returns that were added may be the work of this checkout.
  const lostReturns = old.raw.includes('\r') && !now.raw.includes('\r');
  return !lostReturns && before.files.get(path)?.canRun === after.files.get(path)?.canRun;
}

/** A manifest that only repeats the marketplace entry changes nothing by coming or going. */
function manifestChange(before: PluginState, after: PluginState): Use {
  const fieldOf = ({ plugin: { manifest, entry } }: PluginState, key: string) =>
    manifest?.get(key).value ?? entry?.get(key).value;
  const keys = [before, after].flatMap(({ plugin }) => plugin.manifest?.members() ?? []).map(({ key }) => key);
  const changed = keys.filter(
    (key) => key !== 'version' && key !== '$schema' && !isDeepStrictEqual(fieldOf(before, key), fieldOf(after, key)),
  );
  if (changed.length === 0) return 'unused';
  return changed.every((key) => CATALOG_FIELDS.includes(key)) ? 'unknown' : 'sure';
}
