// What the admin and model routes answer. The web page takes its types from here, and those of the paper routes from
// core/analyze/answers.ts.

import { type Static, Type } from '@sinclair/typebox';
import { nullable, oneOf } from '../core/paper/schema.js';
import { Scheme } from '../core/records/scheme.js';
import { ImportReport } from '../runtime/corpora/import-report.js';
import { BulkResult } from '../runtime/jobs/bulk.js';
import { RetrainResult } from '../runtime/jobs/retrain.js';
import { ModelDetail, ModelSummary } from '../runtime/registry/describe.js';
import { REVIEW_ANSWERS } from '../runtime/review/schemas.js';
import { CorpusSummary, ListedImport } from '../runtime/store/corpora.js';
import { StoredDecision } from '../runtime/store/decisions.js';
import { JOB_STATES } from '../runtime/store/jobs.js';
import { Next } from '../runtime/store/paging.js';

const Job = Type.Object({
  id: Type.String(),
  kind: Type.String({ examples: ['retrain', 'classify'] }),
  state: oneOf(JOB_STATES),
  progress: Type.Number({ minimum: 0, maximum: 1 }),
  createdAt: Type.String(),
  result: Type.Optional(Type.Union([RetrainResult, BulkResult])),
  error: Type.Optional(Type.Object({ code: Type.String(), detail: Type.String() })),
});

export const RESPONSES = {
  corpora: Type.Object({ corpora: Type.Array(CorpusSummary) }),
  corpus: Type.Object({
    ...CorpusSummary.properties,
    labelCounts: Type.Record(Type.String(), Type.Integer()),
    scheme: nullable(Scheme),
  }),
  import: ImportReport,
  imports: Type.Object({ imports: Type.Array(ListedImport), next: Next }),
  newDecisions: Type.Object({ decisions: Type.Array(StoredDecision) }),
  decisions: Type.Object({ decisions: Type.Array(StoredDecision), next: Next }),
  ...REVIEW_ANSWERS,
  job: Job,
  jobs: Type.Object({ jobs: Type.Array(Job) }),
  models: Type.Object({ models: Type.Array(ModelSummary) }),
  model: ModelDetail,
};

export type ResponseOf<Name extends keyof typeof RESPONSES> = Static<(typeof RESPONSES)[Name]>;
