// Spoils each field of each host file in turn, and compares our verdict with the real loader's and validator's.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { FIELDS } from '../../eval/core/host/fields.ts';
import { projectRoot } from '../support/cli.ts';
import { folder } from '../support/folder.ts';
import * as VALID from '../support/generated-values.ts';
import { claude, startModel } from '../support/host.ts';
import { lintFolder, pluginFolder } from '../support/lint.ts';

const { keysOf, spoil } = VALID;
const SLOW = { timeout: 600_000 };
const MANIFEST = '.claude-plugin/plugin.json';
const MARKET = '.claude-plugin/marketplace.json';
const SHAPE_RULE = /^invalid-(manifest|manifest-path|marketplace|plugin-name|hook|mcp-server|lsp-server|monitor)$/;

/** The host loads these, and then the hook does nothing, the server cannot connect, or the install fails. */
const FAILS_LATER = /^(command hook command = ""|(http|sse) url = "(x|a b)"|github source\.repo = "(|x|a b)")$/;

/** This host drops it, and earlier ones that are still in use refuse the plugin. */
const isBadAuthor = (label, host, ours) => label.startsWith('author') && host === 'warning' && ours === 'critical';

const variantsOf = (values) => values.flatMap((value) => [[JSON.stringify(value), value], ...spoil(value)]);
const marketOf = (plugins) => ({ name: 'market', owner: { name: 'Tools team' }, plugins });
const validate = async (root) => (await claude(['plugin', 'validate', '--json', root])).report;
const errorsOf = ({ manifest, contents }) =>
  [manifest, ...contents].flatMap(({ file, errors }) => errors.map((error) => ({ ...error, file })));

/** The worst finding about a value's shape, by the number that `indexOf` gives it. */
async function ourVerdicts(root, indexOf, rules = SHAPE_RULE) {
  const verdicts = new Map();
  for (const finding of (await lintFolder(root)).findings.filter(({ rule }) => rules.test(rule))) {
    const index = indexOf(finding);
    if (finding.severity !== 'info' && verdicts.get(index) !== 'critical') verdicts.set(index, finding.severity);
  }
  return verdicts;
}

const differences = (labels, host, ours) =>
  labels.flatMap((label, index) => {
    const [wanted, given] = [host(index), ours.get(index) ?? 'fine'];
    return wanted === given || (given === 'critical' && FAILS_LATER.test(label)) || isBadAuthor(label, wanted, given)
      ? []
      : `${label}: host ${wanted}, ours ${given}`;
  });

const pluginNumber = (text) => Number(/\bp(\d+)\b/.exec(text)?.[1]);

/** Each case is `[label, files]`. What the loader refuses is CRITICAL, and what only the validator refuses a WARNING. */
async function comparePlugins(cases) {
  const files = cases.flatMap(([, own], index) =>
    Object.entries({ ...own, [MANIFEST]: { name: `p${index}`, ...own[MANIFEST] } }).map(([path, content]) => [
      `p${index}/${path}`,
      content,
    ]),
  );
  const entries = cases.map((_, index) => ({ name: `p${index}`, source: `./p${index}` }));
  const root = folder({ ...Object.fromEntries(files), [MARKET]: marketOf(entries) });
  const folders = entries.flatMap(({ name }) => ['--plugin-dir', join(root, name)]);
  const { url } = await startModel();
  const [session, report, ours] = await Promise.all([
    claude(['-p', 'hi', '--output-format', 'stream-json', '--verbose', ...folders], { url, cwd: folder() }),
    validate(root),
    ourVerdicts(root, ({ file }) => pluginNumber(file)),
  ]);
  const init = JSON.parse(session.stdout.split('\n').find((line) => line.includes('"subtype":"init"')));
  const refused = new Set(
    init.plugin_errors
      .filter(({ type }) => type !== 'dependency-unsatisfied')
      .map(({ plugin, path }) => pluginNumber(`${plugin} ${path}`)),
  );
  const invalid = new Set(
    errorsOf(report).map(({ file, path }) => Number(/^plugins\[(\d+)\]/.exec(path)?.[1] ?? pluginNumber(file))),
  );
  expect(refused.size).toBeGreaterThan(cases.length / 10);
  const host = (index) => (refused.has(index) ? 'critical' : invalid.has(index) ? 'warning' : 'fine');
  return differences(
    cases.map(([label]) => label),
    host,
    ours,
  );
}

test('the valid values use every field of every schema', () => {
  const schemas = join(projectRoot, 'eval/lint/schemas');
  const fieldsOf = (schema) =>
    typeof schema === 'object'
      ? [...Object.keys(schema.properties ?? {}), ...Object.values(schema).flatMap(fieldsOf)]
      : [];
  const fields = readdirSync(schemas).flatMap((name) =>
    fieldsOf(JSON.parse(readFileSync(join(schemas, name), 'utf8'))),
  );
  const used = new Set([...keysOf(Object.values(VALID)), 'matcher']);
  expect(fields.filter((field) => !used.has(field))).toEqual([]);
});

test('plugin.json', SLOW, async () => {
  const cases = variantsOf(VALID.MANIFEST_PARTS).map(([label, part]) => [label, { [MANIFEST]: part }]);
  expect(await comparePlugins(cases)).toEqual([]);
});

