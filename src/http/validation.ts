// Validates requests against their routes' schemas.

import { type TObject, type TSchema, Type } from '@sinclair/typebox';
import type { FastifySchemaCompiler } from 'fastify';
import { toJson } from '../core/paper/json.js';
import { checker } from '../core/paper/schema.js';
import type { Intake } from './intake.js';
import type { App } from './route.js';

const SUBJECTS: Record<string, string> = {
  querystring: 'the query',
  params: 'the path',
  body: 'the body',
  headers: 'the headers',
};

export const ENCODING = Type.Optional(
  Type.String({
    description: 'The encoding of text that is not UTF-8, if its content type states no charset.',
    examples: ['windows-1252'],
  }),
);

export const NAME_LANGUAGE = Type.Optional(
  Type.String({
    maxLength: 35,
    description: "The language of the labels' names, where the vocabulary has several.",
    examples: ['de'],
  }),
);

export function query<T extends Record<string, TSchema>>(parameters: T): TObject<T> {
  return Type.Object(parameters, { additionalProperties: false });
}

const compileValidator: FastifySchemaCompiler<TSchema> = ({ schema, httpPart = 'body' }) => {
  const check = checker(schema, { subject: SUBJECTS[httpPart], coerce: httpPart !== 'body', hasOptions: true });
  return (value) => {
    try {
      return { value: check(value) };
    } catch (error) {
      return { error: error as Error };
    }
  };
};

/** With these compilers, Fastify never loads its default ones. The cast is needed as its types describe only those. */
export const COMPILERS = {
  buildValidator: () => compileValidator,
  buildSerializer: () => () => toJson,
} as never;

export function addValidation(app: App, intake: Intake): void {
  // `Intake` reads all bodies, never Fastify, so that gzip, limits and draining work the same on every route.
  app.removeAllContentTypeParsers();
  app.addContentTypeParser('*', (_request, _payload, done) => done(null));

  app.addHook('onRoute', (route) => {
    if (!route.schema || route.schema.hide) return;
    // An unknown query parameter is refused on every route.
    route.schema.querystring ??= query({});
    if (!route.schema.body) return;
    route.preValidation = async (request, reply): Promise<void> => {
      request.body = await intake.json(reply);
    };
  });
}
