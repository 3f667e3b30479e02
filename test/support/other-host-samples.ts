// Skills and manifests, each with the hosts that refuse it. The unit tests hold our rules to these tables, and
// test/e2e/other-hosts.test.ts holds the real programs to them.
const DESCRIPTION = 'description: Ships a release.';
const page = (fields) => `---\nname: NAME\n${fields}\n---\nTag it.\n`;
const adding = (fields) => page(`${DESCRIPTION}\n${fields}`);
const named = (name) => `---\nname: ${name}\n${DESCRIPTION}\n---\nTag it.\n`;
const PLAIN = page(DESCRIPTION);

const SKILLS = {
  plain: [PLAIN, ''],
  crlf: [PLAIN.replaceAll('\n', '\r\n'), ''],
  bom: [`\uFEFF${PLAIN}`, 'codex'],
  'utf-16': [`\uFEFF${PLAIN}`, 'codex copilot', 'utf16le'],
  'latin-1': [page('description: Orders a café.'), 'codex', 'latin1'],
  'no-front-matter': ['Tag it.\n', 'codex gemini copilot'],
  'empty-front-matter': ['---\n---\nTag it.\n', 'codex gemini'],
  'blank-line-first': [`\n${PLAIN}`, 'codex gemini copilot'],
  unclosed: [PLAIN.replace('\n---', ''), 'codex gemini copilot'],
  'long-fence': [PLAIN.replace('\n---', '\n----'), 'codex gemini copilot'],
  'indented-fence': [PLAIN.replace('\n---', '\n  ---'), 'gemini copilot'],
  'space-after-fence': [PLAIN.replaceAll('---', '--- '), ''],
  'no-body': [PLAIN.replace('\nTag it.\n', ''), ''],
  dashes: [page('description: Ships --- fast.'), ''],
  anchor: [adding('x: &a 1\ny: *a'), ''],
  colon: [page('description: Ships: tags it.'), 'copilot'],
  'nested-colon': [adding('metadata:\n  note: a: b'), 'copilot'],
  'later-colon': [page('description: Ships\n  it: tags it.'), 'codex copilot'],
  'last-colon': [page('description: Ships it:'), 'codex copilot'],
  backtick: [page('description: `ships` it'), 'copilot'],
  star: [page('description: *ships* it'), 'codex copilot'],
  'two-brackets': [adding('argument-hint: [a] [b]'), 'copilot'],
  'open-quote': [page('description: "Ships it'), 'codex copilot'],
  'after-quote': [page('description: "Ships" it: now'), 'codex copilot'],
  unindented: [adding('example text'), 'codex copilot'],
  tab: [adding('metadata:\n\ta: b'), 'codex copilot'],
  'two-descriptions': [adding(DESCRIPTION), 'codex copilot'],
  'two-others': [adding('x: 1\nx: 2'), 'copilot'],
  'no-description': [page('license: MIT'), 'codex gemini'],
  'empty-description': [page('description: ""'), 'codex'],
  'null-description': [page('description:'), 'codex copilot'],
  'list-description': [page('description: [a, b]'), 'codex copilot'],
  'number-description': [page('description: 12'), 'copilot'],
  'longest-description': [page(`description: ${'é'.repeat(1024)}`), ''],
  'longest-block': [page(`description: |\n  ${'a'.repeat(1024)}`), ''],
  'long-block': [page(`description: |\n  ${'a'.repeat(1024)}\nlicense: MIT`), 'copilot'],
  'long-description': [page(`description: ${'a'.repeat(1025)}`), 'copilot'],
  'long-in-emoji': [page(`description: ${'😀'.repeat(600)}`), 'copilot'],
  'no-name': [`---\n${DESCRIPTION}\n---\nTag it.\n`, 'gemini'],
  'null-name': [named(''), 'copilot'],
  'free-name': [named('My name_is.a:NAME'), ''],
  'bracket-name': [named('NAME (x)'), 'copilot'],
  'number-name': [named('123'), 'copilot'],
  'list-name': [named('[a]'), 'codex copilot'],
  'longest-name': [named('a'.repeat(64)), ''],
  'long-name': [named('b'.repeat(65)), 'codex copilot'],
  'list-hint': [adding('argument-hint: [file]'), 'copilot'],
  'null-hint': [adding('argument-hint:'), ''],
  'list-tools': [adding('allowed-tools: [Read]'), ''],
  'null-tools': [adding('allowed-tools:'), 'copilot'],
  'map-tools': [adding('allowed-tools: [a: b]'), 'copilot'],
  'yes-flag': [adding('user-invocable: yes'), 'copilot'],
  'quoted-flag': [adding('disable-model-invocation: "false"'), 'copilot'],
  'text-metadata': [adding('metadata: none'), 'codex'],
  'null-metadata': [adding('metadata:'), ''],
};

