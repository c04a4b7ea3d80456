// Annif's routes, so that its clients can switch by changing a URL. An Annif project is a papersift model, and its
// suggestions are the model's ranking.
import { type Static, Type } from '@sinclair/typebox';
import type { FastifyRequest } from 'fastify';
import { parseResults } from '../../core/analyze/results.js';
import { EXAMPLE_PAPER, type PaperFields } from '../../core/input/fields.js';
import { countCardLabels, listNameLanguages } from '../../core/learn/scoring/brief-card.js';
import type { Card } from '../../core/learn/scoring/model.js';
import { isIndexRecipe } from '../../core/learn/scoring/recipe.js';
import { PapersiftError } from '../../core/paper/errors.js';
import { checker, nullable } from '../../core/paper/schema.js';
import { detectableLanguages } from '../../core/text/language.js';
import { languageShares } from '../../core/text/language-shares.js';
import { packageVersion } from '../../runtime/package-files.js';
import { describeModel, listModels } from '../../runtime/registry/describe.js';
import type { Service } from '../../runtime/service.js';
import { disconnectSignal, type Intake, URL_ENCODED } from '../intake.js';
import type { App } from '../route.js';
import { NAME_LANGUAGE } from '../validation.js';

const Vocabulary = Type.Object({
  vocab_id: Type.String(),
  languages: Type.Array(Type.String()),
  size: Type.Integer(),
  loaded: Type.Boolean(),
});
const Project = Type.Object({
  project_id: Type.String(),
  name: Type.String(),
  language: Type.String(),
  backend: Type.Object({ backend_id: Type.String() }),
  vocab: Vocabulary,
  vocab_language: Type.String(),
  is_trained: Type.Boolean(),
  modification_time: Type.String(),
});
const Results = Type.Array(
  Type.Object({ uri: Type.String(), label: Type.String(), notation: nullable(Type.String()), score: Type.Number() }),
);
const Options = Type.Object({
  limit: Type.Optional(Type.Integer({ minimum: 0, maximum: 10_000, default: 10 })),
  threshold: Type.Optional(Type.Number({ minimum: 0, maximum: 1, default: 0 })),
  language: NAME_LANGUAGE,
});
const Form = Type.Object({ text: Type.String(), metadata_title: Type.Optional(Type.String()), ...Options.properties });
const checkForm = checker(Form, { subject: 'the form', coerce: true });
export const AnnifDocument = Type.Object({
  text: Type.String(),
  document_id: Type.Optional(nullable(Type.String())),
  metadata: Type.Optional(Type.Object({ title: Type.Optional(Type.String()) })),
});
export const MOST_DOCUMENTS = 1000;
/** Without this bound, a few kilobytes of documents could ask for many megabytes of answer. */
const MOST_SUGGESTIONS = 20_000;
const Batch = Type.Object(
  {
    documents: Type.Array(AnnifDocument, {
      maxItems: MOST_DOCUMENTS,
    }),
  },
  { examples: [{ documents: [{ text: EXAMPLE_PAPER.abstract, document_id: 'paper-1' }] }] },
);
const params = Type.Object({ id: Type.String() });
const ERRORS = ['not_found', 'request_timeout', 'too_large', 'busy', 'not_ready'] as const;

const LanguageQuestion = Type.Object(
  { text: Type.String(), languages: Type.Array(Type.String({ maxLength: 35 }), { minItems: 1, maxItems: 60 }) },
  { examples: [{ text: EXAMPLE_PAPER.abstract, languages: ['en', 'fi'] }] },
);
const LanguageAnswer = Type.Object({
  results: Type.Array(
    Type.Object({ language: nullable(Type.String(), 'Null stands for all other languages.'), score: Type.Number() }),
  ),
});

/** The longest text that counts as a catalogue record, and the longest first line that counts as its title. */
const RECORD_CHARACTERS = { text: 10_000, title: 300 };

/**
 * Converts an Annif document to a paper's fields. For a subject index, the text is a catalogue record, and its first
 * line is taken as the title, since the paper reader would mistake many such lines for a byline. A longer text, or a
 * text for any other kind of model, is read as a paper.
 */
export function annifDocumentToFields({ text, metadata }: Static<typeof AnnifDocument>, { recipe }: Card): PaperFields {
  const titleField = metadata?.title ? { title: metadata.title } : {};
  if (!isIndexRecipe(recipe) || text.length > RECORD_CHARACTERS.text) return { ...titleField, text };
  const [first, ...rest] = text.trim().split(/[\r\n]+/);
  const isTitle = !metadata?.title && first.length <= RECORD_CHARACTERS.title;
  return isTitle ? { title: first, abstract: rest.join(' ') } : { ...titleField, abstract: text };
}

function detectLanguage({ text, languages }: Static<typeof LanguageQuestion>): Static<typeof LanguageAnswer> {
  // Annif's code for Norwegian is "nb" (Bokmål), and the detector's is "no".
  const asked = new Map(languages.map((language) => [language === 'nb' ? 'no' : language, language]));
  const known = detectableLanguages();
  const unsupported = [...asked.keys()].find((language) => !known.includes(language));
  if (unsupported !== undefined)
    throw new PapersiftError(
      'invalid_request',
      `The language "${unsupported}" cannot be detected. These can: ${known.join(', ')}.`,
    );
  const shares = [...languageShares(text, [...asked.keys()])].sort((a, b) => b[1] - a[1]);
  return { results: shares.map(([language, score]) => ({ language: asked.get(language ?? '') ?? null, score })) };
}

