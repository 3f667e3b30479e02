import { createHash } from 'node:crypto';
import { expect, test } from 'vitest';
import { scanText } from '../../eval/pii/scan-text.ts';
import { cli, projectRoot } from '../support/cli.ts';
import { folder } from '../support/folder.ts';

// Every value is made up, and is built here so that this file holds none.

function identity(start) {
  const d = [...start].map(Number);
  const tenth = ((d[0] + d[2] + d[4] + d[6] + d[8]) * 7 - (d[1] + d[3] + d[5] + d[7]) + 100) % 10;
  return `${start}${tenth}${(d.reduce((a, b) => a + b) + tenth) % 10}`;
}

function iban(country, account) {
  const digits = `${account}${country}00`.replace(/[A-Z]/g, (letter) => parseInt(letter, 36));
  return country + String(98n - (BigInt(digits) % 97n)).padStart(2, '0') + account;
}

const noise = (length) => createHash('sha512').update('made up').digest('base64').replace(/\W/g, '').slice(0, length);
const grouped = (text) => text.replace(/.{4}(?=.)/g, '$& ');
const spaced = (id, gap = ' ') => id.replace(/\d{3}/g, `$&${gap}`);
const spoil = (text) => text.slice(0, -1) + ((Number(text.at(-1)) + 1) % 10);
const phone = (form) => form.replaceAll('#', '0');

const ID = identity('190909090');
const IBAN = iban('TR', '9'.repeat(22));
const MAIL = ['ayşe.k+news', 'made-up.com.tr'].join('@');
const KEY = ['sk', 'ant', 'api03', noise(60)].join('-');

const VALUES = [
  ['turkish-id', ID],
  ['turkish-id', identity('123456789')],
  ['turkish-id', spaced(ID)],
  ['turkish-id', spaced(ID, '-')],
  ['iban', IBAN],
  ['iban', grouped(IBAN)],
  ['iban', IBAN.toLowerCase()],
  ['iban', grouped(iban('GB', `ZZZZ${'1'.repeat(14)}`))],
  ['iban', iban('NO', '1'.repeat(11))],
  ...[
    '+90 5## ### ## ##',
    '+905#########',
    '05#########',
    '0 (5##) ###-##-##',
    '(5##) ### ####',
    '+44 77## 9#####',
    '+1 (2##) 555-#1##',
    '(2##) 555-#1##',
    '2##-555-#1##',
    '#77## 9#####',
  ].map((form) => ['mobile-number', phone(form)]),
  ['email', MAIL],
  ['email', ['made.up', 'example.com'].join('@')],
  ['api-key', KEY],
  ['api-key', `ghp_${noise(36)}`],
  ['api-key', `AKIA${noise(16).toUpperCase()}`],
  ['api-key', `AIza${noise(35)}`],
];

const found = (text) => scanText(text).map(({ kind, offset }) => [kind, offset]);

test.each(VALUES)('finds a %s (%#) wherever it stands, and masks most of it', (kind, value) => {
  for (const [before, after] of [
    ['', ''],
    ['Write to ', ' and then wait.'],
    ['a,', ',2'],
    ['{"p": "\\u00e7\\n', '\\n"}'],
    ['<', '>.'],
  ])
    expect(found(before + value + after), before + after).toEqual([[kind, before.length]]);
  expect(scanText(value)[0].masked).toMatch(/^[^*]{2}\*{7,}[^*]{2}$/);
});

test('finds a private key, but not its header alone', () => {
  const header = ['-----BEGIN RSA', 'PRIVATE KEY-----'].join(' ');
  expect(found(JSON.stringify(`${header}\n${noise(64)}`))).toEqual([['private-key', 1]]);
  expect(found(`compile("${header}")`)).toEqual([]);
});

test('finds a key by its name, values side by side, and values behind escapes or no-break spaces', () => {
  expect(found(`{\\"api_key\\": \\"${noise(30)}12\\"}`)).toEqual([['api-key', 16]]);
  expect(found(`NO12 ${IBAN} ${IBAN}`)).toEqual([
    ['iban', 5],
    ['iban', 32],
  ]);
  expect(found(MAIL.replace('@', '\\u0040').replace('ş', '\\u015f'))).toEqual([['email', 0]]);
  expect(found(grouped(IBAN).replaceAll(' ', '\u00a0'))).toEqual([['iban', 0]]);
  expect(found(`C:\\\\new\\\\${ID}`)).toEqual([['turkish-id', 9]]);
});

