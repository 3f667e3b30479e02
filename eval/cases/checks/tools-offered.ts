import { breaksBetween, type ToolOutlines } from '../../runtime/mcp/tool-breaks.ts';
import type { Expectation } from './check.ts';

const NAMES = { type: 'array', items: { type: 'string' } };
const OUTLINE = { $ref: '#/definitions/outline' };

/** For the published schemas, where `OUTLINE` points to it. */
export const OUTLINE_SCHEMA = {
  type: 'object',
  properties: {
    type: { ...NAMES, type: ['string', 'array'] },
    enum: { type: 'array' },
    items: OUTLINE,
    properties: { type: 'object', additionalProperties: OUTLINE },
    required: NAMES,
  },
  additionalProperties: false,
};

export const toolsOffered: Expectation = {
  schema: {
    description: 'The names of tools that the server must offer; or each name with the calls that the tool must take.',
    type: ['array', 'object'],
    items: { type: 'string' },
    additionalProperties: OUTLINE,
  },
  compile: ({ value }) =>
    Object.keys(value as object).length === 0
      ? []
      : [
          {
            needs: 'server',
            test({ output }) {
              const now = output?.tools ?? {};
              const wanted = Array.isArray(value)
                ? Object.fromEntries(value.map((name: string) => [name, now[name] ?? {}]))
                : (value as ToolOutlines);
              return breaksBetween(wanted, now).map((each) => `toolsOffered: ${each}`);
            },
          },
        ],
};
