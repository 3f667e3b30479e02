import { expect, test } from 'vitest';
import { LISTING_LIMITS } from '../../eval/core/host/limits.ts';
import { isOn, listingText } from '../../eval/lint/field-values.ts';
import { quotingFix } from '../../eval/lint/rules/front-matter/quoting-fix.ts';
import { described, edited, markdown, SKILL, skillDocument } from '../support/documents.ts';
import { claude, promptOf, startModel } from '../support/host.ts';
import { lintFolder, pluginFolder } from '../support/lint.ts';

// prettier-ignore
const DESCRIPTIONS = [
  'plain', 'a---b', '"a --- b"', '|\n  a\n  ---\n  b', 'a #b', 'a#b', '#a', 'a: b', 'a: b #c', 'a:', '@a', '`a` b', '*a',
  '**a** b', '&a b', '!a b', '- a', '[a] b', '[a] [b]', '[a]', '{a}', '"a" b', '"a" b: c', '"a', '"a: b', "'it's'", '"\\d"',
  'a\n  b', 'a: b\n  c', 'a\n  b: c', 'a\nb', '"a\nb"', '"a\n b"', '>-\n  a\n\n  b', '|\na', '12', '1.50', '010', '1_000',
  '2024-01-01', 'true', 'null', '""', 'a\ndescription: b', 'a #c\nx: y: z', '>\n  a\nx: [y] [z]', '|\n  a\nx:\n\ty: z',
  'a\nx:\n\ty: z', 'a\nx2: y: z', 'a\nx:\n  - *.ts', 'a\nx: [*.ts]', 'a\nx: [y,\nz]', 'a\nx: [\n  y\n]', 'a\nx:y',
  'a\nx: [y] <z>', 'a\nx: &x [*x]', 'a\nwhen_to_use: [b, c]', 'a\nwhen-to-use: b',
  ...['true', '"Yes"', 'on', '1', 'y', '2', '[true]'].map((value) => `a\ndisable-model-invocation: ${value}`),
];
const FENCES = [
  '--- \t\n\n%\n---\n',
  '\n---\n%\n---\n',
  '----\n%\n---\n',
  '---yaml\n%\n---\n',
  '---\n%---\n',
  '---\n%\n',
];

const squeeze = (text) => text.replace(/\s+/g, ' ').trim();
const skillsOf = (texts) => Object.fromEntries(texts.map((text, i) => [`skills/s${i}/SKILL.md`, text]));

async function requestsFor(files, prompt = 'hello', answer = undefined) {
  const model = await startModel(answer);
  await claude(['-p', prompt, '--plugin-dir', pluginFolder(files)], { url: model.url });
  return model.requests;
}

/** What the host tells the model about each skill; empty for one that it does not list. */
async function hostListing(texts) {
  const prompt = promptOf((await requestsFor(skillsOf(texts))).at(-1));
  return texts.map((_, i) => squeeze(new RegExp(`^- demo:s${i}: ([^]*?)(?=^- )`, 'm').exec(prompt)?.[1] ?? ''));
}

test.each(['\n', '\r\n'])('our fields are what the host lists, with %j line ends', async (lineEnd) => {
  const texts = [
    ...DESCRIPTIONS.map((value) => markdown(`description: ${value}`)),
    ...FENCES.map((frame) => frame.replace('%', 'description: a')),
  ].map((text) => text.replaceAll('\n', lineEnd));
  const ours = texts.map(skillDocument).map((document) => {
    return isOn(document.fields.get('disable-model-invocation')) ? '' : squeeze(listingText(document));
  });
  const byText = (listing) => Object.fromEntries(texts.map((text, i) => [text, listing[i]]));
  expect(byText(ours)).toEqual(byText(await hostListing(texts)));
});

test('after the quoting fix, the host lists the whole description', async () => {
  const values = ['a #1 b', 'a --- b ---- c', 'say: "x"', `it's: "C:\\x"`, '!a b'];
  const texts = values
    .map((value) => markdown(`description: ${value}`))
    .map((text) => edited(text, quotingFix(skillDocument(text)).edits));
  expect(await hostListing(texts)).toEqual(values);
});

test('the host cuts an entry, and stops describing skills, where we say', async () => {
  const skill = (length) => markdown(`description: ${'x'.repeat(length)}`);
  const edge = await hostListing([skill(LISTING_LIMITS.entry), skill(LISTING_LIMITS.entry + 1)]);
  expect(edge.map((text) => text.at(-1))).toEqual(['x', '…']);
  for (const count of [22, 24]) {
    const texts = Array(count).fill(skill(1000));
    const { findings } = await lintFolder(pluginFolder(skillsOf(texts)));
    expect(findings.some(({ rule }) => rule === 'overfull-listing')).toBe((await hostListing(texts)).includes(''));
  }
});

test('arguments count from 0, reach into code, and can be escaped', async () => {
  const body = '<$0 `$1` \\$1 $1a $0.10 $1,000 $2 ${ARGUMENTS} $CLAUDE_PLUGIN_ROOT>';
  const requests = await requestsFor({ [SKILL]: described('', body) }, '/demo:ship X Y');
  expect(promptOf(requests.at(-1))).toContain('<X `Y` $1 $1a $0.10 $1,000 $2 ${ARGUMENTS} $CLAUDE_PLUGIN_ROOT>');
});

test('a forked skill finds its plugin’s agent only by the prefixed name', async () => {
  const runsIn = async (agent) => {
    const files = {
      [SKILL]: described(`context: fork\nagent: ${agent}`),
      'agents/own.md': described('', 'OWN PROMPT'),
    };
    return (await requestsFor(files, '/demo:ship')).map(({ system }) => JSON.stringify(system).includes('OWN PROMPT'));
  };
  expect([await runsIn('demo:own'), await runsIn('own'), await runsIn('demo:gone')]).toEqual([[true], [false], []]);
});

test('a skill.md among commands hides the others', async () => {
  const listed = async (name) => {
    const files = { 'commands/tag.md': markdown('description: Tags.'), [`commands/${name}.md`]: described('') };
    return promptOf((await requestsFor(files)).at(-1)).includes('demo:tag');
  };
  expect([await listed('skill'), await listed('new-skill')]).toEqual([false, true]);
});

test('the model is offered a skill in place of a command of its name that only users start', async () => {
  const listed = async (field) => {
    const files = {
      [SKILL]: markdown('description: The skill.'),
      'commands/ship.md': markdown(`description: The command.\n${field}`),
    };
    return /^- demo:ship: (.*)/m.exec(promptOf((await requestsFor(files)).at(-1)))?.[1];
  };
  expect([await listed('disable-model-invocation: true'), await listed('')]).toEqual(['The skill.', 'The command.']);
});

test('a skill loads with zero bytes in it, answers to a prefixed name, and gets arguments that text follows', async () => {
  const files = { [SKILL]: described('name: demo:ship:it', 'Open $ARGUMENTS_notes.') + '\0'.repeat(100) };
  expect(promptOf((await requestsFor(files, '/demo:ship:it v1')).at(-1))).toContain('Open v1_notes.');
});
