import { isRecord, listIn, lookUp, recordIn, type JsonObject } from '../../core/objects.ts';
import { listChoices, quote } from '../../core/text.ts';

/** The part of a JSON Schema that decides which calls are valid. What it leaves out is open. */
export interface Outline {
  readonly type?: string | readonly string[];
  readonly enum?: readonly unknown[];
  readonly items?: Outline;
  readonly properties?: Readonly<Record<string, Outline>>;
  readonly required?: readonly string[];
}

/** By the name of each tool. */
export type ToolOutlines = Readonly<Record<string, Outline>>;

/** A schema can refer to itself, and grow with each step. */
const MOST_DEPTH = 5;
const MOST_PARTS = 2000;

export const outlineTools = (tools: readonly { name: string; inputSchema: JsonObject }[]): ToolOutlines =>
  Object.fromEntries(tools.map(({ name, inputSchema }) => [name, outlineOf(inputSchema)]));

function outlineOf(root: JsonObject): Outline {
  let parts = 0;
  /** The alternatives of a schema, each with no choice or reference of its own. */
  function branchesOf(schema: JsonObject, hops = 0): JsonObject[] {
    if (hops > MOST_DEPTH || ++parts > MOST_PARTS) return [{}];
    const { $ref, anyOf, oneOf, allOf, ...own } = schema;
    const steps = typeof $ref === 'string' && $ref.startsWith('#/') ? $ref.split('/').slice(1) : undefined;
    const target = steps?.reduce<unknown>((part, step) => lookUp(recordIn(part), step), root);
    const inner = [target, anyOf, oneOf, listIn(allOf).length === 1 && allOf].flat().filter(isRecord);
    return inner.length > 0 ? inner.flatMap((each) => branchesOf({ ...own, ...each }, hops + 1)) : [own];
  }
  function outline(schemas: readonly unknown[], depth: number): Outline {
    const branches = schemas.flatMap((schema) => branchesOf(recordIn(schema)));
    const inAll = <T>(read: (branch: JsonObject) => readonly T[]) =>
      branches.every((each) => read(each).length > 0) ? [...new Set(branches.flatMap(read))] : [];
    const types = inAll(({ type = [] }) => [type].flat().map(String));
    const choices = inAll((each) =>
      'const' in each ? [each.const] : each.type === 'null' ? [null] : listIn(each.enum),
    );
    const inside = depth < MOST_DEPTH ? branches : [];
    const objects = inside.filter(({ properties }) => isRecord(properties));
    const names = [...new Set(objects.flatMap(({ properties }) => Object.keys(recordIn(properties))))];
    const propertyOf = (name: string) => objects.flatMap(({ properties }) => lookUp(recordIn(properties), name) ?? []);
    const required = names.filter((name) => objects.every((each) => listIn(each.required).includes(name)));
    const items = inside.map((each) => each.items).filter(isRecord);
    return {
      ...(types.length > 0 && depth > 0 && { type: types.length > 1 ? types : types[0] }),
      ...(choices.length > 0 && { enum: choices }),
      ...(items.length > 0 && { items: outline(items, depth + 1) }),
      ...(names.length > 0 && {
        properties: Object.fromEntries(names.map((name) => [name, outline(propertyOf(name), depth + 1)])),
      }),
      ...(required.length > 0 && { required }),
    };
  }
  return outline([root], 0);
}

/** Each way in which a call that was valid no longer is. What was added breaks nothing. */
export const breaksBetween = (before: ToolOutlines, now: ToolOutlines): string[] =>
  Object.entries(before).flatMap(([name, was]) => {
    const is = lookUp(now, name);
    if (!is) return `the tool ${quote(name)} is gone`;
    return [...breaksIn(was, is, '')].map((clause) => `in the tool ${quote(name)}, ${clause}`);
  });

function* breaksIn(was: Outline, is: Outline, path: string): Generator<string> {
  const types = [is.type ?? []].flat();
  const takes = (type: string) => types.includes(type) || (type === 'integer' && types.includes('number'));
  const lostTypes = types.length > 0 ? [was.type ?? []].flat().filter((type) => !takes(type)) : [];
  if (lostTypes.length > 0) return yield `${quote(path)} no longer takes the type ${listChoices(lostTypes)}`;
  const choices = is.enum?.map((each) => JSON.stringify(each));
  const lost = (was.enum ?? []).filter((each) => choices && !choices.includes(JSON.stringify(each)));
  if (lost.length > 0) yield `${quote(path)} no longer takes ${listChoices(lost.map(quote))}`;
  if (was.items && is.items) yield* breaksIn(was.items, is.items, `${path}[]`);
  const pathOf = (name: string) => (path ? `${path}.${name}` : name);
  // An inner object that no longer lists its properties takes any.
  for (const [name, property] of Object.entries(is.properties || !path ? (was.properties ?? {}) : {})) {
    const present = lookUp(is.properties ?? {}, name);
    if (present) yield* breaksIn(property, present, pathOf(name));
    else yield `the parameter ${quote(pathOf(name))} is gone`;
  }
  for (const name of is.required ?? [])
    if (!was.required?.includes(name)) yield `the parameter ${quote(pathOf(name))} is now required`;
}
