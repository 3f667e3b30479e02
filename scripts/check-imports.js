// Fails when an import runs up the layer list, between two folders of one layer, between two groups of rules,
// or in a circle.
import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join, relative, resolve, sep } from 'node:path';

const LAYERS = [
  ['cli', 'index.ts'],
  ['init'],
  ['run.ts'],
  ['release', 'probe', 'lsp'],
  ['lint', 'calibrate', 'cases', 'pii', 'reporters'],
  ['runtime'],
  ['sandbox'],
  ['loader'],
  ['judge'],
  ['providers'],
  ['process'],
  ['source'],
  ['core'],
];

const source = resolve(process.argv[2] ?? 'eval');
const partOf = (file) => relative(source, file).split(sep)[0];
const layerOf = (part) => LAYERS.findIndex((parts) => parts.includes(part));

const ruleGroupOf = (file) => /^lint.rules.([\w-]+)[\\/]/.exec(relative(source, file))?.[1];

const problems = [];
const imports = new Map();
const files = readdirSync(source, { recursive: true }).filter((name) => name.endsWith('.ts'));
for (const name of files) {
  const file = join(source, name);
  const from = partOf(file);
  imports.set(file, []);
  if (layerOf(from) < 0) problems.push(`${name}: ${from} is in no layer`);
  for (const [, specifier] of readFileSync(file, 'utf8').matchAll(/(?:from |import |import\()'(\.[^']*\.ts)'/g)) {
    const target = resolve(dirname(file), specifier);
    const to = partOf(target);
    imports.get(file).push(target);
    const [own, other] = [file, target].map(ruleGroupOf);
    if (own && other && own !== other) problems.push(`${name}: what rule groups share belongs in lint/`);
    if (to !== from && layerOf(to) <= layerOf(from)) problems.push(`${name}: ${from} may not import ${to}`);
  }
}

const cleared = new Set();
function findCircles(file, trail) {
  if (trail.includes(file)) {
    const circle = [...trail.slice(trail.indexOf(file)), file].map((each) => relative(source, each));
    problems.push(`imports run in a circle: ${circle.join(' → ')}`);
  } else if (!cleared.has(file)) {
    for (const target of new Set(imports.get(file))) findCircles(target, [...trail, file]);
    cleared.add(file);
  }
}
for (const file of imports.keys()) findCircles(file, []);

console.log(problems.join('\n') || `imports run downwards in ${files.length} files`);
process.exitCode = problems.length > 0 || files.length === 0 ? 1 : 0;
