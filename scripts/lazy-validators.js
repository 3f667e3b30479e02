// Validators are large, and a run needs few of them, so each becomes a part that is loaded by its first call.
import { basename, join } from 'node:path';
import { validatorsFolder } from './compile-schemas.js';

const STUB = '\0validate-';

export const lazyValidators = {
  name: 'lazy-validators',
  resolveId: {
    order: 'pre',
    handler(id, importer) {
      if (id.startsWith('virtual:validators/')) return STUB + basename(id);
      return importer?.startsWith(STUB) ? { id, external: true } : null;
    },
  },
  load(id) {
    if (!id.startsWith(STUB)) return null;
    const name = id.slice(STUB.length);
    const fileName = `validate-${name}.cjs`;
    this.emitFile({ type: 'chunk', id: join(validatorsFolder, `${name}.js`), fileName, preserveSignature: 'strict' });
    return `export default function validate(value) {
      const loaded = require('./${fileName}').validate;
      const valid = loaded(value);
      validate.errors = loaded.errors;
      return valid;
    }`;
  },
};
