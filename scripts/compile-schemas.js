// Compiles each `<name>.schema.json` to a module that the source imports as `virtual:validators/<name>`.
// Importing ajv and compiling at run time would cost more than a whole lint of a small plugin.
import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { fileURLToPath } from 'node:url';

const root = fileURLToPath(new URL('..', import.meta.url));
const SUFFIX = '.schema.json';

const OPTIONS = {
  allErrors: true,
  verbose: true,
  messages: false,
  allowUnionTypes: true,
  strictTypes: false,
  keywords: ['patternErrorMessage'],
  code: { source: true, esm: true },
};

/** For checking that a plugin's own schemas are schemas. */
const META_SCHEMAS = { 'draft-07': 'ajv', 'draft-2019-09': 'ajv/dist/2019.js', 'draft-2020-12': 'ajv/dist/2020.js' };

export const validatorsFolder = join(root, 'build', 'validators');

export async function compileSchemas() {
  const { default: Ajv } = await import('ajv');
  const { default: standaloneCode } = await import('ajv/dist/standalone/index.js');
  rmSync(validatorsFolder, { recursive: true, force: true });
  mkdirSync(validatorsFolder, { recursive: true });
  const write = (name, ajv, validate) =>
    writeFileSync(
      join(validatorsFolder, `${name}.js`),
      capErrors(appendErrors(hoistRequires(standaloneCode(ajv, validate)))),
    );
  for (const folder of ['schemas', 'eval']) {
    for (const file of readdirSync(join(root, folder), { recursive: true }).filter((name) => name.endsWith(SUFFIX))) {
      const ajv = new Ajv(OPTIONS);
      write(basename(file, SUFFIX), ajv, ajv.compile(JSON.parse(readFileSync(join(root, folder, file), 'utf8'))));
    }
  }
  for (const [name, module] of Object.entries(META_SCHEMAS)) {
    const ajv = new (await import(module)).default({ ...OPTIONS, validateFormats: false });
    write(name, ajv, ajv.getSchema(ajv.defaultMeta()));
  }
}

/** ajv copies all errors so far at each `$ref` that fails, which takes seconds when thousands do. */
const appendErrors = (code) =>
  `const append = (all, more) => { for (const each of more) all.push(each); return all; };\n${code.replaceAll('vErrors.concat(', 'append(vErrors, ')}`;

/** A file within our limits can hold a million errors, which would fill the heap. A report lists the first thousand. */
const capErrors = (code) =>
  code.replaceAll(/for\((let i\d+=[^{]*|const key\d+ (in|of) [^{]*)\)\{/g, '$&if(errors>10000)break;');

/** ajv writes `require` for its run-time functions even in an ES module. */
function hoistRequires(code) {
  const imports = new Map();
  const body = code.replaceAll(/require\("ajv\/dist\/runtime\/(\w+)"\)\.default/g, (_, name) => {
    imports.set(name, `import ajv_${name} from "ajv/dist/runtime/${name}.js";\n`);
    return `(ajv_${name}.default ?? ajv_${name})`;
  });
  return [...imports.values(), body].join('');
}
