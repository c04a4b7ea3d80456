// The text of openapi.yaml, made from the route schemas.
import swagger from '@fastify/swagger';
import { type TSchema, Type } from '@sinclair/typebox';
import type { FastifyContextConfig, FastifySchema } from 'fastify';
import { ERROR_STATUS, type ErrorCode } from '#src/core/paper/errors.js';
import { buildApp } from '#src/http/app.js';
import { PROBLEM_TYPE, Problem } from '#src/http/problems.js';
import { type App, content } from '#src/http/route.js';
import { packageVersion } from '#src/runtime/package-files.js';
import type { Service } from '#src/runtime/service.js';

/** The error part of a route's `response` schema. */
function problemResponses(...codes: ErrorCode[]): Record<number, object> {
  const statuses = [...new Set(codes.map((code) => ERROR_STATUS[code]))];
  const content: Record<string, { schema: TSchema }> = { [PROBLEM_TYPE]: { schema: Type.Ref('Problem') } };
  return Object.fromEntries(
    statuses.map((status) => [
      status,
      { description: codes.filter((code) => ERROR_STATUS[code] === status).join(', '), content },
    ]),
  );
}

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

/** Must be registered before the routes, so that it can collect them. */
async function collectRoutes(app: App): Promise<void> {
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
}

export async function writeOpenApi(service: Service): Promise<string> {
  const app = await buildApp(service, 'unused', { beforeRoutes: collectRoutes });
  const yaml = app.swagger({ yaml: true });
  await app.close();
  return yaml;
}
