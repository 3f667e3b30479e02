// Valid values that use every field of the host's JSON files, and the ways to spoil one field at a time.

const PROBES = [5, 0, -1, 1.5, true, null, '', 'x', 'a b', [], ['x'], [5], {}, { a: 'x' }, { a: 5 }, undefined];

const isObject = (value) => typeof value === 'object' && value !== null;

/** Copies of a value with one part replaced or left out, each as `[label, copy]`. */
export function* spoil(value, label = '') {
  for (const [key, part] of Object.entries(value)) {
    const path = label ? `${label}.${key}` : key;
    const withPart = (other) => (Array.isArray(value) ? value.with(Number(key), other) : { ...value, [key]: other });
    for (const probe of PROBES) {
      if (probe !== undefined || !Array.isArray(value)) yield [`${path} = ${JSON.stringify(probe)}`, withPart(probe)];
    }
    if (isObject(part)) for (const [deeper, copy] of spoil(part, path)) yield [deeper, withPart(copy)];
  }
  if (!Array.isArray(value)) yield [`${label ? `${label}.` : ''}madeUp = 5`, { ...value, madeUp: 5 }];
}

export const keysOf = (value) =>
  isObject(value) ? Object.entries(value).flatMap(([key, part]) => [key, ...keysOf(part)]) : [];

const URL = 'http://127.0.0.1:9/x';
const PERSON = { name: 'Tools team', email: 'tools@example.com', url: 'https://example.com' };
const OPTION = { type: 'string', title: 'Tone', description: 'How to write' };
const MONITOR = { name: 'log', command: 'true', description: 'The log', when: 'always' };

/** Each is tried in a manifest of its own. */
export const MANIFEST_PARTS = [
  ...['$schema', 'version', 'displayName', 'description', 'license'].map((key) => ({ [key]: '1.0.0' })),
  ...['homepage', 'repository', 'documentationUrl', 'supportUrl', 'privacyPolicyUrl', 'termsOfServiceUrl'].map(
    (key) => ({ [key]: 'https://example.com' }),
  ),
  ...['skills', 'commands', 'outputStyles', 'workflows', 'themes', 'hooks', 'mcpServers', 'lspServers'].map((key) => ({
    [key]: [],
  })),
  { agents: [] },
  { monitors: [] },
  { icon: 'https://example.com/icon.png' },
  { types: undefined },
  { author: PERSON },
  { keywords: ['notes'] },
  { defaultEnabled: true },
  { settings: {} },
  { metadata: {} },
  { binaries: {} },
  { network: { hosts: ['localhost'] } },
  { optionalDependencies: ['notes'] },
  { engines: { 'claude-code': '>=1.0.0' } },
  { dependencies: [{ name: 'other', version: '^1.0.0', marketplace: 'market' }] },
  { channels: [{ server: 'chat', displayName: 'Chat', userConfig: {} }] },
  {
    commands: {
      hi: {
        content: 'Say hi.',
        description: 'Greets',
        argumentHint: 'x',
        model: 'haiku',
        allowedTools: ['Read'],
        source: undefined,
      },
    },
  },
  { userConfig: { tone: { ...OPTION, required: false, sensitive: false, multiple: false, default: 'dry' } } },
  { userConfig: { choice: { ...OPTION, options: ['dry'], required: true } } },
  { userConfig: { size: { ...OPTION, type: 'number', min: 1, max: 9 } } },
  {
    experimental: { themes: [], outputStyles: [], evals: [], monitors: [], syntaxHighlighting: { hljsLanguages: [] } },
  },
  { userConfig: { preset: { ...OPTION, options: ['dry', 'wet'], default: 'dry' } } },
];

export const HANDLERS = [
  { type: 'command', command: 'true', if: 'Bash', statusMessage: 'Checking', timeout: 5, once: false },
  { type: 'command', command: 'true', args: ['a'], async: false, asyncRewake: false, onFailure: 'block' },
  { type: 'command', command: 'true', shell: 'bash' },
  { type: 'http', url: URL, headers: { a: 'b' }, allowedEnvVars: ['A'], onFailure: 'block' },
  { type: 'mcp_tool', server: 'a', tool: 'b', input: {}, onFailure: 'block' },
  { type: 'prompt', prompt: 'Check it.', model: 'haiku', continueOnBlock: true },
  { type: 'agent', prompt: 'Check it.', model: 'haiku' },
];

export const MCP_SERVERS = [
  { type: 'stdio', command: 'true', args: ['a'], env: { A: 'b' }, timeout: 5000, alwaysLoad: true },
  { type: 'http', url: URL, headers: { a: 'b' }, headersHelper: 'true', timeout: 5000, alwaysLoad: true },
  {
    type: 'sse',
    url: URL,
    oauth: { clientId: 'a', callbackPort: 8080, scopes: 'a', authServerMetadataUrl: 'https://127.0.0.1:9/x' },
  },
];

export const LSP_SERVER = {
  command: 'true',
  args: ['a'],
  extensionToLanguage: { '.go': 'go' },
  env: { A: 'b' },
  transport: 'stdio',
  initializationOptions: {},
  settings: {},
  workspaceFolder: '.',
  startupTimeout: 5000,
  shutdownTimeout: 5000,
  requestTimeout: 5000,
  maxRestarts: 2,
  restartOnCrash: true,
  diagnostics: true,
};

export const MONITORS = [MONITOR];

const GIT = { ref: 'main', sha: 'a'.repeat(40) };

/** Each is tried in an entry of its own. No source is fetched. */
export const ENTRY_PARTS = [
  { category: 'tools', tags: ['notes'], strict: true },
  { relevance: { topic: 'Notes', signals: { cli: ['notes'] } } },
  {
    source: { source: 'archive', url: 'https://example.com/notes.zip' },
    strict: false,
    headers: { a: 'b' },
    headersHelper: 'true',
  },
  { source: { source: 'github', repo: 'example/notes', ...GIT } },
  { source: { source: 'url', url: 'https://example.com/notes.git', ...GIT } },
  { source: { source: 'git-subdir', url: 'https://example.com/notes.git', path: 'notes', ...GIT } },
  { source: { source: 'npm', package: 'notes', version: '1.0.0', registry: 'https://example.com' } },
  { source: { source: 'archive', url: 'https://example.com/notes.zip', sha256: 'a'.repeat(64) } },
  { source: { source: 'command', command: 'true', timeout: 5, mode: 'copy' } },
];

export const MARKETPLACE = {
  $schema: 'https://example.com/schema.json',
  name: 'market',
  version: '1.0.0',
  description: 'Tools',
  owner: PERSON,
  metadata: { pluginRoot: './plugins', version: '1.0.0', description: 'Tools' },
  renames: {},
  allowCrossMarketplaceDependenciesOn: ['other'],
  forceRemoveDeletedPlugins: true,
  plugins: [],
};
