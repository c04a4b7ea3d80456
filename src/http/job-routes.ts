import { Type } from '@sinclair/typebox';
import { RetrainRequest } from '../runtime/jobs/retrain-request.js';
import type { Service } from '../runtime/service.js';
import { type App, WRITE_ERRORS } from './route.js';
import { RESPONSES } from './schemas.js';

const params = Type.Object({ id: Type.String() });

export function addJobRoutes(app: App, service: Service): void {
  const { store } = service.jobs;
  app.post(
    '/retrain',
    {
      schema: {
        summary: 'Train new versions from stored corpora',
        operationId: 'retrain',
        body: RetrainRequest,
        response: { 202: RESPONSES.job },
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
        response: { 200: RESPONSES.jobs },
      },
    },
    () => ({ jobs: store.list() }),
  );
  app.get(
    '/jobs/:id',
    {
      schema: {
        summary: "A job's progress and result",
        operationId: 'getJob',
        params,
        response: { 200: RESPONSES.job },
      },
      config: { errors: ['not_found'] },
    },
    (request) => store.get(request.params.id),
  );
  app.delete(
    '/jobs/:id',
    {
      schema: { summary: 'Cancel a job', operationId: 'cancelJob', params, response: { 200: RESPONSES.job } },
      config: { errors: ['not_found', 'conflict', ...WRITE_ERRORS] },
    },
    (request) => store.cancel(request.params.id),
  );
}
