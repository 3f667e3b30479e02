// Copied to dist/. Compiling the bundle takes longer than linting a small plugin, so this loads each part
// with the bytecode that the build made for it. Under any other Node there is none, and V8 compiles as usual.
const { readFileSync } = require('node:fs');
const { join } = require('node:path');
const { Script } = require('node:vm');

const parts = join(__dirname, 'cli');
const bytecode = join(__dirname, `bytecode-${process.version}-${process.platform}-${process.arch}`);

/** Most runs never use these, and each takes some milliseconds to load. */
const DEFERRED = /^(node:)?(child_process|crypto|module)$/;

const loaded = new Map();

function compile(name, cachedData) {
  const filename = join(parts, name);
  const parameters = 'exports, require, module, __filename, __dirname, importModule';
  return new Script(`(function (${parameters}) {${readFileSync(filename, 'utf8')}\n})`, { filename, cachedData });
}

function readBytecode(name) {
  try {
    return readFileSync(join(bytecode, name));
  } catch {
    return undefined;
  }
}

function load(id) {
  if (DEFERRED.test(id)) return new Proxy({}, { get: (_, key) => require(id)[key] });
  if (!id.startsWith('./')) return require(id);
  if (!loaded.has(id)) {
    const part = { exports: {} };
    loaded.set(id, part);
    const run = compile(id, readBytecode(id)).runInThisContext();
    run(part.exports, load, part, join(parts, id), parts, (name) => import(name));
  }
  return loaded.get(id).exports;
}

module.exports = { bytecode, compile, load, parts };
