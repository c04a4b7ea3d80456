// Holds requests to their route's schemas.

import { type TObject, type TSchema, Type } from '@sinclair/typebox';
import { decodeText } from '../core/input/decode.js';
import { parseJson } from '../core/input/fields.js';
import { formatBytes, PapersiftError } from '../core/paper/errors.js';
import { toJson } from '../core/paper/json.js';
import { checker } from '../core/paper/schema.js';
import type { Settings } from '../runtime/settings.js';
import { declaredLength, readBody } from './body.js';
import type { App } from './route.js';

const SUBJECTS: Record<string, string> = { querystring: 'the query', params: 'the path', body: 'the body' };

export function query<T extends Record<string, TSchema>>(parameters: T): TObject<T> {
  return Type.Object(parameters, { additionalProperties: false });
}

export function addValidation(app: App, { maxTextBytes, requestTimeout }: Settings): void {
  // Bodies are read here or by their route, never by Fastify, so that gzip, limits and draining work alike for all.
  app.removeAllContentTypeParsers();
  app.addContentTypeParser('*', (_request, _payload, done) => done(null));

  app.setValidatorCompiler(({ schema, httpPart = 'body' }) => {
    const check = checker(schema as TSchema, { subject: SUBJECTS[httpPart], coerce: httpPart !== 'body' });
    return (value) => {
      try {
        return { value: check(value) };
      } catch (error) {
        return { error: error as Error };
      }
    };
  });
  app.setSerializerCompiler(() => toJson);

  app.addHook('onRoute', (route) => {
    if (!route.schema || route.schema.hide) return;
    // An unknown query parameter is refused on every route.
    route.schema.querystring ??= query({});
    if (!route.schema.body) return;
    // Whatever its content type says, since curl -d sends a form's. No body is an empty object.
    route.preValidation = async (request): Promise<void> => {
      const admit = (length: number): void => {
        if (length > maxTextBytes)
          throw new PapersiftError(
            'too_large',
            `The body is over ${formatBytes(maxTextBytes)}. This route takes a small JSON object.`,
          );
      };
      admit(declaredLength(request.raw));
      const bytes = await readBody(request.raw, requestTimeout, admit);
      request.body = bytes.length === 0 ? {} : parseJson(decodeText(bytes));
    };
  });
}
