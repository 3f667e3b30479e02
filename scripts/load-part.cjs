// Copied to dist/. Compiling the bundle takes longer than linting a small plugin, so this loads each part
// with the bytecode that the build made for it. Under any other Node there is none, and V8 compiles as usual.
const { mkdirSync, readFileSync, writeFileSync } = require('node:fs');
const { join } = require('node:path');
const { Script } = require('node:vm');

const parts = join(__dirname, 'cli');
const bytecode = join(__dirname, `bytecode-${process.version}-${process.platform}-${process.arch}`);

/** Most runs never use these, and each takes some milliseconds to load. */
const DEFERRED = /^(node:)?(child_process|crypto|module)$/;

const loaded = new Map();

const readPart = (name) => readFileSync(join(parts, name));

const scriptOf = (name, source, cachedData) =>
  new Script(`(function (exports, require, module, __filename, __dirname, importModule) {${source}\n})`, {
    filename: join(parts, name),
    cachedData,
  });

/**
 * V8 compares only the length of the source, and runs damaged bytecode until it crashes. So a bytecode file starts with
 * this hash of both. It is a CRC, since node:crypto takes twice as long and whoever can forge one can edit this file.
 */
function hashOf(source, code) {
  const { crc32 } = require('node:zlib');
  const hash = Buffer.alloc(8);
  hash.writeUInt32BE(crc32(source), 0);
  hash.writeUInt32BE(crc32(code), 4);
  return hash;
}

function readBytecode(name, source) {
  try {
    const saved = readFileSync(join(bytecode, name));
    const code = saved.subarray(8);
    return hashOf(source, code).equals(saved.subarray(0, 8)) ? code : undefined;
  } catch {
    return undefined;
  }
}

/** For the build. */
function saveBytecode(name) {
  const { setFlagsFromString } = require('node:v8');
  const source = readPart(name);
  // Compiles every function now. V8 accepts bytecode only under the flags that it was saved with.
  setFlagsFromString('--no-lazy');
  const script = scriptOf(name, source);
  setFlagsFromString('--lazy');
  const code = script.createCachedData();
  mkdirSync(bytecode, { recursive: true });
  writeFileSync(join(bytecode, name), Buffer.concat([hashOf(source, code), code]));
}

function compile(name) {
  const source = readPart(name);
  return scriptOf(name, source, readBytecode(name, source));
}

function load(id) {
  if (DEFERRED.test(id)) return new Proxy({}, { get: (_, key) => require(id)[key] });
  if (!id.startsWith('./')) return require(id);
  if (!loaded.has(id)) {
    const part = { exports: {} };
    loaded.set(id, part);
    compile(id).runInThisContext()(part.exports, load, part, join(parts, id), parts, (name) => import(name));
  }
  return loaded.get(id).exports;
}

module.exports = { compile, load, saveBytecode };
