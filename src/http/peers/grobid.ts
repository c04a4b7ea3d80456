// GROBID's routes, so that its clients can switch by changing a URL. They are views of /segment and /references.
import { type Static, Type } from '@sinclair/typebox';
import type { FastifyReply, FastifyRequest } from 'fastify';
import type { SegmentAnswer } from '../../core/analyze/answers.js';
import { type BylineText, MEDIA_TYPES, writeEntries } from '../../core/analyze/written.js';
import type { TeiOptions } from '../../core/formats/tei/options.js';
import { type ErrorCode, PapersiftError } from '../../core/paper/errors.js';
import { MOST_BYLINE_CHARACTERS } from '../../core/segment/front/parse-byline.js';
import type { Dispatcher } from '../../runtime/dispatch/dispatcher.js';
import { packageVersion } from '../../runtime/package-files.js';
import type { Service } from '../../runtime/service.js';
import { sendWritten } from '../formats.js';
import { disconnectSignal, type Intake, URL_ENCODED } from '../intake.js';
import { PAPER_ERRORS } from '../paper-routes.js';
import { writtenReferences } from '../reference-routes.js';
import { type App, content, File } from '../route.js';

const Flag = Type.Optional(Type.String({ description: '"1" for yes.' }));
const Page = Type.Optional(
  Type.Integer({ minimum: -1, description: 'A page number, counted from 1. Both 0 and -1 mean no limit.' }),
);
const ElementNames = Type.Optional(
  Type.Unsafe<string | string[]>({
    type: ['string', 'array'],
    items: Type.String(),
    description: 'The name of an element that is to get `coords`. It may be given several times.',
  }),
);
/** GROBID's other fields are accepted and ignored. */
const GrobidFields = Type.Object({
  includeRawCitations: Flag,
  includeRawAffiliations: Flag,
  segmentSentences: Flag,
  teiCoordinates: ElementNames,
  start: Page,
  end: Page,
});
type GrobidFields = Static<typeof GrobidFields>;

const RESPONSE = {
  200: {
    description: 'TEI, or BibTeX where the request accepts that.',
    ...content({ [MEDIA_TYPES.tei]: Type.String(), [MEDIA_TYPES.bibtex]: Type.String() }),
  },
  204: Type.Null({ description: 'Nothing was found.' }),
};

const Health = Type.Object({
  status: Type.String(),
  ready: Type.Boolean(),
  pool: Type.Object({ maxActive: Type.Integer({ description: 'How many PDFs are read at once.' }) }),
});
const TEXT_ERRORS: ErrorCode[] = ['request_timeout', 'too_large', 'unsupported_type', 'busy', 'not_ready'];

function toTeiOptions(fields: GrobidFields): TeiOptions {
  const isOn = (flag: string | undefined): boolean => flag === '1' || flag?.toLowerCase() === 'true';
  return {
    rawCitations: isOn(fields.includeRawCitations),
    rawAffiliations: isOn(fields.includeRawAffiliations),
    sentences: isOn(fields.segmentSentences),
    coordinates: [fields.teiCoordinates ?? []].flat().flatMap((names) => names.match(/\w+/g) ?? []),
  };
}

function formatWanted({ headers }: FastifyRequest): 'bibtex' | 'tei' {
  return headers.accept?.includes(MEDIA_TYPES.bibtex) ? 'bibtex' : 'tei';
}

/** Sends the text, or 204 if it is empty, which means that nothing was found. */
async function send(reply: FastifyReply, format: 'bibtex' | 'tei', written: string | Buffer): Promise<unknown> {
  return written.length > 0 ? sendWritten(reply, format, written) : reply.code(204).send();
}

interface DocumentRoute {
  /** Whether the route answers with the paper's body, which only TEI can hold. */
  hasBody: boolean;
  /** Serialises the answer. Returns "" if nothing was found. */
  write(
    answer: SegmentAnswer,
    view: { format: 'bibtex' | 'tei'; tei: TeiOptions },
    dispatcher: Dispatcher,
  ): Promise<Buffer> | string;
}

const DOCUMENT_ROUTES: Record<string, DocumentRoute> = {
  processHeaderDocument: {
    hasBody: false,
    write: (answer, view, dispatcher) =>
      answer.title || answer.abstract || answer.authors.length > 0
        ? dispatcher.writeAnswer(answer, { ...view, isHeaderOnly: true })
        : '',
  },
  processFulltextDocument: {
    hasBody: true,
    write: (answer, view, dispatcher) =>
      answer.title || answer.sections.length > 0 || answer.references.length > 0
        ? dispatcher.writeAnswer(answer, view)
        : '',
  },
  processReferences: {
    hasBody: false,
    write: ({ parsedReferences }, { format, tei }) =>
      parsedReferences.length > 0 ? writeEntries(parsedReferences, format, tei) : '',
  },
};

/** From each route's name to the form field that holds its text. */
const BYLINE_ROUTES = { processHeaderNames: 'names', processAffiliations: 'affiliations' } as const;

