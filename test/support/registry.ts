import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { onTestFinished } from 'vitest';
import { folder } from './folder.ts';

/** A server on loopback. `pages` maps a path to its body, or to a function that answers. Any other path is missing. */
export async function startRegistry(pages = {}) {
  const requests = [];
  const server = createServer((request, response) => {
    const { method, url: path, headers } = request;
    requests.push({ method, path, authorization: headers.authorization });
    const page = pages[path];
    if (typeof page === 'function') return page(request, response);
    if (page === undefined) return response.writeHead(404).end();
    if (Buffer.isBuffer(page)) return response.end(page);
    const isText = typeof page === 'string';
    response.setHeader('content-type', isText ? 'text/html' : 'application/vnd.pypi.simple.v1+json');
    return response.end(isText ? page : JSON.stringify(page));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close().closeAllConnections());
  const host = `127.0.0.1:${server.address().port}`;
  return { url: `http://${host}`, host, requests, pages };
}

/** Publishes version 1.0.0 of an npm package. Gives its entry for a lockfile. */
export function publishToNpm({ url, pages }, name, files, fields = {}) {
  const manifest = { name, version: '1.0.0', ...fields };
  const inside = Object.entries({ 'package.json': manifest, ...files }).map(([path, text]) => [
    `package/${path}`,
    text,
  ]);
  const bytes = execFileSync('tar', ['-czf', '-', 'package'], { cwd: folder(Object.fromEntries(inside)) });
  const dist = {
    tarball: `${url}/files/${name}.tgz`,
    integrity: `sha512-${createHash('sha512').update(bytes).digest('base64')}`,
  };
  pages[`/files/${name}.tgz`] = bytes;
  pages[`/${name.replace('/', '%2f')}`] = {
    name,
    'dist-tags': { latest: '1.0.0' },
    versions: { '1.0.0': { ...manifest, dist } },
  };
  return { version: '1.0.0', resolved: dist.tarball, integrity: dist.integrity };
}

/** Publishes version 1 of a Python module, as a wheel. Gives its address and hash. */
export function publishToPython({ url, pages }, name, code) {
  const info = `${name}-1.dist-info`;
  const cwd = folder({
    [`${name}.py`]: code,
    [`${info}/METADATA`]: `Metadata-Version: 2.1\nName: ${name}\nVersion: 1\n`,
    [`${info}/WHEEL`]: 'Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n',
    [`${info}/RECORD`]: '',
  });
  const bytes = execFileSync('sh', ['-c', `python3 -m zipfile -c a.zip ${name}.py ${info} && cat a.zip`], { cwd });
  const [path, hash] = [`/files/${name}-1-py3-none-any.whl`, createHash('sha256').update(bytes).digest('hex')];
  pages[path] = bytes;
  pages[`/simple/${name}/`] = `<a href="../..${path}#sha256=${hash}">${name}</a>`;
  return { address: url + path, hash };
}
