import type {} from '@fastify/swagger';
import type { TypeBoxTypeProvider } from '@fastify/type-provider-typebox';
import { type TSchema, Type } from '@sinclair/typebox';
import type {
  FastifyBaseLogger,
  FastifyInstance,
  RawReplyDefaultExpression,
  RawRequestDefaultExpression,
  RawServerDefault,
} from 'fastify';
import type { ErrorCode } from '../core/paper/errors.js';

export type App = FastifyInstance<
  RawServerDefault,
  RawRequestDefaultExpression,
  RawReplyDefaultExpression,
  FastifyBaseLogger,
  TypeBoxTypeProvider
>;

export const File = Type.String({ format: 'binary' });
export const Deleted = Type.Null({ description: 'Done.' });

export const IdempotencyHeaders = Type.Object({
  'idempotency-key': Type.Optional(
    Type.String({
      minLength: 1,
      maxLength: 255,
      description: 'A request that is sent again with the same key is stored once, and gets the same answer.',
    }),
  ),
});

/** The errors that every route that stores something can give. */
export const WRITE_ERRORS = ['busy', 'storage_full'] as const;

/** Builds an OpenAPI `content` object from the schema of each content type. */
export function content(schemas: Record<string, TSchema>): { content: object } {
  return { content: Object.fromEntries(Object.entries(schemas).map(([type, schema]) => [type, { schema }])) };
}

declare module 'fastify' {
  interface FastifyContextConfig {
    /** For a route that reads its own body: the schema of each content type, for openapi.yaml. */
    streams?: Record<string, TSchema>;
    /** The errors that openapi.yaml lists for the route, besides those that all routes have. */
    errors?: ErrorCode[];
    /** The schema of each content type that the route may send besides JSON. For NDJSON, the schema of one line. */
    otherAnswers?: Record<string, TSchema>;
    /** True if the route ignores form fields that are not options, since GROBID's clients send some. */
    ignoresOtherFields?: boolean;
    /** True where the admin token may be the password in the URL. */
    takesPassword?: boolean;
    /** For the route that answers the preflights of a URL: the methods at that URL that need the admin token. */
    adminMethods?: string[];
  }
  interface FastifyRequest {
    /** The code of the request's error, for the log. */
    errorCode?: ErrorCode;
  }
}
