// Which folder may import which. docs/architecture.md says what each folder is for. Biome finds cycles between files.
import { posix } from 'node:path';

/** Each layer may import only from itself and earlier layers. A source file that is in no layer is an error. */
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

/** The packages that the core may import. None of them reaches our files, a database, a socket or a process. */
const PURE_PACKAGES =
  /^(?:#kernels|node:(?:crypto|module|url)|@sinclair\/typebox|@exodus\/bytes|ajv|eld|entities|file-type|html-encoding-sniffer|htmlparser2|natural|unicode2latex|vega|vega-lite|wink-lemmatizer|yaml)(?:\/|$)/;
/** The web page talks to the service only over HTTP, so it may import only these definitions of the API. */
const FOR_THE_PAGE =
  /^(?:web\/|src\/http\/schemas\.js$|src\/core\/(?:analyze\/answer(?:s|-row)|paper\/errors|records\/label-list)\.js$)/;
/** An exception: code that gives work to a child process may import the operations' types from their later layer. */
const TYPES_OF_OPERATIONS = /^import type .* from '[./]+\/operations\.js';$/gm;
const RULES = /^src\/core\/segment\/labels\/(?:rules|features)\//;
const IMPORT = /(?:^(?:import|export)\b[^;'"=]*?\bfrom\s+|^import\s+|\bimport\(\s*)['"]([^'"]+)['"]/gm;

function findLayer(path: string): number {
  return LAYERS.findIndex((layer) => path.startsWith(`${layer}/`) || path.startsWith(`${layer}.`));
}

/** The project path that an import refers to, or undefined if it is a package. */
function resolveImport(path: string, specifier: string): string | undefined {
  if (specifier.startsWith('#src/')) return specifier.slice(1);
  return specifier.startsWith('.') ? posix.join(posix.dirname(path), specifier) : undefined;
}

function findViolation(path: string, specifier: string): string | undefined {
  const target = resolveImport(path, specifier);
  if (target === undefined) {
    if (path.startsWith('src/core/') && !PURE_PACKAGES.test(specifier)) return 'the core is pure';
    if (specifier === 'better-sqlite3' && !path.startsWith('src/runtime/store/')) return 'SQL stays in the store';
    return /fastify/.test(specifier) && /^src\/(?!http\/)/.test(path) ? 'HTTP stays in http/' : undefined;
  }
  if (path.startsWith('web/') && !FOR_THE_PAGE.test(target)) return "the page uses only the routes' types";
  if (RULES.test(target) && path.startsWith('src/') && !path.startsWith('src/core/segment/labels/'))
    return 'rules only give features to the labeller, and assembly sees only its labels';
  const layer = findLayer(target);
  return layer < 0 || layer > findLayer(path) ? 'imports run one way' : undefined;
}

/** Lists a file's forbidden imports. `path` is relative to the project's root. */
export function importProblems(path: string, source: string): string[] {
  if (findLayer(path) < 0) return [`${path} is in no layer. Add its folder to scripts/import-rules.ts.`];
  return [...source.replace(TYPES_OF_OPERATIONS, '').matchAll(IMPORT)].flatMap(([, specifier]) => {
    const violation = findViolation(path, specifier);
    return violation ? `${path} may not import ${specifier}: ${violation}.` : [];
  });
}
