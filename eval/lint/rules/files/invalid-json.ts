import type { Rule } from '../../rule.ts';

export const invalidJson: Rule = {
  id: 'invalid-json',
  severity: 'critical',
  why: 'The host rejects a JSON file with any syntax error, comments and trailing commas included. A file that only the plugin itself reads gets a WARNING.',
  bad: { '.mcp.json': '{ "mcpServers": {}, }\n' },
  good: { '.mcp.json': '{ "mcpServers": {} }\n' },
  *checkProject({ json }) {
    for (const { parsed, role, file } of json) {
      if ('data' in parsed) continue;
      const mayBeLenient = role === 'data' && !/(^|\/)package\.json$/.test(file.path);
      yield {
        at: parsed.at,
        message: `invalid JSON: ${parsed.message}`,
        help: parsed.message.includes('the limit') ? 'flatten it' : 'correct the syntax at this place',
        severity: mayBeLenient ? 'warning' : 'critical',
      };
    }
  },
};
