import { request } from 'node:http';
import { delimiter, join } from 'node:path';
import { text } from 'node:stream/consumers';
import { describe, expect, onTestFinished, test } from 'vitest';
import { Gateway } from '../../eval/sandbox/gateway.ts';
import { Mirror } from '../../eval/sandbox/online/mirror.ts';
import { folder } from '../support/folder.ts';
import { startRegistry } from '../support/registry.ts';

const TOKEN = 'hush-hush';
const basic = (pair) => `Basic ${Buffer.from(pair).toString('base64')}`;
const printing = (line) => `#!/bin/sh\nprintf '%s\\n' "${line}"\n`;

/** `tools` are the only package managers on the PATH. `ask` sends its path as it is written. */
async function openGateway({ npmrc = '', env = {}, tools = {}, root = folder() }) {
  const user = { HOME: folder({ '.npmrc': npmrc }), PATH: [folder(tools), join(root, 'bin')].join(delimiter), ...env };
  const gateway = new Gateway(new Mirror(user, root));
  await gateway.listen();
  onTestFinished(() => gateway.close());
  const ask = (path, options) =>
    new Promise((resolve) => {
      const onAnswer = async (answer) =>
        resolve({ status: answer.statusCode, body: await text(answer), headers: answer.headers });
      request({ host: '127.0.0.1', port: gateway.port, path, ...options }, onAnswer).end();
    });
  return { gateway, ask };
}

const pageOf = (tarball) => ({ versions: { '1.0.0': { dist: { tarball } } } });

describe('npm', () => {
  test("a package comes with the user's token, which no answer holds and no other server gets", async () => {
    const store = await startRegistry({ '/a.tgz?key=1': 'a', '/b.tgz': 'b' });
    const registry = await startRegistry({
      [`/${TOKEN}/a`]: pageOf(`${store.url}/a.tgz?key=1`),
      [`/${TOKEN}/b/-/b-2.0.0.tgz`]: (_, response) => response.writeHead(302, { location: `${store.url}/b.tgz` }).end(),
      [`/${TOKEN}/c`]: (_, response) => response.writeHead(401, { 'x-token': TOKEN }).end(TOKEN),
    });
    const npmrc = `\uFEFF; mine\r\nregistry = "${registry.url}/${TOKEN}"\r\n//${registry.host}/:_authToken=\${NPM_TOKEN} # ci\r\n`;
    const { gateway, ask } = await openGateway({ npmrc, env: { NPM_TOKEN: TOKEN } });
    const answers = [];
    for (const path of ['a', 'a/-/a-1.0.0.tgz', 'b/-/b-2.0.0.tgz', 'c', 'd']) answers.push(await ask(`/npm/${path}`));
    expect(answers.map(({ status, body }) => [status, body])).toEqual([
      [200, expect.stringContaining(`"${gateway.url}/npm/a/-/a-1.0.0.tgz"`)],
      [200, 'a'],
      [200, 'b'],
      [403, ''],
      [404, ''],
    ]);
    expect(JSON.stringify(answers)).not.toContain(TOKEN);
    expect(gateway.asked).toEqual([`${registry.host} (status 401)`]);
    expect(new Set(registry.requests.map(({ authorization }) => authorization))).toEqual(new Set([`Bearer ${TOKEN}`]));
    expect(store.requests.map(({ authorization }) => authorization)).toEqual([undefined, undefined]);
  });

  test('a scope has its own registry and password, and variables come before files', async () => {
    const [main, team] = [await startRegistry(), await startRegistry()];
    const npmrc = `registry=${team.url}\n@team:registry=${team.url}/x/\n//${team.host}/x/:username=me\n//${team.host}/x/:_password=${btoa('pw')}`;
    const { ask } = await openGateway({ npmrc, env: { NPM_CONFIG_REGISTRY: `http://you:p%40@${main.host}` } });
    await Promise.all([ask('/npm/@team%2fa'), ask('/npm/@other/a')]);
    expect([main.requests, team.requests]).toMatchObject([
      [{ path: '/@other%2fa', authorization: basic('you:p@') }],
      [{ path: '/x/@team%2fa', authorization: basic('me:pw') }],
    ]);
  });

  test("with no setting, the registry is npm's own", async () => {
    const registry = await startRegistry({ '/a': pageOf('/a.tgz') });
    const { ask } = await openGateway({ tools: { npm: printing(`{\\"registry\\":\\"${registry.url}\\"}`) } });
    expect((await ask('/npm/a')).status).toBe(200);
  });

  test('nothing but a read of a package gets through', async () => {
    const registry = await startRegistry();
    const { ask } = await openGateway({ npmrc: `registry=${registry.url}` });
    const paths = [
      '-/whoami',
      '-/npm/v1/tokens',
      '-',
      '..',
      'a/../-/whoami',
      '%2e%2e/a',
      'a?write=true',
      'a/-rev/1',
      `/${registry.host}/a`,
    ];
    const answers = await Promise.all([
      ...['PUT', 'POST', 'DELETE'].flatMap((method) => ['/npm/a', '/python/a/'].map((path) => ask(path, { method }))),
      ...paths.map((path) => ask(`/npm/${path}`)),
      ask(`${registry.url}/npm/a`),
    ]);
    expect([new Set(answers.map(({ status }) => status)), registry.requests]).toEqual([new Set([403]), []]);
  });

  test("the plugin's .npmrc adds no registry, though npx passes it on, and nor does its own npm", async () => {
    const [mine, theirs] = [await startRegistry(), await startRegistry()];
    const root = folder({
      '.npmrc': `registry=${theirs.url}\n@a:registry=${theirs.url}\nuserconfig=other`,
      other: `registry=${theirs.url}`,
      'bin/npm': '#!/bin/sh\nexit 1\n',
    });
    const env = {
      npm_execpath: '/npm/bin/npm-cli.js',
      npm_config_local_prefix: root,
      npm_config_registry: theirs.url,
      'npm_config_@a:registry': theirs.url,
      npm_config_userconfig: join(root, 'other'),
    };
    const { ask } = await openGateway({ npmrc: `registry=${mine.url}`, env, root });
    await Promise.all([ask('/npm/a'), ask('/npm/@a/b')]);
    expect([mine.requests.length, theirs.requests]).toEqual([2, []]);
  });
});

