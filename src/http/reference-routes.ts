import { Type } from '@sinclair/typebox';
import type { FastifyRequest } from 'fastify';
import { ReferencesAnswer } from '../core/analyze/answers.js';
import { writeEntries } from '../core/analyze/written.js';
import { parseJson } from '../core/input/fields.js';
import { PapersiftError } from '../core/paper/errors.js';
import { checker } from '../core/paper/schema.js';
import type { Service } from '../runtime/service.js';
import type { ByteBudget } from './byte-budget.js';
import { formatParameter, sendWritten, WRITTEN_BODIES } from './formats.js';
import { disconnectSignalOf, withText } from './intake.js';
import type { App } from './route.js';
import { query } from './validation.js';

export const MOST_REFERENCES = 10_000;

const References = Type.Object({ references: Type.Array(Type.String()) }, { additionalProperties: false });
const checkReferences = checker(References, { subject: 'the body' });

export function parsed(
  request: FastifyRequest,
  { dispatcher }: Service,
  texts: readonly string[],
): Promise<ReferencesAnswer> {
  if (texts.length > MOST_REFERENCES)
    throw new PapersiftError(
      'too_large',
      `There are ${texts.length} references. Send up to ${MOST_REFERENCES} in each request.`,
    );
  return dispatcher.answerReferences(texts, disconnectSignalOf(request.raw.socket));
}

/** curl -d declares a form, so JSON is known by its opening too. A line may start with a bracket, but not with a brace and a quote. */
function referencesIn(body: string, type: string | undefined): string[] {
  const isJson = type === 'application/json' || /^\s*\{\s*["}]/.test(body);
  const texts = isJson
    ? checkReferences(parseJson(body)).references
    : body.split(/[\r\n]+/).filter((line) => line.trim());
  if (texts.length > 0) return texts;
  throw new PapersiftError(
    'empty_document',
    'There is no reference. Send {"references": ["..."]}, or text with one on each line.',
  );
}

export function addReferenceRoutes(app: App, service: Service, budget: ByteBudget): void {
  app.post(
    '/references',
    {
      schema: {
        summary: 'The fields of some references',
        operationId: 'references',
        tags: ['papers'],
        querystring: query({ format: formatParameter }),
        response: { 200: ReferencesAnswer },
      },
      config: {
        streams: {
          'application/json': References,
          'text/plain': Type.String({ description: 'One reference on each line.' }),
        },
        otherAnswers: WRITTEN_BODIES,
        errors: ['empty_document', 'request_timeout', 'too_large', 'unsupported_type', 'busy', 'not_ready'],
      },
    },
    (request, reply) =>
      withText(request, service, budget, async (body, type) => {
        const answer = await parsed(request, service, referencesIn(body, type));
        const { format = 'json' } = request.query;
        return format === 'json' ? answer : sendWritten(reply, format, writeEntries(answer.references, format));
      }),
  );
}
