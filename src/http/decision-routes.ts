import { type Static, Type } from '@sinclair/typebox';
import { decodeText } from '../core/input/decode.js';
import { EXAMPLE_PAPER, parseJson } from '../core/input/fields.js';
import { PaperRecordFields, paperToRecord } from '../core/input/paper-record.js';
import { toJson } from '../core/paper/json.js';
import { OcrOptions } from '../core/paper/ocr-options.js';
import { checker, Name } from '../core/paper/schema.js';
import { parseLabelField } from '../core/records/labels.js';
import { DecisionInput, DecisionsRequest } from '../runtime/corpora/decide.js';
import type { Service } from '../runtime/service.js';
import { Paging } from '../runtime/store/paging.js';
import type { Intake } from './intake.js';
import { PAPER_ERRORS } from './paper-routes.js';
import { type App, Deleted, File, IdempotencyHeaders, WRITE_ERRORS } from './route.js';
import { RESPONSES } from './schemas.js';
import { ENCODING, query } from './validation.js';

const params = Type.Object({ name: Name });
const Correction = Type.Object(
  { ...PaperRecordFields.properties, ...DecisionInput.properties },
  {
    description: 'A paper, and the labels that it should or should not have.',
    examples: [{ ...EXAMPLE_PAPER, labels: ['non-cs'] }],
  },
);
const checkCorrection = checker(Correction, { subject: 'the correction' });

export function addDecisionRoutes(app: App, service: Service, intake: Intake): void {
  const { corpora } = service;
  app.post(
    '/corpora/:name/decisions',
    {
      schema: {
        summary: 'Give papers labels that override every import. Either all decisions are stored or none is',
        operationId: 'decide',
        params,
        headers: IdempotencyHeaders,
        body: DecisionsRequest,
        response: { 200: RESPONSES.newDecisions },
      },
      config: { errors: ['not_found', 'conflict', ...WRITE_ERRORS] },
    },
    async ({ params: { name }, body, headers }) => ({
      decisions: await service.decide(name, body, headers['idempotency-key']),
    }),
  );
  app.post(
    '/models/:name/corrections',
    {
      schema: {
        summary: "Correct a model: store a paper with its right labels in the model's corpora",
        operationId: 'correctModel',
        params,
        querystring: query({
          label: Type.Optional(
            Type.String({
              minLength: 1,
              description: "When the body is a paper's file: its labels, separated by semicolons.",
            }),
          ),
          ...OcrOptions.properties,
          encoding: ENCODING,
        }),
        response: { 200: RESPONSES.correction },
      },
      config: {
        streams: {
          'application/json': Correction,
          'multipart/form-data': Type.Object({ file: File }),
          'application/pdf': File,
          'text/plain': Type.String(),
        },
        errors: [...PAPER_ERRORS, 'storage_full'],
      },
    },
    (request) => {
      // Throws `not_found` for an unknown model before the body is read.
      service.models.find(request.params.name);
      return intake.upload(request, async (upload) => {
        const { label } = request.query;
        const correction: Static<typeof Correction> =
          upload.kind === 'json'
            ? checkCorrection(parseJson(decodeText(upload.bytes, upload.charset)))
            : JSON.parse(toJson(paperToRecord(await service.reader.read(upload, request.query), upload)));
        const {
          labels = label === undefined ? undefined : parseLabelField(label, 'label', undefined),
          not,
          note,
          ...paper
        } = correction;
        return service.correct(request.params.name, paper, { labels, not, note });
      });
    },
  );
  app.get(
    '/corpora/:name/decisions',
    {
      schema: {
        summary: "A corpus's decisions, newest first",
        operationId: 'listDecisions',
        params,
        querystring: query({
          ...Paging.properties,
          id: Type.Optional(Type.String({ description: 'Only the decisions on the paper with this id.' })),
        }),
        response: { 200: RESPONSES.decisions },
      },
      config: { errors: ['not_found'] },
    },
    (request) => corpora.decisions(request.params.name).list(request.query),
  );
  app.delete(
    '/corpora/:name/decisions/:decisionId',
    {
      schema: {
        summary: 'Undo a decision',
        operationId: 'undoDecision',
        params: Type.Object({ name: Name, decisionId: Type.Integer({ minimum: 1 }) }),
        response: { 204: Deleted },
      },
      config: { errors: ['not_found', ...WRITE_ERRORS] },
    },
    async ({ params: { name, decisionId } }, reply) => {
      await corpora.decisions(name).undo(decisionId);
      return reply.code(204).send(null);
    },
  );
}
