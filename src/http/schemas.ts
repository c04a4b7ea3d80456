// The schemas of the admin and model routes' responses. The web page takes its types from here.

import { type Static, Type } from '@sinclair/typebox';
import type { ClassifyAnswer, SegmentAnswer } from '../core/analyze/answers.js';
import { ListedFailure } from '../core/paper/paper.js';
import { oneOf } from '../core/paper/schema.js';
import { ReadOptions } from '../core/records/read-options.js';
import type { Scheme } from '../core/records/scheme.js';
import type { DecisionsRequest } from '../runtime/corpora/decide.js';
import type { ExportOptions } from '../runtime/corpora/export.js';
import { ImportReport } from '../runtime/corpora/import-report.js';
import { CorpusDetail, CorpusLabels, type LabelQuery, ModelLabels } from '../runtime/corpora/labels.js';
import { StoredScheme } from '../runtime/corpora/set-scheme.js';
import { BulkResult } from '../runtime/jobs/bulk.js';
import { RetrainResult } from '../runtime/jobs/retrain.js';
import type { RetrainRequest } from '../runtime/jobs/retrain-request.js';
import { ModelDetail, ModelSummary } from '../runtime/registry/describe.js';
import { CorrectionAnswer } from '../runtime/review/correct.js';
import {
  type CompareQuery,
  type NextQuery,
  type PapersQuery,
  REVIEW_ANSWERS,
  type SortedQuery,
} from '../runtime/review/schemas.js';
import { CorpusSummary, ListedImport } from '../runtime/store/corpora.js';
import { ListedDecision, StoredDecision } from '../runtime/store/decisions.js';
import { JOB_STATES } from '../runtime/store/jobs.js';
import { Next, type Paging } from '../runtime/store/paging.js';
import { ENCODING } from './validation.js';

const Job = Type.Object({
  id: Type.String(),
  kind: Type.String({ examples: ['retrain', 'classify'] }),
  state: oneOf(JOB_STATES),
  progress: Type.Number({ minimum: 0, maximum: 1 }),
  createdAt: Type.String(),
  result: Type.Optional(Type.Union([RetrainResult, BulkResult])),
  error: Type.Optional(ListedFailure),
});

export const ImportQuery = Type.Object({
  ...ReadOptions.properties,
  encoding: ENCODING,
  dryRun: Type.Optional(Type.Boolean({ description: 'report what would be imported, and store nothing' })),
  revision: Type.Optional(
    Type.String({
      description: 'the revision that a dry run reported: refuse the import if the corpus has changed since',
    }),
  ),
});

export const RESPONSES = {
  corpora: Type.Object({ corpora: Type.Array(CorpusSummary) }),
  corpus: CorpusDetail,
  corpusLabels: CorpusLabels,
  modelLabels: ModelLabels,
  scheme: StoredScheme,
  import: ImportReport,
  imports: Type.Object({ imports: Type.Array(ListedImport), next: Next }),
  newDecisions: Type.Object({ decisions: Type.Array(StoredDecision) }),
  decisions: Type.Object({ decisions: Type.Array(ListedDecision), next: Next }),
  correction: CorrectionAnswer,
  ...REVIEW_ANSWERS,
  job: Job,
  jobs: Type.Object({ jobs: Type.Array(Job) }),
  models: Type.Object({ models: Type.Array(ModelSummary) }),
  model: ModelDetail,
};

export type ResponseBody<Name extends keyof typeof RESPONSES> = Static<(typeof RESPONSES)[Name]>;

/** The routes that the web page calls, with what each takes and answers. A `file` is a body of bytes. */
export interface Routes {
  'POST /classify': {
    query: { explain?: boolean; ocr?: boolean; models?: string };
    body: 'file';
    answer: ClassifyAnswer;
  };
  'POST /segment': {
    query: { ocr?: boolean; blocks?: boolean; format?: 'bibtex' | 'markdown' };
    body: 'file';
    answer: SegmentAnswer;
  };
  'POST /render': { query: { page: number; dpi: number; ocr?: boolean }; body: 'file'; answer: unknown };
  'GET /models': { answer: ResponseBody<'models'> };
  'GET /models/:name': { answer: ResponseBody<'model'> };
  'GET /models/:name/compare': { query: CompareQuery; answer: ResponseBody<'compare'> };
  'POST /models/:name/activate': { body: { version: number }; answer: ModelSummary };
  'POST /models/:name/corrections': {
    query: { label: string; ocr?: boolean };
    body: 'file';
    answer: ResponseBody<'correction'>;
  };
  'GET /corpora': { answer: ResponseBody<'corpora'> };
  'GET /corpora/:name': { answer: ResponseBody<'corpus'> };
  'DELETE /corpora/:name': { answer: null };
  'POST /corpora/:name/documents': { query: Static<typeof ImportQuery>; body: 'file'; answer: ResponseBody<'import'> };
  'GET /corpora/:name/documents': { query: ExportOptions; answer: unknown };
  'GET /corpora/:name/imports': { query: Paging; answer: ResponseBody<'imports'> };
  'DELETE /corpora/:name/imports/:importId': { answer: null };
  'POST /corpora/:name/decisions': { body: DecisionsRequest; answer: ResponseBody<'newDecisions'> };
  'GET /corpora/:name/decisions': { query: Paging & { id?: string }; answer: ResponseBody<'decisions'> };
  'DELETE /corpora/:name/decisions/:decisionId': { answer: null };
  'GET /corpora/:name/papers': { query: PapersQuery; answer: ResponseBody<'papers'> };
  'GET /corpora/:name/next': { query: NextQuery; answer: ResponseBody<'next'> };
  'GET /corpora/:name/doubts': { query: Paging; answer: ResponseBody<'doubts'> };
  'GET /corpora/:name/sorted': { query: SortedQuery; answer: ResponseBody<'sorted'> };
  'PUT /corpora/:name/labels': { body: Scheme; answer: ResponseBody<'scheme'> };
  'GET /corpora/:name/labels': { query: LabelQuery; answer: ResponseBody<'corpusLabels'> };
  'GET /models/:name/labels': { query: LabelQuery; answer: ResponseBody<'modelLabels'> };
  'POST /retrain': { body: RetrainRequest; answer: ResponseBody<'job'> };
  'GET /jobs': { answer: ResponseBody<'jobs'> };
  'GET /jobs/:id': { answer: ResponseBody<'job'> };
  'DELETE /jobs/:id': { answer: ResponseBody<'job'> };
}
