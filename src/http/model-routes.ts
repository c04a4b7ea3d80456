import { Type } from '@sinclair/typebox';
import { Name } from '../core/paper/schema.js';
import { LabelQuery } from '../runtime/corpora/labels.js';
import { ImportedVersion, importModel } from '../runtime/jobs/import-model.js';
import { describeModel, listModels, ModelSummary, summarizeModel } from '../runtime/registry/describe.js';
import type { Service } from '../runtime/service.js';
import type { TokenCheck } from './auth.js';
import { onlyFile } from './form.js';
import type { Intake } from './intake.js';
import { type App, content, Deleted, File, WRITE_ERRORS } from './route.js';
import { RESPONSES } from './schemas.js';
import { withSources } from './sources.js';
import { query } from './validation.js';

const params = Type.Object({ name: Name });
const Version = Type.Integer({ minimum: 1 });
const versionParams = Type.Object({ name: Name, version: Version });
const MODEL_FILE = 'application/vnd.sqlite3';

export function addModelRoutes(app: App, { models, labels }: Service, isAdmin: TokenCheck): void {
  app.get(
    '/models',
    {
      schema: {
        summary: 'The models and their versions',
        operationId: 'listModels',
        tags: ['models'],
        response: { 200: RESPONSES.models },
      },
    },
    () => listModels(models),
  );
  app.get(
    '/models/:name',
    {
      schema: {
        summary: "A model's versions and card",
        operationId: 'getModel',
        tags: ['models'],
        params,
        response: { 200: RESPONSES.model },
      },
      config: { errors: ['not_found'] },
    },
    (request) => describeModel(models, request.params.name, isAdmin(request) === true),
  );
  app.get(
    '/models/:name/labels',
    {
      schema: {
        summary: "Search the active version's labels, with their figures",
        operationId: 'listModelLabels',
        tags: ['models'],
        params,
        querystring: query(LabelQuery.properties),
        response: { 200: RESPONSES.modelLabels },
      },
      config: { errors: ['not_found'] },
    },
    (request) => labels.ofModel(request.params.name, request.query),
  );
}

export function addModelAdminRoutes(app: App, service: Service, intake: Intake): void {
  const { models } = service;
  const body = Type.Object({ version: Version }, { additionalProperties: false, examples: [{ version: 1 }] });
  app.post(
    '/models/:name/activate',
    {
      schema: {
        summary: 'Activate a version, to switch to it or to roll back',
        operationId: 'activateVersion',
        params,
        body,
        response: { 200: ModelSummary },
      },
      config: { errors: ['not_found', 'invalid_model', ...WRITE_ERRORS] },
    },
    async (request) => {
      await models.activate(request.params.name, request.body.version);
      return summarizeModel(models, request.params.name);
    },
  );
  app.get(
    '/models/:name/versions/:version/file',
    {
      schema: {
        summary: 'Export a version',
        operationId: 'exportVersion',
        params: versionParams,
        response: { 200: { description: 'The model file.', ...content({ [MODEL_FILE]: File }) } },
      },
      config: { errors: ['not_found'] },
    },
    ({ params: { name, version } }, reply) => {
      const file = models.file(models.find(name, version).digest);
      return reply
        .type(MODEL_FILE)
        .header('content-disposition', `attachment; filename="${name}-${version}.sqlite"`)
        .send(file);
    },
  );
  app.post(
    '/models/:name/versions',
    {
      schema: {
        summary: "Import a model file as a version, which is inactive unless it is the model's first",
        operationId: 'importVersion',
        params,
        response: { 201: ImportedVersion },
      },
      config: {
        streams: { [MODEL_FILE]: File, 'multipart/form-data': Type.Object({ file: File }) },
        errors: ['request_timeout', 'too_large', 'invalid_model', 'newer_format', ...WRITE_ERRORS],
      },
    },
    async (request, reply) => {
      const imported = await withSources(request, service, intake, (sources) =>
        importModel(models, request.params.name, onlyFile(sources).chunks),
      );
      reply.code(201);
      return imported;
    },
  );
  app.delete(
    '/models/:name/versions/:version',
    {
      schema: {
        summary: 'Delete an inactive version',
        operationId: 'deleteVersion',
        params: versionParams,
        response: { 204: Deleted },
      },
      config: { errors: ['not_found', 'conflict', ...WRITE_ERRORS] },
    },
    async (request, reply) => {
      await models.remove(request.params.name, request.params.version);
      return reply.code(204).send(null);
    },
  );
  app.delete(
    '/models/:name',
    {
      schema: {
        summary: "Delete a user's model, with all its versions",
        operationId: 'deleteModel',
        params,
        response: { 204: Deleted },
      },
      config: { errors: ['not_found', 'conflict', ...WRITE_ERRORS] },
    },
    async (request, reply) => {
      await models.remove(request.params.name);
      return reply.code(204).send(null);
    },
  );
}
