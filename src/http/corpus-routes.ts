import { Type } from '@sinclair/typebox';
import { ImportReport } from '../corpus/import.js';
import { ndjsonRows } from '../corpus/ndjson-rows.js';
import { RecordFields } from '../corpus/paper-record.js';
import { paperRow } from '../corpus/paper-rows.js';
import { PapersiftError } from '../paper/errors.js';
import { Name, nullable } from '../paper/schema.js';
import type { Service } from '../service.js';
import { CorpusSummary, Scheme } from '../store/corpora.js';
import { NDJSON } from './batch.js';
import { bodyChunks, declaredType } from './body.js';
import type { Intake } from './intake.js';
import type { App } from './route.js';
import { query } from './validation.js';

const params = Type.Object({ name: Name });
const Record = Type.Object(
  { ...RecordFields.properties, labels: Type.Array(Type.String()) },
  { description: 'Other fields are kept and not used.' },
);
const CorpusDetail = Type.Object({
  ...CorpusSummary.properties,
  labelCounts: Type.Record(Type.String(), Type.Integer()),
  scheme: nullable(Scheme),
});

export function addCorpusRoutes(app: App, service: Service, intake: Intake): void {
  const { corpora, settings } = service;
  app.post(
    '/corpora/:name/documents',
    {
      schema: {
        summary: 'Import labelled papers, creating the corpus',
        operationId: 'importDocuments',
        params,
        querystring: query({
          labelField: Type.Optional(
            Type.String({ minLength: 1, default: 'labels', description: 'The field that holds the labels.' }),
          ),
          label: Type.Optional(
            Type.String({
              minLength: 1,
              description: 'Makes the body one paper, in any form that /classify takes, with this label.',
            }),
          ),
          ocr: Type.Optional(
            Type.Boolean({ default: false, description: 'Reads the opening pages of a scan with Tesseract.' }),
          ),
          dryRun: Type.Optional(Type.Boolean({ default: false, description: 'Only report.' })),
        }),
        response: { 200: ImportReport },
      },
      config: {
        streams: { [NDJSON]: Record, 'application/pdf': Type.String({ format: 'binary' }) },
        errors: ['request_timeout', 'conflict', 'unsupported_type', 'invalid_corpus', 'storage_full'],
      },
    },
    async (request) => {
      const { label, ocr, dryRun } = request.query;
      if (label !== undefined) {
        const paper = await intake.receive(request, (upload) => service.answerer.read(upload, { ocr }));
        return service.importRows(request.params.name, [[await paperRow(Promise.resolve(paper), label)]], { dryRun });
      }
      const { type, charset } = declaredType(request.raw);
      if (type === 'multipart/form-data' || type === 'application/pdf') {
        throw new PapersiftError(
          'invalid_request',
          "A paper's own file needs its ?label=. Send a corpus file as the body itself, as curl --data-binary @FILE does.",
        );
      }
      const chunks = bodyChunks(request.raw, settings.requestTimeout, 'each wait');
      return service.importRows(
        request.params.name,
        ndjsonRows(chunks, { maxLineBytes: settings.maxTextBytes, charset }),
        request.query,
      );
    },
  );
  app.put(
    '/corpora/:name/labels',
    {
      schema: {
        summary: "Set a corpus's labels and their display names",
        operationId: 'setLabels',
        params,
        body: Scheme,
        response: { 200: Scheme },
      },
    },
    (request) => {
      corpora.setScheme(request.params.name, request.body);
      return request.body;
    },
  );
  app.get(
    '/corpora',
    {
      schema: {
        summary: 'The corpora',
        operationId: 'listCorpora',
        response: { 200: Type.Object({ corpora: Type.Array(CorpusSummary) }) },
      },
    },
    () => ({ corpora: corpora.list() }),
  );
  app.get(
    '/corpora/:name',
    {
      schema: {
        summary: "A corpus's size and labels",
        operationId: 'getCorpus',
        params,
        response: { 200: CorpusDetail },
      },
      config: { errors: ['not_found'] },
    },
    ({ params: { name } }) => ({
      ...corpora.summary(name),
      labelCounts: corpora.labelCounts(name),
      scheme: corpora.scheme(name),
    }),
  );
  app.delete(
    '/corpora/:name',
    {
      schema: {
        summary: 'Delete a corpus. Its models stay',
        operationId: 'deleteCorpus',
        params,
        response: { 204: Type.Null({ description: 'Deleted.' }) },
      },
      config: { errors: ['not_found'] },
    },
    (request, reply) => {
      corpora.remove(request.params.name);
      reply.code(204).send(null);
    },
  );
}
