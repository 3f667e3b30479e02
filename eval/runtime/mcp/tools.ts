// Which of a server's tools Claude Code 2.1.358 gives the model, and in what form. test/e2e/servers.test.ts checks it.
import validateSchema from 'virtual:validators/draft-2020-12';
import { isRecord, listIn, recordIn, type JsonObject } from '../../core/objects.ts';
import { quote } from '../../core/text.ts';

interface Tool {
  /** The server's own name for it. */
  readonly name: string;
  readonly description: string;
  readonly inputSchema: JsonObject;
}

export interface DroppedTool {
  readonly name: string;
  /** Why the model never sees it, as a clause. */
  readonly reason: string;
}

export interface Offer {
  readonly tools: readonly Tool[];
  readonly dropped: readonly DroppedTool[];
  readonly instructions: string;
}

const MOST_NAME = 128;
const MOST_TEXT = 4096;
const PARAMETER_NAME = /^[\w.-]{1,64}$/;
const DRAFT_2020 = /\/draft\/2020-12\//;

const cut = (text: string): string => (text.length > MOST_TEXT ? `${text.slice(0, MOST_TEXT)}… [truncated]` : text);

const withoutNulls = (value: unknown): JsonObject =>
  Object.fromEntries(Object.entries(recordIn(value)).filter(([, each]) => each !== null));

/** `listed` is as the server gave it. `fullNameOf` gives the name that the model would call. */
export function offerOf(listed: readonly unknown[], instructions: string, fullNameOf: (name: string) => string): Offer {
  const tools = new Map<string, Tool>();
  const dropped: DroppedTool[] = [];
  for (const { name, description = '', inputSchema, _meta } of listed.map(withoutNulls)) {
    // A server may keep a tool for its own user interface.
    const { visibility = ['model'] } = recordIn(recordIn(_meta).ui);
    if (!listIn(visibility).includes('model')) continue;
    if (typeof name !== 'string') dropped.push({ name: '', reason: 'it has no name' });
    else if (typeof description !== 'string') dropped.push({ name, reason: 'its description is not a string' });
    else if (!isRecord(inputSchema)) dropped.push({ name, reason: 'it has no inputSchema' });
    else {
      const tool = { name, description: cut(description), inputSchema: flatten(withoutNulls(inputSchema)) };
      const fullName = fullNameOf(name);
      const reason = faultOf(fullName, tool.inputSchema);
      if (reason) dropped.push({ name, reason });
      else if (!tools.has(fullName)) tools.set(fullName, tool);
    }
  }
  return { tools: [...tools.values()], dropped, instructions: cut(instructions) };
}

/** The API takes no choice at the top of a schema, so the parameters of each branch are put together. */
function flatten(schema: JsonObject): JsonObject {
  const { allOf, anyOf, oneOf, ...rest } = schema;
  if (!allOf && !anyOf && !oneOf) return schema;
  const partsOf = (...lists: unknown[]) => [rest, ...lists.flatMap(listIn).map(recordIn)];
  const parameters = partsOf(allOf, anyOf, oneOf).flatMap(({ properties }) => Object.entries(recordIn(properties)));
  const required = new Set(partsOf(allOf).flatMap((part) => listIn(part.required)));
  return { ...rest, properties: Object.fromEntries(parameters), required: [...required] };
}

function faultOf(fullName: string, schema: JsonObject): string | undefined {
  const { type, properties = {}, required = [], $schema } = schema;
  if (fullName.length > MOST_NAME) return `its full name has ${fullName.length} characters; the limit is ${MOST_NAME}`;
  if (type !== 'object') return 'its inputSchema lacks "type": "object"';
  if (!isRecord(properties)) return 'its inputSchema/properties must be object';
  if (!Array.isArray(required)) return 'its inputSchema/required must be array';
  const odd = Object.keys(properties).find((key) => !PARAMETER_NAME.test(key));
  if (odd !== undefined) return `the parameter name ${quote(odd)} is not 1 to 64 letters, digits, "_", "." or "-"`;
  // A schema of another draft goes unchecked.
  if (($schema !== undefined && !DRAFT_2020.test(String($schema))) || validateSchema(schema)) return undefined;
  return `its inputSchema${validateSchema.errors?.[0]?.instancePath} is not valid in JSON Schema 2020-12`;
}
