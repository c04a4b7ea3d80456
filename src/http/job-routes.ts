import { Type } from '@sinclair/typebox';
import { oneOf } from '../core/paper/schema.js';
import { BulkResult } from '../runtime/jobs/bulk.js';
import { RetrainResult } from '../runtime/jobs/retrain.js';
import { RetrainRequest } from '../runtime/jobs/retrain-request.js';
import type { Service } from '../runtime/service.js';
import { JOB_STATES } from '../runtime/store/jobs.js';
import { type App, WRITE_ERRORS } from './route.js';

const params = Type.Object({ id: Type.String() });
export const Job = Type.Object({
  id: Type.String(),
  kind: Type.String({ examples: ['retrain', 'classify'] }),
  state: oneOf(JOB_STATES),
  progress: Type.Number({ minimum: 0, maximum: 1 }),
  createdAt: Type.String(),
  result: Type.Optional(Type.Union([RetrainResult, BulkResult])),
  error: Type.Optional(Type.Object({ code: Type.String(), detail: Type.String() })),
});

export function addJobRoutes(app: App, service: Service): void {
  const { store } = service.jobs;
  app.post(
    '/retrain',
    {
      schema: {
        summary: 'Train new versions from stored corpora',
        operationId: 'retrain',
        body: RetrainRequest,
        response: { 202: Job },
      },
      config: { errors: ['no_corpus', 'invalid_recipe', ...WRITE_ERRORS] },
    },
    async (request, reply) => {
      const job = await service.retrain(request.body);
      reply.code(202).header('location', `/jobs/${job.id}`);
      return job;
    },
  );
  app.get(
    '/jobs',
    {
      schema: {
        summary: 'The latest jobs, newest first',
        operationId: 'listJobs',
        response: { 200: Type.Object({ jobs: Type.Array(Job) }) },
      },
    },
    () => ({ jobs: store.list() }),
  );
  app.get(
    '/jobs/:id',
    {
      schema: { summary: "A job's progress and result", operationId: 'getJob', params, response: { 200: Job } },
      config: { errors: ['not_found'] },
    },
    (request) => store.get(request.params.id),
  );
  app.delete(
    '/jobs/:id',
    {
      schema: { summary: 'Cancel a job', operationId: 'cancelJob', params, response: { 200: Job } },
      config: { errors: ['not_found', 'conflict', ...WRITE_ERRORS] },
    },
    (request) => store.cancel(request.params.id),
  );
}
