// Which folder may import which. docs/architecture.md says what each is for. Biome finds cycles between files.
import { posix } from 'node:path';

/** Each may import only those before it. A source file that is in none of them is an error. */
const LAYERS = `
  src/core/paper src/core/kernels src/core/text src/core/search src/core/metrics src/core/features src/core/vectors
  src/core/learn/learners src/core/learn/indexing src/core/learn/scoring src/core/learn/training src/core/learn/corrections src/core/learn/gate
  src/core/learn/review
  src/core/body src/core/tables src/core/segment src/core/formats src/core/keyphrases src/core/match src/core/records src/core/input src/core/evaluate src/core/analyze
  src/runtime/package-files src/runtime/settings src/runtime/store src/runtime/processes src/runtime/readers
  src/runtime/registry src/runtime/dispatch src/runtime/corpora src/runtime/jobs src/runtime/review
  src/runtime/operations src/runtime/child src/runtime/service
  src/http src/mcp src/cli src/index
  web scripts bench`
  .trim()
  .split(/\s+/);

/** What the core may use: nothing that reaches a file of ours, a database, a socket or a process. */
const PURE_PACKAGES =
  /^(?:#kernels|node:(?:crypto|module|url)|@sinclair\/typebox|@exodus\/bytes|ajv|eld|entities|file-type|html-encoding-sniffer|htmlparser2|natural|unicode2latex|vega|vega-lite|wink-lemmatizer|yaml)(?:\/|$)/;
/** The page knows the service only by its routes. */
const FOR_THE_PAGE =
  /^(?:web\/|src\/http\/schemas\.js$|src\/core\/(?:analyze\/answer(?:s|-row)|paper\/errors|records\/label-list)\.js$)/;
/** Whatever gives work to a child process needs the types of the operations, though their table is in a later layer. */
const TYPES_OF_OPERATIONS = /^import type .* from '[./]+\/operations\.js';$/gm;
const RULES = /^src\/core\/segment\/labels\/(?:rules|features)\//;
const IMPORT = /(?:^(?:import|export)\b[^;'"=]*?\bfrom\s+|^import\s+|\bimport\(\s*)['"]([^'"]+)['"]/gm;

function layerOf(path: string): number {
  return LAYERS.findIndex((layer) => path.startsWith(`${layer}/`) || path.startsWith(`${layer}.`));
}

/** Undefined for a package. */
function targetOf(path: string, specifier: string): string | undefined {
  if (specifier.startsWith('#src/')) return specifier.slice(1);
  return specifier.startsWith('.') ? posix.join(posix.dirname(path), specifier) : undefined;
}

function objectionTo(path: string, specifier: string): string | undefined {
  const target = targetOf(path, specifier);
  if (target === undefined) {
    if (path.startsWith('src/core/') && !PURE_PACKAGES.test(specifier)) return 'the core is pure';
    if (specifier === 'better-sqlite3' && !path.startsWith('src/runtime/store/')) return 'SQL stays in the store';
    return /fastify/.test(specifier) && /^src\/(?!http\/)/.test(path) ? 'HTTP stays in http/' : undefined;
  }
  if (path.startsWith('web/') && !FOR_THE_PAGE.test(target)) return "the page uses only the routes' types";
  if (RULES.test(target) && path.startsWith('src/') && !path.startsWith('src/core/segment/labels/'))
    return 'rules only give features to the labeller, and assembly sees only its labels';
  const layer = layerOf(target);
  return layer < 0 || layer > layerOf(path) ? 'imports run one way' : undefined;
}

/** Takes a file's path from the project's root, and its text. */
export function importProblems(path: string, source: string): string[] {
  if (layerOf(path) < 0) return [`${path} is in no layer. Add its folder to scripts/import-rules.ts.`];
  return [...source.replace(TYPES_OF_OPERATIONS, '').matchAll(IMPORT)].flatMap(([, specifier]) => {
    const objection = objectionTo(path, specifier);
    return objection ? `${path} may not import ${specifier}: ${objection}.` : [];
  });
}
