// Every writer, on a real file system that has one page of room.
import { spawnSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { skill, skillWith } from '../../eval/lint/examples.ts';
import { builtCli, start } from '../support/cli.ts';
import { folder } from '../support/folder.ts';
import { KEY, setFiles, startJudge } from '../support/judge.ts';
import { pluginFolder } from '../support/lint.ts';

const canMount = spawnSync('unshare', ['-rm', 'mount', '-t', 'tmpfs', 'none', tmpdir()]).status === 0;

const onDisk = test.extend({
  needsMount: [
    async ({ skip }, use) => {
      skip(!canMount, 'a small file system needs Linux, and the right to mount in `unshare -rm`');
      await use();
    },
    { auto: true },
  ],
});

const snapshot = (root) =>
  Object.fromEntries(
    readdirSync(root, { recursive: true })
      .filter((name) => statSync(join(root, name)).isFile())
      .map((name) => [name, readFileSync(join(root, name), 'utf8')]),
  );

/** Runs the command in a copy of `root` on a tmpfs with 4 KB free. `files` is that copy afterwards. */
async function run(root, command, env = {}) {
  const [disk, after] = [folder(), folder()];
  const script = `set -e
    mount -t tmpfs -o size=2m none "$1"; cp -a "$2" "$1/root"; cd "$1/root"
    head -c 4096 /dev/zero >../room; cat /dev/zero >../filler 2>/dev/null || rm ../room
    code=0; "$4" "$5" ${command} || code=$?
    cp -a . "$3"; exit $code`;
  const args = ['-rm', 'sh', '-c', script, 'sh', disk, root, after, process.execPath, builtCli];
  const { code, stdout, stderr } = await start('unshare', args, { env });
  return { code, stdout, stderr, files: snapshot(after) };
}

const full = (name) => expect.stringContaining(`cannot write ${name}: the disk is full`);
const LONG_SKILL = {
  'skills/ship/SKILL.md': `${Object.values(skill('description: Ships #1'))[0]}${'Go on.\n'.repeat(1400)}`,
};
/** They are INFO, so that a run which can write exits 0. */
const MANY_FINDINGS = skillWith(Array.from({ length: 100 }, (_, i) => `own-note-${i}: x`).join('\n'));
const MANY_CASES = Array.from(
  { length: 100 },
  (_, i) => `{"id":"c${i}","input":{"prompt":"hi"},"expect":{"contains":["hi"]}}\n`,
);

onDisk.for([
  ['--fix', LONG_SKILL, 'skills/ship/SKILL.md'],
  [
    '--update-known',
    { ...MANY_FINDINGS, '.skillgate-known.json': { version: 1, findings: [] } },
    '.skillgate-known.json',
  ],
  ['--format json=report.json', { ...MANY_FINDINGS, 'report.json': '{}' }, 'report.json'],
  ['--format html=new/report.html', MANY_FINDINGS, 'new/report.html'],
  [
    'cases run',
    { 'evals/datasets/a.jsonl': MANY_CASES.join(''), '.evals/last-run.jsonl': '{"type":"run.start","version":1}\n' },
    'the trace .evals/last-run.jsonl',
  ],
  ['judge new plan', {}, 'calibration/plan/good/excellent.score-5.0.md'],
])('%s changes no file, names the cause and exits 2', async ([command, files, name]) => {
  const root = pluginFolder(files);
  expect(await run(root, command)).toEqual({
    code: 2,
    stdout: expect.any(String),
    stderr: full(name),
    files: snapshot(root),
  });
});

onDisk('--fix names the files that it did change', async () => {
  const root = pluginFolder({ ...LONG_SKILL, 'commands/a.md': '---\ndescription: Ships #1\n---\nGo.\n' });
  const { code, stderr, files } = await run(root, '--fix');
  expect([code, stderr, files['commands/a.md']]).toEqual([
    2,
    'error: cannot write skills/ship/SKILL.md: the disk is full (ENOSPC)\n--fix changed 1 other file\n  commands/a.md\n',
    '---\ndescription: "Ships #1"\n---\nGo.\n',
  ]);
});

onDisk.for([
  ['judge record', 'calibration/record.json'],
  ['judge calibrate --batch', '.evals/calibrate-batches.json'],
])('%s leaves no cut file', async ([command, name]) => {
  const { url } = await startJudge();
  const env = { ANTHROPIC_API_KEY: KEY, ANTHROPIC_BASE_URL: url };
  const { code, stderr, files } = await run(folder(setFiles(12, 5)), command, env);
  expect([code, stderr]).toEqual([2, full(name)]);
  expect(() => JSON.parse(files[name] ?? '{}')).not.toThrow();
});

onDisk('a report cut short on standard output exits 2', async () => {
  const { code, stderr } = await run(pluginFolder(MANY_FINDINGS), '--format json >out.json');
  expect([code, stderr]).toEqual([2, 'error: cannot write standard output: the disk is full (ENOSPC)\n']);
});

test.skipIf(!existsSync('/dev/full'))(
  'a standard stream that fails exits 2, and report files are still written',
  async () => {
    const root = pluginFolder(MANY_FINDINGS);
    const shell = (line) => start('sh', ['-c', `"$0" "$1" ${line}`, process.execPath, builtCli], { cwd: root });
    expect(await shell('--format json --format sarif=a.sarif >/dev/full')).toMatchObject({
      code: 2,
      stderr: 'error: cannot write standard output: the disk is full (ENOSPC)\n',
    });
    expect(JSON.parse(snapshot(root)['a.sarif']).runs[0].results).toHaveLength(100);
    expect([(await shell('2>/dev/null')).code, (await shell('2>/dev/full')).code]).toEqual([0, 2]);
  },
);
