import { Type } from '@sinclair/typebox';
import { Name } from '../core/paper/schema.js';
import { DecisionsRequest } from '../runtime/corpora/decide.js';
import type { Service } from '../runtime/service.js';
import { Paging } from '../runtime/store/paging.js';
import { type App, Deleted, WRITE_ERRORS } from './route.js';
import { RESPONSES } from './schemas.js';
import { query } from './validation.js';

const params = Type.Object({ name: Name });

export function addDecisionRoutes(app: App, service: Service): void {
  const { corpora } = service;
  app.post(
    '/corpora/:name/decisions',
    {
      schema: {
        summary: 'Give papers labels that outrank every import. All are stored, or none',
        operationId: 'decide',
        params,
        body: DecisionsRequest,
        response: { 200: RESPONSES.newDecisions },
      },
      config: { errors: ['not_found', ...WRITE_ERRORS] },
    },
    async ({ params: { name }, body }) => ({ decisions: await service.decide(name, body) }),
  );
  app.get(
    '/corpora/:name/decisions',
    {
      schema: {
        summary: "A corpus's decisions, newest first",
        operationId: 'listDecisions',
        params,
        querystring: query(Paging.properties),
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
