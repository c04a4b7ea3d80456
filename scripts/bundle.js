// Bundles the compiled program into dist/bundle. Node takes several times as long to find and link two thousand small
// modules as to read the same code from a few files.
import { chmodSync, existsSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';

const ENTRIES = {
  program: 'dist/cli/program.js',
  index: 'dist/index.js',
  child: 'dist/runtime/child.js',
  watchdog: 'dist/runtime/processes/watchdog.js',
  'fit-thread': 'dist/runtime/jobs/fit-thread.js',
};
/** These packages find files of their own at run time, or are large and seldom loaded. */
const UNBUNDLED =
  `better-sqlite3 pdf-parse bullmq ioredis vega vega-lite light-my-request @fastify/static @fastify/swagger
  @fastify/swagger-ui @fastify/ajv-compiler @fastify/fast-json-stringify-compiler`.split(/\s+/);
const SOURCES = ['dist/.tsbuildinfo', 'dist/kernels.js', 'package.json', 'scripts/bundle.js'];
const LICENCES = 'dist/bundle/LICENCES.txt';

/** The licence text of each package that contributed a module. */
function readLicences(modules) {
  const folders = new Set(modules.flatMap((id) => /^.*node_modules[\\/](?:@[^\\/]+[\\/])?[^\\/]+/.exec(id) ?? []));
  return [...folders].sort().map((folder) => {
    const { name, version, license } = JSON.parse(readFileSync(`${folder}/package.json`, 'utf8'));
    const files = readdirSync(folder).filter((file) => /^(?:licen[cs]e|notice)/i.test(file));
    return [`${name} ${version} (${license})`, ...files.map((file) => readFileSync(`${folder}/${file}`))].join('\n\n');
  });
}

/** The offset of the first property of each object literal that starts with a spread, such as `{ ...paper, title }`. */
function* leadingSpreads(node) {
  if (node.type === 'ObjectExpression' && node.properties.length > 1 && node.properties[0].type === 'SpreadElement')
    yield node.properties[0].start;
  for (const child of Object.values(node)) if (child && typeof child === 'object') yield* leadingSpreads(child);
}

/**
 * In Node 20, every object from a literal that starts with a spread gets its own hidden class. That makes it slow to
 * create, and slows all code that reads it. Putting `__proto__: Object.prototype` first avoids this, and changes
 * nothing else.
 */
const sharedShapes = {
  name: 'shared-shapes',
  transform: {
    filter: { id: { exclude: /node_modules/ }, code: '...' },
    handler(code) {
      const starts = [...leadingSpreads(this.parse(code))].sort((a, b) => a - b);
      return [0, ...starts].map((start, i) => code.slice(start, starts[i])).join('__proto__: Object.prototype, ');
    },
  },
};

if (!existsSync(LICENCES) || SOURCES.some((source) => statSync(source).mtimeMs > statSync(LICENCES).mtimeMs)) {
  const { build } = await import('rolldown');
  const { output } = await build({
    input: ENTRIES,
    external: UNBUNDLED,
    plugins: [sharedShapes],
    platform: 'node',
    output: { dir: 'dist/bundle', cleanDir: true, chunkFileNames: '_[name].js', comments: false },
  });
  writeFileSync(LICENCES, readLicences(output.flatMap((chunk) => chunk.moduleIds ?? [])).join('\n\n\n'));
}
chmodSync('dist/cli/main.js', 0o755);