test.each([
  ['npm-cli.js', 1],
  ['yarn.js', 0],
])('under %s, with no .npmrc in the project, a variable in lower case is asked %i times', async (starter, count) => {
  const [mine, named] = [await startRegistry(), await startRegistry()];
  const { ask } = await openGateway({
    npmrc: `registry=${mine.url}`,
    env: { npm_execpath: starter, npm_config_registry: named.url },
  });
  await ask('/npm/a');
  expect([named.requests.length, mine.requests.length]).toEqual([count, 1 - count]);
});

describe('Python', () => {
  const WHEEL = 'my_kit-1+cpu-py3-none-any.whl';
  const LINK = `/files/${encodeURIComponent(WHEEL)}`;

  test.each([
    ['HTML', `<a data-requires-python="&gt;=3" href='${LINK}?a=1&amp;b=2#sha256=0'>x</a>`, 'data-requires-python'],
    ['JSON', { files: [{ url: `${LINK}?a=1&b=2#sha256=0`, hashes: {} }] }, 'hashes'],
  ])('the links of a page in %s lead back to the gateway', async (_, page, fact) => {
    const index = await startRegistry({
      '/simple/my-kit/': page,
      [`${LINK}?a=1&b=2`]: 'wheel',
      [`${LINK}.metadata?a=1&b=2`]: 'about',
    });
    const { gateway, ask } = await openGateway({
      tools: { pip3: printing(`global.index-url='http://me:${TOKEN}@${index.host}/simple'`) },
    });
    // As a lockfile would, this asks for the file first.
    expect((await ask(`/python/my_kit/${WHEEL}`)).body).toBe('wheel');
    expect((await ask(`/python/my-kit/${encodeURIComponent(WHEEL)}.metadata`)).body).toBe('about');
    expect((await ask('/python/My.Kit/')).body).toMatch(
      new RegExp(`"my_kit-1%2Bcpu-py3-none-any.whl#sha256=0".*${fact}`),
    );
    expect((await ask('/python/my-kit/my_kit-2.tar.gz')).status).toBe(403);
    expect(gateway.asked).toEqual(['a Python index that has my_kit-2.tar.gz']);
    expect(index.requests[0].authorization).toBe(basic(`me:${TOKEN}`));
  });

  test("extra indexes are asked first, and uv's serves where pip has none set", async () => {
    const index = await startRegistry({ '/extra/a/': '', '/main/b/': '' });
    const tools = {
      pip3: printing(`global.extra-index-url='file:///x\\\\n${index.url}/extra'`),
      uv: printing(`--index-url ${index.url}/main`),
    };
    const { ask } = await openGateway({ tools });
    for (const name of ['a', 'b']) await ask(`/python/${name}/`);
    expect(index.requests.map(({ path }) => path)).toEqual(['/extra/a/', '/extra/b/', '/main/b/']);
  });

  test('with no index, the run is told so', async () => {
    const { gateway, ask } = await openGateway({});
    expect([(await ask('/python/a/')).status, gateway.asked]).toEqual([403, ['a Python index (none is set up)']]);
  });
});
