// Reads the Agent SDK's declarations, in the form that eval/core/host/ keeps them.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { projectRoot } from './cli.ts';

const sdkFolder = join(projectRoot, 'test/host/sdk/node_modules/@anthropic-ai/claude-agent-sdk');

export const loadSdk = () => import(/* @vite-ignore */ pathToFileURL(join(sdkFolder, 'sdk.mjs')).href);

export const sdkManifest = () => JSON.parse(readFileSync(join(sdkFolder, 'package.json'), 'utf8'));

const declarations = new Map(
  ['sdk.d.ts', 'sdk-tools.d.ts']
    .flatMap((name) =>
      readFileSync(join(sdkFolder, name), 'utf8')
        .replace(/\/\*\*[^]*?\*\/|\r/g, '')
        .split(/^(?=export |declare )/m),
    )
    .map((text) => [/(?:type|interface) (\w+)/.exec(text)?.[1], text]),
);

function typeOf(written) {
  const text = written.replace(/\| null/, '').trim();
  if (text.endsWith('[]')) return 'array';
  if (/^\|?\s*["']/.test(text)) return [...text.matchAll(/["'](.*?)["']/g)].map(([, value]) => value);
  if (/^(string|number|boolean|unknown)$/.test(text)) return text;
  const alias = declarations.get(text);
  return alias ? typeOf(alias.slice(alias.indexOf('=') + 1).replace(/;\s*$/, '')) : 'object';
}

/** The members that a type declares itself, or undefined when the SDK has no such type. */
export function fieldsOfType(name) {
  const text = declarations.get(name);
  if (!text) return undefined;
  const indent = /^ +(?=\S)/m.exec(text)[0];
  const member = new RegExp(`^${indent}"?([\\w-]+)"?(\\??):((?:.|\\n(?=${indent}[ }]))*);$`, 'gm');
  return Object.fromEntries(
    [...text.matchAll(member)].map(([, key, mark, type]) => [key, { type: typeOf(type), optional: mark === '?' }]),
  );
}