test('hooks, monitors and LSP servers', SLOW, async () => {
  const hooksFile = (group) => ({ 'hooks/hooks.json': { hooks: { PreToolUse: [group] } } });
  const cases = [
    ...VALID.HANDLERS.flatMap((handler) =>
      variantsOf([handler]).map(([label, each]) => [`${handler.type} hook ${label}`, hooksFile({ hooks: [each] })]),
    ),
    ...variantsOf([{ matcher: 'Bash', hooks: [] }]).map(([label, group]) => [`group ${label}`, hooksFile(group)]),
    ...variantsOf(VALID.MONITORS).map(([label, each]) => [`monitor ${label}`, { 'monitors/monitors.json': [each] }]),
    ['LSP at a path with a space', { [MANIFEST]: { lspServers: { go: { ...VALID.LSP_SERVER, command: '/a b' } } } }],
    // Only in the manifest does the host report a bad LSP server.
    ...variantsOf([VALID.LSP_SERVER]).map(([label, go]) => [`LSP ${label}`, { [MANIFEST]: { lspServers: { go } } }]),
  ];
  expect(await comparePlugins(cases)).toEqual([]);
});

test('MCP servers', SLOW, async () => {
  const cases = VALID.MCP_SERVERS.flatMap((server) =>
    variantsOf([server]).map(([label, each]) => [`${server.type} ${label}`, { '.mcp.json': { mcpServers: { each } } }]),
  );
  expect(await comparePlugins(cases)).toEqual([]);
});

test('marketplace entries', SLOW, async () => {
  const cases = VALID.ENTRY_PARTS.flatMap((part) =>
    variantsOf([part]).map(([label, each]) => [`${part.source?.source ?? 'entry'} ${label}`, each]),
  );
  const source = { source: 'npm', package: 'notes' };
  const lines = cases.map(([, part], index) => JSON.stringify({ name: `p${index}`, source, ...part }));
  const root = folder({ [MARKET]: JSON.stringify(marketOf([])).replace('[]', () => `[\n${lines.join(',\n')}\n]`) });
  const invalid = new Set(
    errorsOf(await validate(root)).map(({ path }) => Number(/^plugins[.[](\d+)/.exec(path)?.[1])),
  );
  const ours = await ourVerdicts(root, ({ line }) => line - 2);
  const host = (index) => (invalid.has(index) ? 'critical' : 'fine');
  expect(
    differences(
      cases.map(([label]) => label),
      host,
      ours,
    ),
  ).toEqual([]);
});

test("a marketplace's own fields", SLOW, async () => {
  const found = [];
  // One file takes one run, so each run spoils all the fields alike.
  for (const probe of [5, true, null, 'x', [], [5], {}]) {
    const all = (value) => Object.fromEntries(Object.keys(value).map((key) => [key, probe]));
    const { owner, metadata } = VALID.MARKETPLACE;
    const inner = { ...VALID.MARKETPLACE, owner: all(owner), metadata: all(metadata) };
    for (const market of [{ ...all(VALID.MARKETPLACE), plugins: [] }, inner]) {
      const root = folder({ [MARKET]: market });
      const [report, { findings }] = await Promise.all([validate(root), lintFolder(root)]);
      const host = errorsOf(report).map(({ path }) => path.replace(/\.0$|\.name$/, ''));
      const ours = findings
        .filter(({ rule }) => SHAPE_RULE.test(rule))
        .map(({ message }) => message.split(' ')[0].replace(/\[0\]$|\.name$/, ''));
      const onlyIn = (a, b) => a.filter((path) => !b.includes(path));
      found.push(...[...onlyIn(host, ours), ...onlyIn(ours, host)].map((path) => `${path} = ${JSON.stringify(probe)}`));
    }
  }
  expect(found).toEqual([]);
});

test('front matter', SLOW, async () => {
  const places = { skill: 'skills/p#/SKILL.md', command: 'commands/p#.md', agent: 'agents/p#.md' };
  const cases = Object.keys(places).flatMap((kind) =>
    Object.keys(FIELDS[kind]).flatMap((key) =>
      [5, true, 'x', ['x'], [5], { a: 'x' }].map((value) => ({ kind, key, value })),
    ),
  );
  const pages = cases.map(({ kind, key, value }, index) => {
    const fields = Object.entries({ description: `Does job ${index}.`, [key]: value });
    const lines = fields.map(([name, each]) => `${name}: ${JSON.stringify(each)}\n`);
    return [places[kind].replace('#', String(index)), `---\n${lines.join('')}---\nGo.\n`];
  });
  const root = pluginFolder(Object.fromEntries(pages));
  const invalid = new Set(errorsOf(await validate(root)).map(({ file }) => pluginNumber(file)));
  const ours = await ourVerdicts(root, ({ file }) => pluginNumber(file), /^invalid-field-value$/);
  // The validator checks only a few fields. The host drops a bad value of any other without a word.
  const marked = new Map(
    [...ours.keys()]
      .filter((index) => FIELDS[cases[index].kind][cases[index].key].validated)
      .map((index) => [index, 'invalid']),
  );
  const labels = cases.map(({ kind, key, value }) => `${kind} ${key} = ${JSON.stringify(value)}`);
  expect(invalid.size).toBeGreaterThan(20);
  expect(differences(labels, (index) => (invalid.has(index) ? 'invalid' : 'fine'), marked)).toEqual([]);
});
