import { expect, it } from 'vitest';
import { importProblems } from '../../scripts/import-rules.js';

it.each([
  ['src/core/text/words.ts', "import { train } from '../learn/training/train.js';", /one way/],
  ['src/core/text/words.ts', "import type {\n  Service,\n} from '../../runtime/service.js';", /one way/],
  ['src/runtime/store/jobs.ts', "const { Jobs } = await import('../jobs/jobs.js');", /one way/],
  ['src/core/paper/paper.ts', "import { readFileSync } from 'node:fs';", /pure/],
  ['src/http/app.ts', "import Sqlite from 'better-sqlite3';", /SQL/],
  ['src/cli/serve.ts', "export { fastify } from 'fastify';", /HTTP/],
  ['web/train.ts', "import type { Job } from '../../src/runtime/jobs/jobs.js';", /routes' types/],
  ['src/core/segment/front/title.ts', "import { namesIn } from '../labels/rules/names.js';", /assembly sees only/],
  ['src/runtime/jobs/jobs.ts', "import { runHere } from '../operations.js';", /one way/],
  ['src/stray/file.ts', '', /no layer/],
])('refuses in %s: %s', (path, source, objection) => {
  expect(importProblems(path, source)).toEqual([expect.stringMatching(objection)]);
});

it('allows an import from an earlier layer, and of the types of the operations', () => {
  expect(importProblems('src/runtime/jobs/jobs.ts', "import type { InputOf } from '../operations.js';")).toEqual([]);
  expect(importProblems('src/http/app.ts', "import { Paper } from '../core/paper/paper.js';")).toEqual([]);
});
