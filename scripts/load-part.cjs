// Copied to dist/. Compiling the bundle takes longer than linting a small plugin, so this loads each part
// with the bytecode that the build made for it. Under any other Node there is none, and V8 compiles as usual.
const { isAscii, transcode } = require('node:buffer');
const { mkdirSync, readFileSync, writeFileSync } = require('node:fs');
const { join } = require('node:path');
const { Script } = require('node:vm');

const parts = join(__dirname, 'cli');
const bytecode = join(__dirname, `bytecode-${process.version}-${process.platform}-${process.arch}`);

/** Most runs never use these, and each takes some milliseconds to load. */
const DEFERRED = /^(node:)?(child_process|crypto|module)$/;

/**
 * A run is over before most of V8's warm-up pays, so these compile each pattern once, give the optimizer fewer and
 * smaller jobs, and collect garbage less often. They were measured on Node 20 alone, and another V8 may lack them.
 * V8 is running already, so only a flag that tunes a number or a later job is safe here.
 */
const SHORT_RUN_FLAGS = [
  // Not `--no-regexp-tier-up`, which crashes V8 on a pattern that has run before.
  '--regexp-tier-up-ticks=0',
  '--no-turbo-inlining',
  '--interrupt-budget=150000',
  '--semi-space-growth-factor=16',
].join(' ');

if (process.version.startsWith('v20.')) {
  // Once a flag has changed, V8 refuses Node's own bytecode, so the modules that a lint needs come first.
  for (const name of ['child_process', 'crypto', 'os', 'process', 'timers/promises', 'zlib']) require(`node:${name}`);
  require('node:v8').setFlagsFromString(SHORT_RUN_FLAGS);
}

const loaded = new Map();

const readPart = (name) => readFileSync(join(parts, name));

/** With one character that is not ASCII, `toString()` takes four times as long as this. */
const decode = (bytes) => (isAscii(bytes) ? bytes.toString() : transcode(bytes, 'utf8', 'utf16le').toString('utf16le'));

const scriptOf = (name, source, cachedData) =>
  new Script(`(function (exports, require, module, __filename, __dirname, importModule) {${decode(source)}\n})`, {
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
