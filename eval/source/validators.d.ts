/** `<name>.schema.json`, compiled by scripts/compile-schemas.js. */
declare module 'virtual:validators/*' {
  const validate: import('ajv').ValidateFunction;
  export default validate;
}
