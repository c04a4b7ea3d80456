import { Readable } from 'node:stream';
import { setImmediate } from 'node:timers/promises';
import { Type } from '@sinclair/typebox';
import type { FastifyRequest } from 'fastify';
import { ClassifyAnswer } from '../core/analyze/answers.js';
import { PaperFields } from '../core/input/fields.js';
import { type BulkTask, linesToTask, readBulkTasks } from '../runtime/jobs/bulk-task.js';
import type { Service } from '../runtime/service.js';
import type { Settings } from '../runtime/settings.js';
import { isBatch, NDJSON, readBatchLines } from './batch.js';
import type { Intake } from './intake.js';
import { classifyParameters, FailedLine } from './paper-routes.js';
import { type App, content, File } from './route.js';
import { RESPONSES } from './schemas.js';
import { withSources } from './sources.js';
import { ENCODING, query } from './validation.js';

const origin = { file: Type.Optional(Type.String()), line: Type.Optional(Type.Integer()) };
const Result = Type.Union(
  [ClassifyAnswer, FailedLine].map(({ properties }) => Type.Object({ ...properties, ...origin })),
);

async function* batchToTasks(request: FastifyRequest, settings: Settings): AsyncGenerator<BulkTask> {
  for await (const lines of readBatchLines(request, settings)) yield linesToTask(lines);
}

/** Yields to the event loop between items, so that other requests get a turn. */
async function* paced<Item>(items: Iterable<Item> | AsyncIterable<Item>): AsyncGenerator<Item> {
  for await (const item of items) yield await setImmediate(item);
}

export function addBulkRoutes(app: App, service: Service, intake: Intake): void {
  const { jobs, settings } = service;
  app.post(
    '/jobs/classify',
    {
      schema: {
        summary: 'Classify many papers in the background',
        operationId: 'classifyInBulk',
        querystring: query({ ...classifyParameters, encoding: ENCODING }),
        response: { 202: RESPONSES.job },
      },
      config: {
        streams: { 'multipart/form-data': Type.Object({ file: Type.Array(File) }), [NDJSON]: PaperFields },
        errors: ['empty_document', 'not_found', 'request_timeout', 'busy', 'storage_full'],
      },
    },
    async (request, reply) => {
      const submit = (tasks: AsyncIterable<BulkTask>): ReturnType<typeof jobs.classify> => {
        const { models, ocr, ocrLanguage, full, blocks, explain } = request.query;
        const question = service.classifyQuestion({
          models: models?.split(',').filter(Boolean),
          full,
          blocks,
          explain,
        });
        return jobs.classify(paced(tasks), { question, ocr, ocrLanguage });
      };
      const job = await (isBatch(request)
        ? intake.stream(request, () => submit(batchToTasks(request, settings)))
        : withSources(request, service, intake, (sources) => submit(readBulkTasks(sources, service.reader))));
      reply.code(202).header('location', `/jobs/${job.id}`);
      return job;
    },
  );
  app.get(
    '/jobs/:id/results',
    {
      schema: {
        summary: "A bulk job's results so far, in the order of its papers",
        operationId: 'getResults',
        params: Type.Object({ id: Type.String() }),
        querystring: query({
          after: Type.Optional(
            Type.Integer({
              minimum: 0,
              default: 0,
              description: 'How many results to skip, because they have been read already.',
            }),
          ),
        }),
        response: { 200: { description: 'One result a line.', ...content({ [NDJSON]: Result }) } },
      },
      config: { errors: ['not_found'] },
    },
    (request, reply) =>
      reply
        .type(NDJSON)
        .send(Readable.from(paced(jobs.results(request.params.id, request.query.after ?? 0)), { objectMode: false })),
  );
}
