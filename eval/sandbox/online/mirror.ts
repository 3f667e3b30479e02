// Under --online, the gateway answers as an npm registry and a Python index. Code in a sandbox can only name a package
// or one of its files. The user's settings say which registry is asked, and the registry says where its files are.
import type { IncomingMessage, ServerResponse } from 'node:http';
import { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import type { Environment } from '../../core/environment.ts';
import { keptIn } from '../../core/lists.ts';
import { listIn, parseObject, recordIn } from '../../core/objects.ts';
import { describeFailure, openDispatcher } from '../../providers/dispatcher.ts';
import { NPM_PATH, PYTHON_PATH } from '../environment.ts';
import { readNpmSettings, type NpmRegistries } from './npm-settings.ts';
import { readPythonSettings } from './python-settings.ts';
import type { Registry } from './registry.ts';

// No name starts with "-" or ".", which keeps out a registry's other services, such as those for accounts and tokens.
const WORD = String.raw`[a-z\d][\w.~+!-]*`;
const NPM_REQUEST = new RegExp(`^${NPM_PATH}((?:@${WORD}/)?${WORD})(?:/-/(?:@${WORD}/)?(${WORD}\\.tgz))?$`, 'i');
const PYTHON_REQUEST = new RegExp(`^${PYTHON_PATH}(${WORD})(?:/(${WORD}?)?(\\.metadata)?)?$`, 'i');
const NPM_TYPES = 'application/vnd.npm.install-v1+json';
const PYTHON_TYPES = 'application/vnd.pypi.simple.v1+json, text/html;q=0.1';

/** The registry gave no answer that says anything of the package. The message names the registry. */
class Unanswered extends Error {}

interface Link {
  readonly url: URL;
  readonly registry: Registry;
}

/** One for a run. */
export class Mirror {
  /** Where the registries have said that their files are, by the path that a sandbox asks for. */
  readonly #links = new Map<string, Link>();
  readonly #dispatchers = new Map<string, ReturnType<typeof openDispatcher>>();
  #npm?: Promise<NpmRegistries>;
  #python?: Promise<Registry[]>;

  /** `root` is the folder that is being checked. */
  constructor(
    private readonly user: Environment,
    private readonly root: string,
  ) {}

  /** `own` is the gateway's URL. `onUnanswered` hears of a registry that could not be used. */
  async answer(request: IncomingMessage, response: ServerResponse, own: string, onUnanswered: (which: string) => void) {
    const stop = new AbortController();
    response.on('close', () => stop.abort());
    try {
      const { status, headers, body } = await this.#find(request, own, stop.signal);
      response.writeHead(status, { 'content-type': headers.get('content-type') ?? 'application/octet-stream' });
      if (body && request.method === 'GET') await pipeline(Readable.fromWeb(body), response);
      else response.end();
    } catch (error) {
      if (response.headersSent || stop.signal.aborted) return void response.destroy();
      onUnanswered(error instanceof Unanswered ? error.message : `a registry (${describeFailure(error)})`);
      // A client would try again for minutes after a status of 500 or more.
      response.writeHead(403).end();
    }
  }

  /** Whether a lockfile's address for an npm package is on the registry that the user has for it. */
  async serves(name: string, address: string): Promise<boolean> {
    return URL.canParse(address) && new URL(address).origin === (await this.#npmRegistryOf(name))?.url.origin;
  }

  async #find({ method, url = '', headers }: IncomingMessage, own: string, signal: AbortSignal): Promise<Response> {
    const path = url.replace(/%(2f|40|2b|21)/gi, decodeURIComponent);
    const [, name, tarball] = NPM_REQUEST.exec(path) ?? [];
    const [, project, file, metadata = ''] = PYTHON_REQUEST.exec(path) ?? [];
    if (method !== 'GET' && method !== 'HEAD') return new Response(null, { status: 403 });
    if (name && tarball) return this.#npmFile(name, tarball, signal);
    if (name)
      return this.#npmPage(
        name,
        headers.accept?.includes(NPM_TYPES) ? `${NPM_TYPES}, */*` : 'application/json',
        own,
        signal,
      );
    if (!project) return new Response(null, { status: 403 });
    const plain = project.replace(/[-_.]+/g, '-').toLowerCase();
    if (file) return this.#pythonFile(plain, file, metadata, signal);
    return this.#pythonPage(plain, headers.accept?.includes('json') ? PYTHON_TYPES : 'text/html', signal);
  }

  async #npmRegistryOf(name: string): Promise<Registry | undefined> {
    return (await (this.#npm ??= readNpmSettings(this.user, this.root)))(name);
  }

  async #npmLink(name: string, path: string): Promise<Link> {
    const registry = await this.#npmRegistryOf(name);
    if (!registry) throw new Unanswered('an npm registry (none is set up)');
    return { registry, url: new URL(path, registry.url) };
  }

  async #npmPage(name: string, accept: string, own: string, signal: AbortSignal): Promise<Response> {
    const { registry, url } = await this.#npmLink(name, name.replace('/', '%2f'));
    const answer = await this.#get({ registry, url }, accept, signal);
    if (!answer) return notFound();
    const { 'dist-tags': tags, versions, time, modified } = parseObject(await answer.text());
    if (!versions) throw new Unanswered(`${url.host} (its answer lists no versions)`);
    for (const [version, release] of Object.entries(recordIn(versions))) {
      const { tarball, integrity, shasum } = recordIn(recordIn(release).dist);
      const path = `${NPM_PATH}${name}/-/${name.replace(/.*\//, '')}-${version}.tgz`;
      this.#links.set(path, { registry, url: new URL(String(tarball), url) });
      recordIn(release).dist = { tarball: own + path, integrity, shasum };
    }
    return Response.json({ name, 'dist-tags': tags, versions, time, modified });
  }

  async #npmFile(name: string, file: string, signal: AbortSignal): Promise<Response> {
    const path = `${name}/-/${file}`;
    const link = this.#links.get(NPM_PATH + path) ?? (await this.#npmLink(name, path));
    return (await this.#get(link, '*/*', signal)) ?? notFound();
  }

  /** From the first index that has the project. Each link becomes a file's name alone, which leads back to us. */
  async #pythonPage(project: string, accept: string, signal: AbortSignal): Promise<Response> {
    const registries = await (this.#python ??= readPythonSettings(this.user, this.root));
    if (registries.length === 0) throw new Unanswered('a Python index (none is set up)');
    for (const registry of registries) {
      const answer = await this.#get({ registry, url: new URL(`${project}/`, registry.url) }, accept, signal);
      if (!answer) continue;
      const relink = (address: string) => {
        const url = new URL(address, answer.url);
        const file = url.pathname.replace(/.*\//, '');
        this.#links.set(`${PYTHON_PATH}${project}/${decodeURIComponent(file)}`, { registry, url });
        return file + url.hash;
      };
      const [text, type] = [await answer.text(), answer.headers.get('content-type') ?? 'text/html'];
      const body = type.includes('json') ? relinkJson(text, relink) : relinkHtml(text, relink);
      return new Response(body, { headers: { 'content-type': type } });
    }
    return notFound();
  }

  async #pythonFile(project: string, file: string, ending: string, signal: AbortSignal): Promise<Response> {
    const path = `${PYTHON_PATH}${project}/${file}`;
    // With a lockfile, the page was never asked for.
    if (!this.#links.has(path)) await this.#pythonPage(project, PYTHON_TYPES, signal);
    const link = this.#links.get(path);
    if (!link) throw new Unanswered(`a Python index that has ${file}`);
    const url = new URL(link.url);
    url.pathname += ending;
    return (await this.#get({ ...link, url }, '*/*', signal)) ?? notFound();
  }

  /** Undefined when there is no such thing. On a redirect to another origin, `fetch` drops the credential. */
  async #get({ url, registry }: Link, accept: string, signal: AbortSignal): Promise<Response | undefined> {
    const { authorization } = registry;
    const headers = { accept, ...(authorization && url.origin === registry.url.origin && { authorization }) };
    const dispatcher = keptIn(this.#dispatchers, url.origin, () => openDispatcher(url, this.user));
    const address = url.origin + url.pathname + url.search;
    const answer = await fetch(address, { headers, signal, dispatcher: await dispatcher }).catch((error: unknown) => {
      throw new Unanswered(`${url.host} (${describeFailure(error)})`);
    });
    if (answer.ok) return answer;
    // An error's text may repeat the credential.
    await answer.body?.cancel();
    if (answer.status === 404) return undefined;
    throw new Unanswered(`${url.host} (status ${answer.status})`);
  }
}

const notFound = () => new Response(null, { status: 404 });

function relinkJson(text: string, relink: (address: string) => string): string {
  const { meta, name, versions, files } = parseObject(text);
  const relinked = listIn(files).map((each) => ({
    ...recordIn(each),
    url: relink(String(recordIn(each).url)),
    provenance: undefined,
  }));
  return JSON.stringify({ meta, name, versions, files: relinked });
}

function relinkHtml(text: string, relink: (address: string) => string): string {
  const links = [...text.matchAll(/<a\s(?:[^>"']|"[^"]*"|'[^']*')*>/gi)].flatMap(([tag]) => {
    const address = /\shref=(["'])(.*?)\1/is.exec(tag)?.[2];
    const facts = tag.match(/\sdata-(?!provenance)[\w-]+(=("[^"]*"|'[^']*'))?/g) ?? [];
    if (!address) return [];
    const link = relink(address.replaceAll('&amp;', '&'));
    return `<a href="${link}"${facts.join('')}>${link.replace(/#.*/, '')}</a>`;
  });
  return `<!DOCTYPE html>\n${links.join('\n')}\n`;
}
