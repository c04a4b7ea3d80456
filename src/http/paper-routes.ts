import { setImmediate } from 'node:timers/promises';
import { type Static, type TObject, type TOptional, type TString, Type } from '@sinclair/typebox';
import {
  type Answer,
  CategorizeAnswer,
  ClassifyAnswer,
  IsCsAnswer,
  KeyphrasesAnswer,
  type Route,
  SegmentAnswer,
} from '../core/analyze/answers.js';
import type { ExplainMode, Question } from '../core/analyze/question.js';
import { isBodyFormat, type PaperView } from '../core/analyze/written.js';
import { PaperFields } from '../core/input/fields.js';
import { KEYPHRASE_METHODS } from '../core/keyphrases/extract.js';
import { type ErrorCode, PapersiftError } from '../core/paper/errors.js';
import { OcrOptions } from '../core/paper/ocr-options.js';
import { Id, ListedFailure } from '../core/paper/paper.js';
import { oneOf } from '../core/paper/schema.js';
import type { Service } from '../runtime/service.js';
import type { TokenCheck } from './auth.js';
import { isBatch, NDJSON, sendBatch } from './batch.js';
import { PAPER_BODIES, paperFormatParameters, sendWritten } from './formats.js';
import { disconnectSignal, type Intake } from './intake.js';
import { type App, File } from './route.js';
import { ENCODING, NAME_LANGUAGE, query } from './validation.js';

const MODEL_REFERENCE = '[a-z0-9][a-z0-9_-]{0,63}(@[0-9]{1,9})?';
const BODIES = {
  'multipart/form-data': Type.Object({ file: { ...File, description: 'A PDF or text. The field may have any name.' } }),
  'application/pdf': File,
  'application/octet-stream': File,
  'text/plain': Type.String(),
  'text/html': Type.String({ description: 'A landing page with citation_* or Dublin Core meta tags.' }),
  'application/json': PaperFields,
  [NDJSON]: PaperFields,
};
export const PAPER_ERRORS: ErrorCode[] = [
  'empty_document',
  'not_found',
  'request_timeout',
  'too_large',
  'unsupported_type',
  'pdf_encrypted',
  'pdf_damaged',
  'pdf_no_text',
  'pdf_timeout',
  'pdf_too_complex',
  'busy',
  'not_ready',
];
export const FailedLine = Type.Object({
  line: Type.Optional(Type.Integer({ description: 'Absent on the last line of a batch that was aborted.' })),
  id: Type.Optional(Id),
  error: ListedFailure,
});

const common = {
  encoding: ENCODING,
  id: Type.Optional(Type.String({ description: 'Echoed in the answer. A JSON body has its own `id` field.' })),
  ...OcrOptions.properties,
};
const threshold = Type.Optional(
  Type.Number({ minimum: 0, maximum: 1, description: 'The lowest probability at which a label is assigned.' }),
);
const prior = Type.Optional(
  Type.Number({
    exclusiveMinimum: 0,
    exclusiveMaximum: 1,
    description: 'The expected share of computer science among the papers that you send.',
  }),
);
const explain = Type.Optional(
  Type.Boolean({
    default: false,
    description: "Adds the words that most influenced each verdict. For a user's model, this needs the admin token.",
  }),
);
const limit = Type.Optional(Type.Integer({ minimum: 1, maximum: 10_000, default: 10 }));
const blocks = Type.Optional(
  Type.Boolean({ default: false, description: 'Adds the blocks and the sizes of the pages to the full record.' }),
);

export const classifyParameters = {
  models: Type.Optional(
    Type.String({
      pattern: `^(${MODEL_REFERENCE}(,${MODEL_REFERENCE})*)?$`,
      title: 'names of models with commas between, as in fields,arxiv@1',
      description: 'The category models, separated by commas.',
    }),
  ),
  explain,
  full: Type.Optional(
    Type.Boolean({
      default: false,
      description: "Adds the sections' text and citations, the references, the captions, the footnotes and the tables.",
    }),
  ),
  blocks,
  ...OcrOptions.properties,
};

function model(name: string): TOptional<TString> {
  return Type.Optional(
    Type.String({
      pattern: `^${MODEL_REFERENCE}$`,
      title: "a model's name, or name@version",
      default: name,
      description: 'A name, or name@version.',
    }),
  );
}

interface PaperRoute<Query extends TObject> {
  summary: string;
  querystring: Query;
  answer: TObject;
  /** Builds the route's question from the query, whose defaults have been filled in. */
  ask(query: Required<Static<Query>>, explain: ExplainMode): Question;
}

