import { Readable } from 'node:stream';
import { Type } from '@sinclair/typebox';
import { ImportReport } from '../corpus/import.js';
import { ReadOptions } from '../corpus/options.js';
import { RecordFields } from '../corpus/paper-record.js';
import { exportChunks } from '../corpus/record.js';
import { type Row, rowsOfSource, type Source } from '../corpus/sources.js';
import { Name, nullable } from '../paper/schema.js';
import type { Service } from '../service.js';
import { CorpusSummary, Scheme } from '../store/corpora.js';
import { NDJSON } from './batch.js';
import { type App, content, Deleted, File } from './route.js';
import { sourcesOf } from './sources.js';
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

async function* rowsOf(
  sources: AsyncIterable<Source>,
  { reader }: Service,
  options: ReadOptions,
): AsyncGenerator<Row[]> {
  for await (const source of sources) yield* await rowsOfSource(source, reader, options);
}

export function addDocumentRoutes(app: App, service: Service): void {
  const { corpora, settings } = service;
  app.post(
    '/corpora/:name/documents',
    {
      schema: {
        summary: 'Import papers in any corpus format, creating the corpus',
        operationId: 'importDocuments',
        params,
        querystring: query({
          ...ReadOptions.properties,
          dryRun: Type.Optional(Type.Boolean({ description: 'only report' })),
        }),
        response: { 200: ImportReport },
      },
      config: {
        streams: {
          [NDJSON]: Record,
          'application/octet-stream': File,
          'multipart/form-data': Type.Object({ file: Type.Array(File) }),
        },
        errors: ['request_timeout', 'conflict', 'too_large', 'invalid_corpus', 'busy', 'storage_full'],
      },
    },
    (request) => {
      const rows = rowsOf(sourcesOf(request, settings.requestTimeout), service, request.query);
      return service.importRows(request.params.name, rows, request.query);
    },
  );
  app.get(
    '/corpora/:name/documents',
    {
      schema: {
        summary: 'Export a corpus',
        operationId: 'exportDocuments',
        params,
        response: { 200: { description: 'One record a line.', ...content({ [NDJSON]: Record }) } },
      },
      config: { errors: ['not_found'] },
    },
    ({ params: { name } }, reply) => {
      corpora.createdAt(name);
      return reply.type(NDJSON).send(Readable.from(exportChunks(corpora.documents(name))));
    },
  );
  app.delete(
    '/corpora/:name/documents',
    {
      schema: {
        summary: 'Delete one paper, for good',
        operationId: 'deleteDocument',
        params,
        querystring: query({ id: Type.String({ minLength: 1 }) }),
        response: { 204: Deleted },
      },
      config: { errors: ['not_found'] },
    },
    (request, reply) => {
      corpora.removeDocument(request.params.name, request.query.id);
      reply.code(204).send(null);
    },
  );
  app.delete(
    '/corpora/:name/imports/:importId',
    {
      schema: {
        summary: 'Undo the latest import, bringing back what it replaced',
        operationId: 'undoImport',
        params: Type.Object({ name: Name, importId: Type.Integer({ minimum: 1 }) }),
        response: { 204: Deleted },
      },
      config: { errors: ['not_found', 'conflict'] },
    },
    async ({ params: { name, importId } }, reply) => {
      await corpora.undo(name, importId);
      return reply.code(204).send(null);
    },
  );
}

export function addCorpusRoutes(app: App, { corpora }: Service): void {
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
        response: { 204: Deleted },
      },
      config: { errors: ['not_found'] },
    },
    async (request, reply) => {
      await corpora.remove(request.params.name);
      return reply.code(204).send(null);
    },
  );
}