function readBylineField(body: string, kind: BylineText['kind']): BylineText {
  const text = new URLSearchParams(body).get(kind);
  if (text === null)
    throw new PapersiftError(
      'invalid_request',
      `The form has no field "${kind}". Send it as curl -d '${kind}=...' does.`,
    );
  if (text.length > MOST_BYLINE_CHARACTERS)
    throw new PapersiftError(
      'too_large',
      `The field "${kind}" has over ${MOST_BYLINE_CHARACTERS} characters. Send it in parts.`,
    );
  return { kind, text };
}

export function addGrobidRoutes(app: App, service: Service, intake: Intake): void {
  const routeDocs = (name: string, summary: string, method = ''): object => ({
    summary,
    operationId: `grobid-${name}${method && `-${method}`}`,
    tags: ['peers'],
  });
  const alive = { 200: { description: 'The word true.', ...content({ 'text/plain': Type.String() }) } };
  app.get(
    '/api/isalive',
    { schema: { ...routeDocs('isalive', 'Whether the service is up'), response: alive } },
    (_request, reply) => reply.type('text/plain').send('true'),
  );
  const Version = Type.Object({ version: Type.String(), revision: Type.String() });
  app.get(
    '/api/version',
    { schema: { ...routeDocs('version', "papersift's version"), response: { 200: Version } } },
    () => ({ version: packageVersion(), revision: 'papersift' }),
  );
  app.get(
    '/api/health',
    {
      schema: { ...routeDocs('health', 'Whether the service is ready'), response: { 200: Health } },
      config: { errors: ['not_ready'] },
    },
    () => ({ status: 'healthy', ready: true, pool: { maxActive: service.settings.workers } }),
  );

  for (const method of ['POST', 'PUT'] as const) {
    for (const [name, { hasBody, write }] of Object.entries(DOCUMENT_ROUTES)) {
      app.route({
        method,
        url: `/api/${name}`,
        schema: { ...routeDocs(name, 'A PDF as TEI', method), querystring: GrobidFields, response: RESPONSE },
        config: {
          streams: { 'multipart/form-data': Type.Object({ input: File, ...GrobidFields.properties }) },
          errors: PAPER_ERRORS,
          ignoresOtherFields: true,
        },
        handler: (request, reply) =>
          intake.upload(request, async (upload) => {
            if (upload.kind !== 'pdf')
              throw new PapersiftError('unsupported_type', 'The field "input" must be a PDF. /segment takes text too.');
            const { start = 0, end = 0 } = request.query;
            const range =
              start > 1 || end > 0
                ? { first: Math.max(1, start), last: end > 0 ? end : Number.MAX_SAFE_INTEGER }
                : undefined;
            const answer = await service.dispatcher.answer<'segment'>(
              upload,
              { route: 'segment', blocks: hasBody && 'linked' },
              { range, signal: disconnectSignal(request.raw.socket) },
            );
            const format = hasBody ? 'tei' : formatWanted(request);
            return send(
              reply,
              format,
              await write(answer, { format, tei: toTeiOptions(request.query) }, service.dispatcher),
            );
          }),
      });
    }
    for (const [name, isSingle] of Object.entries({ processCitation: true, processCitationList: false })) {
      app.route({
        method,
        url: `/api/${name}`,
        schema: { ...routeDocs(name, 'References as TEI', method), querystring: GrobidFields, response: RESPONSE },
        config: {
          streams: { [URL_ENCODED]: Type.Object({ citations: Type.Array(Type.String()), includeRawCitations: Flag }) },
          errors: TEXT_ERRORS,
        },
        handler: (request, reply) =>
          intake.text(request, async (body) => {
            const form = new URLSearchParams(body);
            const texts = form.getAll('citations').slice(0, isSingle ? 1 : undefined);
            const view = {
              format: formatWanted(request),
              tei: toTeiOptions({ ...request.query, ...Object.fromEntries(form) }),
              isSingle,
            };
            const written = texts.length > 0 ? await writtenReferences(request, service, texts, view) : '';
            return send(reply, view.format, written);
          }),
      });
    }
    for (const [name, kind] of Object.entries(BYLINE_ROUTES)) {
      const found = {
        description: 'One TEI element for each name or affiliation.',
        ...content({ [MEDIA_TYPES.tei]: Type.String() }),
      };
      app.route({
        method,
        url: `/api/${name}`,
        schema: { ...routeDocs(name, `A byline's ${kind} as TEI`, method), response: { ...RESPONSE, 200: found } },
        config: { streams: { [URL_ENCODED]: Type.Object({ [kind]: Type.String() }) }, errors: TEXT_ERRORS },
        handler: (request, reply) =>
          intake.text(request, async (body) =>
            send(
              reply,
              'tei',
              await service.dispatcher.writeByline(readBylineField(body, kind), disconnectSignal(request.raw.socket)),
            ),
          ),
      });
    }
  }
}