export function addPaperRoutes(app: App, service: Service, intake: Intake, isAdmin: TokenCheck): void {
  const { registry, dispatcher } = service;

  function route<Query extends TObject>(name: Route, { summary, querystring, answer, ask }: PaperRoute<Query>): void {
    const batchLine = Type.Union([Type.Object({ line: Type.Integer(), ...answer.properties }), FailedLine]);
    const schema = {
      summary,
      operationId: name,
      tags: ['papers'],
      querystring: querystring as TObject,
      response: { 200: answer },
    };
    const otherAnswers = { [NDJSON]: batchLine, ...('format' in querystring.properties && PAPER_BODIES) };
    app.post(
      `/${name}`,
      { schema, config: { streams: BODIES, errors: PAPER_ERRORS, otherAnswers } },
      async (request, reply) => {
        const query = (): { id?: string; explain?: boolean } & OcrOptions & Partial<PaperView> =>
          request.query as OcrOptions;
        const buildQuestion = (): Question =>
          ask(request.query as Required<Static<Query>>, query().explain === true && (isAdmin(request) || 'shipped'));
        const [urlQuery, question, signal] = [request.query, buildQuestion(), disconnectSignal(request.raw.socket)];
        if (!isBatch(request)) {
          // A form's fields may have added options to the query, and the question must then be built again.
          const answered = await intake.upload<Answer | Buffer>(request, (upload) => {
            const { id, ocr, ocrLanguage, format = 'json', chunkChars } = query();
            const finalQuestion = request.query === urlQuery ? question : buildQuestion();
            return finalQuestion.route === 'segment' || finalQuestion.route === 'classify'
              ? dispatcher.writeRecord({ upload, view: { format, chunkChars }, id }, finalQuestion, {
                  ocr,
                  ocrLanguage,
                  signal,
                })
              : dispatcher.answer<Route>(upload, finalQuestion, { id, ocr, ocrLanguage, signal });
          });
          // Send the answers from one turn of the event loop together, so that the client wakes once for all of them.
          await setImmediate();
          return Buffer.isBuffer(answered) ? sendWritten(reply, query().format ?? 'json', answered) : answered;
        }
        if ((query().format ?? 'json') !== 'json')
          throw new PapersiftError(
            'invalid_request',
            'A batch is answered as NDJSON. For other formats, use "papersift classify --format".',
            { option: 'format' },
          );
        if (query().id !== undefined)
          throw new PapersiftError('invalid_request', 'A batch takes no ?id=. Give each line an "id" of its own.', {
            option: 'id',
          });
        await sendBatch(service, intake.budget, question, reply, signal);
        return reply;
      },
    );
  }

  route('classify', {
    summary: 'Everything about a paper',
    querystring: query({
      ...classifyParameters,
      ...common,
      ...paperFormatParameters,
    }),
    answer: ClassifyAnswer,
    ask: ({ models, full, blocks, format }, explain) =>
      service.classifyQuestion({
        models: models?.split(',').filter(Boolean),
        full,
        blocks: isBodyFormat(format) ? 'linked' : blocks,
        explain,
      }),
  });
  route('is-cs', {
    summary: 'Whether a paper is computer science, from its opening alone',
    querystring: query({ model: model('is-cs'), threshold, prior, explain, ...common }),
    answer: IsCsAnswer,
    ask: ({ model, threshold, prior }, explain) =>
      registry.snapshot({ route: 'is-cs', model, paperModel: 'research-paper', threshold, prior, explain }),
  });
  route('categorize', {
    summary: "A paper's labels by one model",
    querystring: query({ model: model('arxiv'), limit, threshold, language: NAME_LANGUAGE, explain, ...common }),
    answer: CategorizeAnswer,
    ask: ({ model, limit, threshold, language }, explain) =>
      registry.snapshot({ route: 'categorize', model, limit, threshold, language, explain }),
  });
  route('segment', {
    summary: "A paper's whole record",
    querystring: query({ ...common, blocks, ...paperFormatParameters }),
    answer: SegmentAnswer,
    ask: ({ blocks, format }) => ({ route: 'segment', blocks: isBodyFormat(format) ? 'linked' : blocks }),
  });
  route('keyphrases', {
    summary: "A paper's keyphrases and subtopics",
    querystring: query({ method: Type.Optional(oneOf(KEYPHRASE_METHODS, { default: 'auto' })), limit, ...common }),
    answer: KeyphrasesAnswer,
    ask: ({ method, limit }) => ({ route: 'keyphrases', method, limit }),
  });
}
