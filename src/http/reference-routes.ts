import { Type } from '@sinclair/typebox';
import type { FastifyRequest } from 'fastify';
import { ReferencesAnswer } from '../core/analyze/answers.js';
import type { ReferencesView } from '../core/analyze/written.js';
import { parseJson } from '../core/input/fields.js';
import { PapersiftError } from '../core/paper/errors.js';
import { checker } from '../core/paper/schema.js';
import type { Service } from '../runtime/service.js';
import { LIST_BODIES, listFormatParameter, sendWritten } from './formats.js';
import { disconnectSignal, type Intake } from './intake.js';
import type { App } from './route.js';
import { ENCODING, query } from './validation.js';

const MOST_REFERENCES = 10_000;

const References = Type.Object(
  { references: Type.Array(Type.String()) },
  {
    additionalProperties: false,
    examples: [{ references: ['Doe J, Roe K. Counting leaves. Sample Lett. 2006;15:1-6.'] }],
  },
);
const checkReferences = checker(References, { subject: 'the body' });

export function writtenReferences(
  request: FastifyRequest,
  { dispatcher }: Service,
  texts: readonly string[],
  view: ReferencesView,
): Promise<Buffer> {
  if (texts.length > MOST_REFERENCES)
    throw new PapersiftError(
      'too_large',
      `There are ${texts.length} references. Send up to ${MOST_REFERENCES} in each request.`,
    );
  return dispatcher.writeReferences(texts, view, disconnectSignal(request.raw.socket));
}

/**
 * curl -d declares a form, so JSON is also detected by its start. A reference that starts with "[1]" does not match.
 */
const JSON_OPENING = /^\s*(?:\{\s*["}]|\[\s*(?:["{]|\]\s*$))/;

/** A top-level JSON array is accepted in place of `{references}`. */
function parseJsonReferences(body: string): string[] {
  const value = parseJson(body);
  return checkReferences(Array.isArray(value) ? { references: value } : value).references;
}

function parseReferencesBody(body: string, type: string | undefined): string[] {
  const isJson = type === 'application/json' || JSON_OPENING.test(body);
  const texts = isJson ? parseJsonReferences(body) : body.split(/[\r\n]+/).filter((line) => line.trim());
  if (texts.length > 0) return texts;
  throw new PapersiftError(
    'empty_document',
    'There is no reference. Send {"references": ["..."]}, or text with one on each line.',
  );
}

export function addReferenceRoutes(app: App, service: Service, intake: Intake): void {
  app.post(
    '/references',
    {
      schema: {
        summary: 'Parse references into their fields',
        operationId: 'references',
        tags: ['papers'],
        querystring: query({ format: listFormatParameter, encoding: ENCODING }),
        response: { 200: ReferencesAnswer },
      },
      config: {
        streams: {
          'application/json': References,
          'text/plain': Type.String({ description: 'One reference on each line.' }),
        },
        otherAnswers: LIST_BODIES,
        errors: ['empty_document', 'request_timeout', 'too_large', 'unsupported_type', 'busy', 'not_ready'],
      },
    },
    (request, reply) =>
      intake.text(request, async (body, type) => {
        const { format = 'json' } = request.query;
        return sendWritten(
          reply,
          format,
          await writtenReferences(request, service, parseReferencesBody(body, type), { format }),
        );
      }),
  );
}
