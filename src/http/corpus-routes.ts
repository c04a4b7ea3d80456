import { Readable } from 'node:stream';
import { Type } from '@sinclair/typebox';
import { EXAMPLE_PAPER } from '../core/input/fields.js';
import { PaperRecordFields } from '../core/input/paper-record.js';
import { Name } from '../core/paper/schema.js';
import { Scheme } from '../core/records/scheme.js';
import { ExportOptions } from '../runtime/corpora/export.js';
import { readImportRows } from '../runtime/corpora/import-rows.js';
import { describeCorpus, LabelQuery } from '../runtime/corpora/labels.js';
import { setScheme } from '../runtime/corpora/set-scheme.js';
import { readVocabulary } from '../runtime/corpora/vocabularies/vocabulary.js';
import type { Service } from '../runtime/service.js';
import { Paging } from '../runtime/store/paging.js';
import { NDJSON } from './batch.js';
import { onlyFile } from './form.js';
import type { Intake } from './intake.js';
import { type App, content, Deleted, File, IdempotencyHeaders, WRITE_ERRORS } from './route.js';
import { ImportQuery, RESPONSES } from './schemas.js';
import { withSources } from './sources.js';
import { ENCODING, query } from './validation.js';

const params = Type.Object({ name: Name });
const EXPORT_TYPES = {
  ndjson: NDJSON,
  csv: 'text/csv',
  ris: 'application/x-research-info-systems',
  bibtex: 'application/x-bibtex',
};
const Record = Type.Object(
  { ...PaperRecordFields.properties, labels: Type.Array(Type.String()) },
  { description: 'Other fields are kept and not used.', examples: [{ ...EXAMPLE_PAPER, labels: ['astronomy'] }] },
);

export function addDocumentRoutes(app: App, service: Service, intake: Intake): void {
  const { corpora } = service;
  app.post(
    '/corpora/:name/documents',
    {
      schema: {
        summary: 'Import papers in any corpus format, creating the corpus',
        operationId: 'importDocuments',
        headers: IdempotencyHeaders,
        params,
        querystring: query(ImportQuery.properties),
        response: { 200: RESPONSES.import },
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
    (request) =>
      withSources(request, service, intake, (sources) =>
        service.importRows(request.params.name, readImportRows(sources, service.reader, request.query), {
          dryRun: request.query.dryRun,
          revision: request.query.revision,
          idempotencyKey: request.headers['idempotency-key'],
        }),
      ),
  );
  app.get(
    '/corpora/:name/documents',
    {
      schema: {
        summary: 'Export a corpus',
        operationId: 'exportDocuments',
        params,
        querystring: query(ExportOptions.properties),
        response: {
          200: {
            description: 'In NDJSON, one record a line.',
            ...content({
              ...Object.fromEntries(Object.values(EXPORT_TYPES).map((type) => [type, Type.String()])),
              [NDJSON]: Record,
            }),
          },
        },
      },
      config: { errors: ['not_found', 'too_large', 'busy'] },
    },
    async ({ params: { name }, query: options }, reply) => {
      const chunks = await service.exportCorpus(name, options);
      const type = EXPORT_TYPES[options.format ?? 'ndjson'];
      return reply.type(type === NDJSON ? type : `${type}; charset=utf-8`).send(Readable.from(chunks));
    },
  );
  app.delete(
    '/corpora/:name/documents',
    {
      schema: {
        summary: 'Delete one paper permanently',
        operationId: 'deleteDocument',
        params,
        querystring: query({ id: Type.String({ minLength: 1 }) }),
        response: { 204: Deleted },
      },
      config: { errors: ['not_found', ...WRITE_ERRORS] },
    },
    async (request, reply) => {
      await corpora.removePaper(request.params.name, request.query.id);
      return reply.code(204).send(null);
    },
  );
  app.get(
    '/corpora/:name/imports',
    {
      schema: {
        summary: "A corpus's imports, newest first",
        operationId: 'listImports',
        params,
        querystring: query(Paging.properties),
        response: { 200: RESPONSES.imports },
      },
      config: { errors: ['not_found'] },
    },
    (request) => corpora.imports(request.params.name, request.query),
  );
  app.delete(
    '/corpora/:name/imports/:importId',
    {
      schema: {
        summary: 'Undo an import, and restore what it replaced',
        operationId: 'undoImport',
        params: Type.Object({ name: Name, importId: Type.Integer({ minimum: 1 }) }),
        response: { 204: Deleted },
      },
      config: { errors: ['not_found', 'conflict', ...WRITE_ERRORS] },
    },
    async ({ params: { name, importId } }, reply) => {
      await corpora.undo(name, importId);
      return reply.code(204).send(null);
    },
  );
}

export function addCorpusRoutes(app: App, service: Service, intake: Intake): void {
  const { corpora } = service;
  app.put(
    '/corpora/:name/labels',
    {
      schema: {
        summary: "Set a corpus's labels and their names, from JSON, SKOS, or Annif's TSV or CSV",
        operationId: 'setLabels',
        params,
        querystring: query({ encoding: ENCODING }),
        response: { 200: RESPONSES.scheme },
      },
      config: {
        streams: {
          'application/json': Scheme,
          'application/octet-stream': File,
          'multipart/form-data': Type.Object({ file: File }),
        },
        errors: ['request_timeout', 'too_large', 'invalid_corpus', ...WRITE_ERRORS],
      },
    },
    (request) =>
      withSources(request, service, intake, async (sources) =>
        setScheme(corpora, request.params.name, await readVocabulary(onlyFile(sources))),
      ),
  );
  app.get(
    '/corpora/:name/labels',
    {
      schema: {
        summary: "Search a corpus's labels, with the number of papers for each",
        operationId: 'listCorpusLabels',
        params,
        querystring: query(LabelQuery.properties),
        response: { 200: RESPONSES.corpusLabels },
      },
      config: { errors: ['not_found'] },
    },
    (request) => service.labels.ofCorpus(request.params.name, request.query),
  );
  app.delete(
    '/corpora/:name/labels',
    {
      schema: { summary: 'Allow any label again', operationId: 'unsetLabels', params, response: { 204: Deleted } },
      config: { errors: ['not_found', ...WRITE_ERRORS] },
    },
    async ({ params: { name } }, reply) => {
      // Throws `not_found` if the corpus does not exist.
      corpora.createdAt(name);
      await corpora.setScheme(name, null);
      return reply.code(204).send(null);
    },
  );
  app.get(
    '/corpora',
    {
      schema: {
        summary: 'List the corpora',
        operationId: 'listCorpora',
        response: { 200: RESPONSES.corpora },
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
        response: { 200: RESPONSES.corpus },
      },
      config: { errors: ['not_found'] },
    },
    ({ params: { name } }) => describeCorpus(corpora, name),
  );
  app.delete(
    '/corpora/:name',
    {
      schema: {
        summary: 'Delete a corpus, but not the models trained on it',
        operationId: 'deleteCorpus',
        params,
        response: { 204: Deleted },
      },
      config: { errors: ['not_found', ...WRITE_ERRORS] },
    },
    async (request, reply) => {
      await corpora.remove(request.params.name);
      return reply.code(204).send(null);
    },
  );
}
