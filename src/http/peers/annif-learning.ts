// Annif's route for teaching a project. It stores corrections, so it needs the admin token.
import { Type } from '@sinclair/typebox';
import { EXAMPLE_PAPER } from '../../core/input/fields.js';
import { Name } from '../../core/paper/schema.js';
import type { Service } from '../../runtime/service.js';
import { type App, WRITE_ERRORS } from '../route.js';
import { AnnifDocument, annifDocumentToFields, MOST_DOCUMENTS } from './annif.js';

const IndexedDocuments = Type.Array(
  Type.Object({
    ...AnnifDocument.properties,
    subjects: Type.Array(Type.Object({ uri: Type.String() }), { minItems: 1 }),
  }),
  { maxItems: MOST_DOCUMENTS, examples: [[{ text: EXAMPLE_PAPER.abstract, subjects: [{ uri: 'non-cs' }] }]] },
);

export function addAnnifLearning(app: App, service: Service): void {
  app.post(
    '/v1/projects/:id/learn',
    {
      schema: {
        summary: 'Store texts and their subjects as corrections, for the next retraining',
        operationId: 'annif-learn',
        params: Type.Object({ id: Name }),
        body: IndexedDocuments,
        response: {
          204: Type.Null({
            description: 'Stored. The header Papersift-Warning reports any subjects that were left out.',
          }),
        },
      },
      config: { takesPassword: true, errors: ['not_found', 'empty_document', ...WRITE_ERRORS] },
    },
    async ({ params, body }, reply) => {
      const { card } = service.models.version(params.id);
      const documents = body.map((document) => ({
        fields: annifDocumentToFields(document, card),
        labels: document.subjects.map(({ uri }) => uri),
      }));
      // Annif's response has no body, so warnings go in a header.
      for (const { code, message } of await service.teach(params.id, documents))
        reply.header('papersift-warning', `${code}: ${message.replace(/[^ -~]/gu, '?').slice(0, 1000)}`);
      return reply.code(204).send(null);
    },
  );
}
