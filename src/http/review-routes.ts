import { Type } from '@sinclair/typebox';
import { Name } from '../core/paper/schema.js';
import { CompareQuery, NextQuery, PapersQuery, SortedQuery } from '../runtime/review/schemas.js';
import type { Service } from '../runtime/service.js';
import { Paging } from '../runtime/store/paging.js';
import type { App } from './route.js';
import { RESPONSES } from './schemas.js';
import { query } from './validation.js';

const params = Type.Object({ name: Name });
const ERRORS = ['not_found', 'too_large', 'busy'] as const;

export function addReviewRoutes(app: App, { reviewer }: Service): void {
  app.get(
    '/corpora/:name/papers',
    {
      schema: {
        summary: "Search and list a corpus's papers",
        operationId: 'listPapers',
        params,
        querystring: query(PapersQuery.properties),
        response: { 200: RESPONSES.papers },
      },
      config: { errors: [...ERRORS] },
    },
    (request) => reviewer.ask('papers', request.params.name, request.query),
  );
  app.get(
    '/corpora/:name/next',
    {
      schema: {
        summary: 'The unlabelled papers to read next, and the progress so far',
        operationId: 'nextPapers',
        params,
        querystring: query(NextQuery.properties),
        response: { 200: RESPONSES.next },
      },
      config: { errors: [...ERRORS] },
    },
    (request) => reviewer.ask('next', request.params.name, request.query),
  );
  app.get(
    '/corpora/:name/doubts',
    {
      schema: {
        summary: 'The papers whose labels look wrong, likeliest first',
        operationId: 'listDoubts',
        params,
        querystring: query(Paging.properties),
        response: { 200: RESPONSES.doubts },
      },
      config: { errors: [...ERRORS] },
    },
    (request) => reviewer.ask('doubts', request.params.name, request.query),
  );
  app.get(
    '/corpora/:name/sorted',
    {
      schema: {
        summary: "A corpus's papers under the labels that a model gives them",
        operationId: 'listSorted',
        params,
        querystring: query(SortedQuery.properties),
        response: { 200: RESPONSES.sorted },
      },
      config: { errors: [...ERRORS, 'invalid_model'] },
    },
    (request) => reviewer.ask('sorted', request.params.name, request.query),
  );
  app.get(
    '/models/:name/compare',
    {
      schema: {
        summary: 'Two versions on the same papers',
        operationId: 'compareVersions',
        params,
        querystring: query(CompareQuery.properties),
        response: { 200: RESPONSES.compare },
      },
      config: { errors: [...ERRORS, 'no_corpus', 'invalid_model'] },
    },
    (request) => reviewer.ask('compare', request.params.name, request.query),
  );
}