export function addAnnifRoutes(app: App, service: Service, intake: Intake): void {
  const { models, registry, dispatcher } = service;
  const routeDocs = (name: string, summary: string): object => ({
    summary,
    operationId: `annif-${name}`,
    tags: ['peers'],
  });

  function describeProject(name: string): Static<typeof Project> {
    const model = describeModel(models, name, false);
    const { languages, recipe, versions, labels } = model;
    const modified = versions.find(({ active }) => active)?.createdAt as string;
    const nameLanguages = listNameLanguages(model);
    const displayLanguage = nameLanguages.find((language) =>
      labels.every(({ name, names }) => (names?.[language] ?? name) === name),
    );
    const language = displayLanguage && languages.includes(displayLanguage) ? displayLanguage : (languages[0] ?? 'en');
    return {
      project_id: name,
      name,
      language,
      backend: { backend_id: recipe.learner.type },
      vocab: {
        vocab_id: name,
        languages: nameLanguages.length > 0 ? nameLanguages : [language],
        size: countCardLabels(model),
        loaded: true,
      },
      vocab_language: displayLanguage ?? language,
      is_trained: true,
      modification_time: modified,
    };
  }

  /** A text gets no suggestions if it is empty or outside the model's scope, or if the model abstains. */
  async function suggest(
    request: FastifyRequest,
    model: string,
    documents: readonly Static<typeof AnnifDocument>[],
    { limit = 10, threshold = 0, language }: Static<typeof Options>,
  ): Promise<Static<typeof Results>[]> {
    const question = registry.snapshot({ route: 'categorize', model, limit, language });
    if (
      documents.length > 1 &&
      documents.length * Math.min(limit, question.model.model.card.labels.length) > MOST_SUGGESTIONS
    ) {
      const detail = `A batch gets up to ${MOST_SUGGESTIONS} suggestions in all. Lower the limit, or send fewer documents.`;
      throw new PapersiftError('too_large', detail, { option: 'limit' });
    }
    const { card } = question.model.model;
    const lines = documents.map((document, line) => ({ line, record: annifDocumentToFields(document, card) }));
    const written = await dispatcher.answerLines(lines, question, { signal: disconnectSignal(request.raw.socket) });
    return parseResults<'categorize'>(written).map((result) => {
      if ('error' in result && result.error.code !== 'empty_document')
        throw new PapersiftError(result.error.code, result.error.detail);
      return ('error' in result || result.decidedBy === 'scope' ? [] : result.ranking)
        .filter(({ probability }) => probability >= threshold)
        .map(({ label, name, notation = null, probability }) => ({
          uri: label,
          label: name,
          notation,
          score: probability,
        }));
    });
  }

  const Info = Type.Object({ title: Type.String(), version: Type.String() });
  app.get(
    '/v1/',
    { schema: { ...routeDocs('info', "The service's name and version"), response: { 200: Info } } },
    () => ({ title: 'papersift', version: packageVersion() }),
  );
  app.get(
    '/v1/projects',
    {
      schema: {
        ...routeDocs('projects', 'The models'),
        response: { 200: Type.Object({ projects: Type.Array(Project) }) },
      },
    },
    () => ({
      projects: listModels(models).models.map(({ name }) => describeProject(name)),
    }),
  );
  app.get(
    '/v1/vocabs',
    {
      schema: {
        ...routeDocs('vocabs', "Each model's labels, as a vocabulary named after the model"),
        response: { 200: Type.Object({ vocabs: Type.Array(Vocabulary) }) },
      },
    },
    () => ({ vocabs: models.names().map((name) => describeProject(name).vocab) }),
  );
  app.post(
    '/v1/detect-language',
    {
      schema: {
        ...routeDocs('detect-language', 'The share of a text that is in each of the given languages'),
        body: LanguageQuestion,
        response: { 200: LanguageAnswer },
      },
      config: { errors: ['request_timeout', 'too_large', 'busy'] },
    },
    (request) => detectLanguage(request.body),
  );
  app.get(
    '/v1/projects/:id',
    {
      schema: { ...routeDocs('project', 'One model'), params, response: { 200: Project } },
      config: { errors: ['not_found'] },
    },
    (request) => describeProject(request.params.id),
  );
  app.post(
    '/v1/projects/:id/suggest',
    {
      schema: {
        ...routeDocs('suggest', "A text's likeliest labels"),
        params,
        querystring: Type.Object({}),
        response: { 200: Type.Object({ results: Results }) },
      },
      config: { streams: { [URL_ENCODED]: Form }, errors: [...ERRORS] },
    },
    (request) =>
      intake.text(request, async (body) => {
        const form = checkForm(Object.fromEntries(new URLSearchParams(body)));
        const [results] = await suggest(
          request,
          request.params.id,
          [{ text: form.text, metadata: { title: form.metadata_title } }],
          form,
        );
        return { results };
      }),
  );
  const BatchAnswer = Type.Array(Type.Object({ results: Results, document_id: nullable(Type.String()) }));
  app.post(
    '/v1/projects/:id/suggest-batch',
    {
      schema: {
        ...routeDocs('suggest-batch', 'The likeliest labels of several texts'),
        params,
        querystring: Options,
        body: Batch,
        response: { 200: BatchAnswer },
      },
      config: { errors: [...ERRORS] },
    },
    async (request) => {
      const { documents } = request.body;
      const results = await suggest(request, request.params.id, documents, request.query);
      return documents.map(({ document_id = null }, at) => ({ results: results[at], document_id }));
    },
  );
}
