import { format } from 'prettier';
import { expect, test } from 'vitest';
import { SCHEMAS } from './build-schemas.ts';

test.each(Object.keys(SCHEMAS))('the published %s schema is that of the registry; -u writes it again', async (name) => {
  const text = await format(JSON.stringify(SCHEMAS[name]), { parser: 'json', printWidth: 120 });
  await expect(text).toMatchFileSnapshot(`../../schemas/cases-${name}.schema.json`);
});
