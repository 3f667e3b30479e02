/** `supervisor.ts` as one CommonJS program, bundled by scripts/build.js. */
declare module 'virtual:supervisor' {
  const source: string;
  export default source;
}
