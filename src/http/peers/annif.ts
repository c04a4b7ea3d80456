// Annif's routes, so that its clients can switch by changing a URL. A project is a model, and a suggestion its ranking.
import { type Static, Type } from '@sinclair/typebox';
import type { FastifyRequest } from 'fastify';
import { hasText } from '../../core/input/fields.js';
import { checker, nullable } from '../../core/paper/schema.js';
import { packageVersion } from '../../runtime/package-files.js';
import { describeModel, listModels } from '../../runtime/registry/describe.js';
import type { Service } from '../../runtime/service.js';
import type { ByteBudget } from '../byte-budget.js';
import { disconnectSignalOf, URL_ENCODED, withText } from '../intake.js';
import type { App } from '../route.js';

const Project = Type.Object({
  project_id: Type.String(),
  name: Type.String(),
  language: Type.String(),
  backend: Type.Object({ backend_id: Type.String() }),
  is_trained: Type.Boolean(),
  modification_time: Type.String(),
});
const Results = Type.Array(
  Type.Object({ uri: Type.String(), label: Type.String(), notation: Type.Null(), score: Type.Number() }),
);
const Options = Type.Object({
  limit: Type.Optional(Type.Integer({ minimum: 1, maximum: 10_000, default: 10 })),
  threshold: Type.Optional(Type.Number({ minimum: 0, maximum: 1, default: 0 })),
});
const Form = Type.Object({ text: Type.String(), ...Options.properties });
const checkForm = checker(Form, { subject: 'the form', coerce: true });
const MOST_DOCUMENTS = 1000;
const Batch = Type.Object({
  documents: Type.Array(Type.Object({ text: Type.String(), document_id: Type.Optional(nullable(Type.String())) }), {
    maxItems: MOST_DOCUMENTS,
  }),
});
const params = Type.Object({ id: Type.String() });
const ERRORS = ['not_found', 'request_timeout', 'too_large', 'busy', 'not_ready'] as const;

export function addAnnifRoutes(app: App, service: Service, budget: ByteBudget): void {
  const { models, registry, dispatcher } = service;
  const described = (name: string, summary: string): object => ({
    summary,
    operationId: `annif-${name}`,
    tags: ['peers'],
  });

  function projectOf(name: string): Static<typeof Project> {
    const { languages, recipe, versions } = describeModel(models, name, false);
    const modified = versions.find(({ active }) => active)?.createdAt as string;
    return {
      project_id: name,
      name,
      language: languages[0] ?? 'en',
      backend: { backend_id: recipe.learner.type },
      is_trained: true,
      modification_time: modified,
    };
  }

  /** An empty text, or one that the model cannot judge, gets no suggestion. */
  async function suggest(
    request: FastifyRequest,
    model: string,
    text: string,
    { limit = 10, threshold = 0 }: Static<typeof Options>,
  ): Promise<Static<typeof Results>> {
    const question = registry.snapshot({ route: 'categorize', model, limit });
    if (!hasText({ text })) return [];
    const upload = { kind: 'text' as const, bytes: Buffer.from(text) };
    const { ranking } = await dispatcher.answer<'categorize'>(upload, question, {
      signal: disconnectSignalOf(request.raw.socket),
    });
    return ranking
      .filter(({ probability }) => probability >= threshold)
      .map(({ label, name, probability }) => ({ uri: label, label: name, notation: null, score: probability }));
  }

  const Info = Type.Object({ title: Type.String(), version: Type.String() });
  app.get(
    '/v1/',
    { schema: { ...described('info', "The service's name and version"), response: { 200: Info } } },
    () => ({ title: 'papersift', version: packageVersion() }),
  );
  app.get(
    '/v1/projects',
    {
      schema: {
        ...described('projects', 'The models'),
        response: { 200: Type.Object({ projects: Type.Array(Project) }) },
      },
    },
    () => ({
      projects: listModels(models).models.map(({ name }) => projectOf(name)),
    }),
  );
  app.get(
    '/v1/projects/:id',
    {
      schema: { ...described('project', 'One model'), params, response: { 200: Project } },
      config: { errors: ['not_found'] },
    },
    (request) => projectOf(request.params.id),
  );
  app.post(
    '/v1/projects/:id/suggest',
    {
      schema: {
        ...described('suggest', "A text's likeliest labels"),
        params,
        querystring: Type.Object({}),
        response: { 200: Type.Object({ results: Results }) },
      },
      config: { streams: { [URL_ENCODED]: Form }, errors: [...ERRORS] },
    },
    (request) =>
      withText(request, service, budget, async (body) => {
        const form = checkForm(Object.fromEntries(new URLSearchParams(body)));
        return { results: await suggest(request, request.params.id, form.text, form) };
      }),
  );
  const BatchAnswer = Type.Array(Type.Object({ results: Results, document_id: nullable(Type.String()) }));
  app.post(
    '/v1/projects/:id/suggest-batch',
    {
      schema: {
        ...described('suggest-batch', 'The same for several texts'),
        params,
        querystring: Options,
        body: Batch,
        response: { 200: BatchAnswer },
      },
      config: { errors: [...ERRORS] },
    },
    async (request) => {
      const answers: Static<typeof BatchAnswer> = [];
      for (const { text, document_id = null } of request.body.documents)
        answers.push({ results: await suggest(request, request.params.id, text, request.query), document_id });
      return answers;
    },
  );
}