test.each([
  spoil(ID),
  `${ID}7`,
  `0.${ID}`,
  `a${ID}f`,
  spoil(IBAN),
  `${IBAN}9`,
  iban('ZZ', '9'.repeat(22)),
  phone('5#########'),
  phone('0212 ### ## ##'),
  spaced(spoil(ID)),
  `12 ${spaced(ID)}`,
  phone('1234-2##-555-#1##'),
  phone('hotel 53212#####'),
  ['https://ada', 'made-up.com.tr/repo'].join('@'),
  '2026-05-12T10:00:00+03:00',
  'ada@example.com jane.doe@example.org first.last@example.com',
  'react@18.2.0 icon@2x.png git@github.com:a/b.git @scope/name',
  `sk-ant-${'x'.repeat(40)}`,
  'sk-ant-your-key-goes-in-this-place',
  'ask-the-user-before-any-change-is-made',
  'api_key = SOME_LONG_VARIABLE_NAME_2',
])('the look-alike %j is clean', (text) => {
  expect(scanText(text)).toEqual([]);
});

test.each(['a', 'a.', 'a@', '1', '1 ', '+1', 'TR11', 'sk-', 'eyJ-', '\\', 'token=', 'a@a.'])(
  'a long run of %j is scanned to its end',
  (unit) => {
    expect(found(`${unit.repeat(50_000)}\n\n${ID}`).at(-1)).toEqual(['turkish-id', unit.length * 50_000 + 2]);
  },
);

test('prints file, line and a masked value, exits 1, and shows no whole value even in a name', async () => {
  const cwd = folder({
    'data/a.jsonl': `{}\r\n{"mail": "${MAIL}", "key": "${KEY}"}\r\n`,
    [`data/.hidden/${ID}.txt`]: Buffer.from(`\uFEFFid ${ID}`, 'utf16le'),
    'data/node_modules/x.txt': ID,
    'data/again': '-> .',
  });
  const { code, stdout, stderr } = await cli(
    ['scan-pii', 'data', 'data/a.jsonl', '--format', 'console', '--format', 'json'],
    { cwd },
  );
  const masked = `19*******${ID.slice(-2)}`;
  expect([code, ...stderr.split('\n')]).toEqual([
    1,
    '      Finds',
    `FAIL  data/.hidden/${masked}.txt:1:4  turkish-id ${masked}`,
    `FAIL  data/a.jsonl:2:11                 email ay${'*'.repeat(20)}tr`,
    `FAIL  data/a.jsonl:2:48                 api-key sk${'*'.repeat(20)}${KEY.slice(-2)}`,
    '',
    'Personal data and keys: Failed (3 finds in 2 files)',
    '',
  ]);
  for (const value of [ID, MAIL, KEY]) expect(stdout).not.toContain(value);
});

test.each([
  [{}, 'data      it does not exist'],
  [{ 'data/a.bin': `\0\0${ID}` }, 'data/a.bin  it holds binary data'],
  [{ 'data/a': '-> gone' }, 'data/a    it does not exist'],
  [{ 'data/a': '-> ../other', 'other/a.txt': ID }, 'data/a    it is a link to a folder outside the scan'],
])('what cannot be read does not pass (%#)', async (files, message) => {
  const { code, stderr } = await cli(['scan-pii', 'clean.txt', 'data'], {
    cwd: folder({ ...files, 'clean.txt': 'hello' }),
  });
  expect([code, stderr]).toEqual([2, expect.stringContaining(`Not read\nERROR ${message}`)]);
});

test('an empty folder does not pass, and our own samples and cases do', async () => {
  expect((await cli(['scan-pii', '.'])).code).toBe(2);
  expect((await cli(['scan-pii', 'calibration', 'evals', 'plugin', 'test/pii'], { cwd: projectRoot })).code).toBe(0);
});

test.each(['Cep: ', '"phone_number": "', 'GSM '])('bare digits after %j are a mobile number', (label) => {
  expect(found(label + phone('53212#####'))).toEqual([['mobile-number', label.length]]);
});

test('a picture in a folder is skipped and counted, but not one that is named, alone, or really text', async () => {
  const cwd = folder({ 'a/b.txt': 'hello', 'a/only/logo.png': '\0', 'c/text.png': ID });
  const scan = (...args) => cli(['scan-pii', ...args], { cwd });
  expect(await scan('a', '--verbose')).toMatchObject({
    code: 0,
    stderr: expect.stringMatching(
      /^ +Skipped\n +a.only.logo.png  .*\n\nPersonal data and keys: Passed \(0 finds in 1 file; 1 binary file skipped\)\n$/,
    ),
  });
  const others = [await scan('a/b.txt', 'a/only/logo.png'), await scan('a/only'), await scan('c')];
  expect(others.map(({ code }) => code)).toEqual([2, 2, 1]);
});

test('a find outranks a file that could not be read', async () => {
  expect((await cli(['scan-pii', 'a.txt', 'gone.txt'], { cwd: folder({ 'a.txt': ID }) })).code).toBe(1);
});