const skillFile = (name, text = PLAIN, encoding = 'utf8') => Buffer.from(text.replace('NAME', name), encoding);

export const SKILL_NAMES = Object.keys(SKILLS).sort();
export const skillsDroppedBy = (host) => SKILL_NAMES.filter((name) => SKILLS[name][1].includes(host));

const MANIFESTS = ['.codex-plugin/plugin.json', 'gemini-extension.json', '.github/plugin/plugin.json'];

/** A plugin in the folder `name`, with the same manifest for each host. Text is written as it is. */
export function pluginFiles(name, manifest, files) {
  const content = typeof manifest === 'string' ? manifest : { name, version: '1.0.0', ...manifest };
  const all = { ...Object.fromEntries(MANIFESTS.map((path) => [path, content])), ...files };
  return Object.fromEntries(Object.entries(all).map(([path, each]) => [`plugins/${name}/${path}`, each]));
}

const skillsAt = (...folders) =>
  Object.fromEntries(folders.map((path) => [`${path}/SKILL.md`, skillFile(path.split('/').at(-1))]));

/** Each has a skill in `skills/` and one in `extra/`. */
const PLUGINS = {
  'other-folder': { skills: './extra' },
  'one-skill': { skills: ['./extra/one-skill-extra'] },
  'no-dot': { skills: 'extra' },
  'dead-path': { skills: './gone' },
  'dead-hooks': { hooks: './gone.json', contextFileName: 'gone.md' },
  'no-version': { version: undefined },
  'number-version': { version: 1 },
  'spaced-version': { version: 'v one' },
  'spaced-name': { name: 'a b' },
  dotted_name: {},
  renamed: { name: 'different' },
  comma: '{ "name": "comma", "version": "1.0.0", }',
  marked: '\uFEFF{ "name": "marked", "version": "1.0.0" }',
};

export const PLUGIN_NAMES = ['samples', 'layout', ...Object.keys(PLUGINS)];

/** A marketplace with all the samples. */
export const SAMPLE_FILES = Object.assign(
  {
    '.agents/plugins/marketplace.json': {
      name: 'tools',
      plugins: PLUGIN_NAMES.map((name) => ({ name, source: { source: 'local', path: `./plugins/${name}` } })),
    },
  },
  pluginFiles(
    'samples',
    {},
    Object.fromEntries(
      Object.entries(SKILLS).map(([name, [text, , encoding]]) => [
        `skills/${name}/SKILL.md`,
        skillFile(name, text, encoding),
      ]),
    ),
  ),
  pluginFiles(
    'layout',
    {},
    {
      ...skillsAt('skills/outer', 'skills/outer/inner', 'skills/group/deep', 'skills/.hidden', 'real/linked'),
      'skills/linked': '-> ../real/linked',
    },
  ),
  ...Object.entries(PLUGINS).map(([name, manifest]) =>
    pluginFiles(name, manifest, skillsAt(`skills/${name}-usual`, `extra/${name}-extra`)),
  ),
);
