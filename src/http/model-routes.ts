import { Type } from '@sinclair/typebox';
import { Name } from '../paper/schema.js';
import { describeModel, listModels, ModelDetail, ModelSummary, summarizeModel } from '../registry/describe.js';
import type { Service } from '../service.js';
import type { App } from './route.js';

const params = Type.Object({ name: Name });

export function addModelRoutes(app: App, { models }: Service): void {
  app.get(
    '/models',
    {
      schema: {
        summary: 'The models and their versions',
        operationId: 'listModels',
        tags: ['models'],
        response: { 200: Type.Object({ models: Type.Array(ModelSummary) }) },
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
        response: { 200: ModelDetail },
      },
      config: { errors: ['not_found'] },
    },
    (request) => describeModel(models, request.params.name),
  );
}

export function addModelAdminRoutes(app: App, { models }: Service): void {
  const body = Type.Object({ version: Type.Integer({ minimum: 1 }) }, { additionalProperties: false });
  app.post(
    '/models/:name/activate',
    {
      schema: {
        summary: 'Switch or roll back',
        operationId: 'activateVersion',
        params,
        body,
        response: { 200: ModelSummary },
      },
      config: { errors: ['not_found'] },
    },
    (request) => {
      models.activate(request.params.name, request.body.version);
      return summarizeModel(models, request.params.name);
    },
  );
}
