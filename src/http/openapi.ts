// openapi.yaml and /docs, both made from the route schemas.
import swagger from '@fastify/swagger';
import swaggerUi from '@fastify/swagger-ui';
import { type TSchema, Type } from '@sinclair/typebox';
import type { FastifyContextConfig, FastifySchema } from 'fastify';
import { packageVersion } from '../runtime/package-files.js';
import { Problem, problemResponses } from './problems.js';
import { type App, content } from './route.js';

function documented(
  schema: FastifySchema,
  { streams, errors = [], otherAnswers }: FastifyContextConfig,
): FastifySchema {
  const response = schema.response as Record<number, TSchema>;
  const others = otherAnswers && {
    200: {
      description: 'The answer, in the format that is asked for. A batch gets one for each line.',
      ...content({ 'application/json': response[200], ...otherAnswers }),
    },
  };
  const problems = problemResponses(
    'invalid_request',
    ...(schema.security ? (['unauthorized'] as const) : []),
    ...errors,
  );
  return { ...schema, ...(streams && { body: content(streams) }), response: { ...response, ...others, ...problems } };
}

/** To be registered before the routes, which it collects. */
export async function addOpenApi(app: App): Promise<void> {
  app.addSchema(Problem);
  await app.register(swagger, {
    openapi: {
      openapi: '3.1.0',
      info: {
        title: 'papersift',
        version: packageVersion(),
        description:
          'Reads scholarly papers. Later releases may add fields, error codes, warning codes and section roles.',
        license: { name: 'MIT', identifier: 'MIT' },
      },
      tags: [{ name: 'papers' }, { name: 'models' }, { name: 'peers' }, { name: 'admin' }, { name: 'service' }],
      components: { securitySchemes: { adminToken: { type: 'http', scheme: 'bearer' } } },
    },
    refResolver: { buildLocalReference: ({ $id }) => String($id) },
    transform: ({ schema, url, route }) => ({
      url,
      schema: schema && !schema.hide ? documented(schema, route.config ?? {}) : schema,
    }),
  });
  await app.register(swaggerUi, { routePrefix: '/docs', staticCSP: false, theme: { title: 'papersift' } });
  app.get(
    '/openapi.yaml',
    {
      schema: {
        summary: 'This description',
        operationId: 'openApi',
        tags: ['service'],
        response: { 200: { description: 'OpenAPI 3.1', ...content({ 'application/yaml': Type.String() }) } },
      },
    },
    (_request, reply) => reply.type('application/yaml').send(app.swagger({ yaml: true })),
  );
}
