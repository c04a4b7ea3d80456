// GROBID's routes, so that its clients can switch by changing a URL. They are views of /segment and /references.
import { type Static, Type } from '@sinclair/typebox';
import type { FastifyReply, FastifyRequest } from 'fastify';
import type { SegmentAnswer } from '../../core/analyze/answers.js';
import { entryOf, MEDIA_TYPES, teiPaperOf, writeEntries } from '../../core/analyze/written.js';
import { fullTextTei, headerTei, type TeiOptions } from '../../core/formats/tei.js';
import { PapersiftError } from '../../core/paper/errors.js';
import type { Reference } from '../../core/paper/record.js';
import { packageVersion } from '../../runtime/package-files.js';
import type { Service } from '../../runtime/service.js';
import { sendWritten } from '../formats.js';
import { disconnectSignalOf, type Intake, URL_ENCODED } from '../intake.js';
import { PAPER_ERRORS } from '../paper-routes.js';
import { writtenReferences } from '../reference-routes.js';
import { type App, content, File } from '../route.js';

const Flag = Type.Optional(Type.String({ description: '"1" for yes.' }));
const Page = Type.Optional(Type.Integer({ minimum: -1, description: 'From 1. Unset where it is 0 or -1.' }));
/** GROBID's other fields are accepted, and do nothing. */
const Fields = Type.Object({ includeRawCitations: Flag, includeRawAffiliations: Flag, start: Page, end: Page });
type Fields = Static<typeof Fields>;

const RESPONSE = {
  200: {
    description: 'TEI, or BibTeX where the request accepts that.',
    ...content({ [MEDIA_TYPES.tei]: Type.String(), [MEDIA_TYPES.bibtex]: Type.String() }),
  },
  204: Type.Null({ description: 'Nothing was found.' }),
};

/** What a route makes of its findings: nothing, or its answer in one format or both. */
type View = { tei(): string; bibtex?(): string } | undefined;

function optionsOf({ includeRawCitations, includeRawAffiliations }: Fields): TeiOptions {
  const isOn = (flag: string | undefined): boolean => flag === '1' || flag?.toLowerCase() === 'true';
  return { rawCitations: isOn(includeRawCitations), rawAffiliations: isOn(includeRawAffiliations) };
}

function formatWanted({ headers }: FastifyRequest): 'bibtex' | 'tei' {
  return headers.accept?.includes(MEDIA_TYPES.bibtex) ? 'bibtex' : 'tei';
}

async function send(request: FastifyRequest, reply: FastifyReply, view: View): Promise<unknown> {
  if (!view) return reply.code(204).send();
  return formatWanted(request) === 'bibtex' && view.bibtex
    ? sendWritten(reply, 'bibtex', view.bibtex())
    : sendWritten(reply, 'tei', view.tei());
}

function listView(references: readonly Reference[], options: TeiOptions): View {
  if (references.length === 0) return undefined;
  return { tei: () => writeEntries(references, 'tei', options), bibtex: () => writeEntries(references, 'bibtex') };
}

const DOCUMENT_VIEWS: Record<string, (answer: SegmentAnswer, options: TeiOptions) => View> = {
  processHeaderDocument: (answer, options) =>
    answer.title || answer.abstract || answer.authors.length > 0
      ? { tei: () => headerTei(teiPaperOf(answer), options), bibtex: () => writeEntries([entryOf(answer)], 'bibtex') }
      : undefined,
  processFulltextDocument: (answer, options) =>
    answer.title || answer.sections.length > 0 || answer.references.length > 0
      ? { tei: () => fullTextTei(teiPaperOf(answer), options) }
      : undefined,
  processReferences: (answer, options) => listView(answer.parsedReferences, options),
};

export function addGrobidRoutes(app: App, service: Service, intake: Intake): void {
  const described = (name: string, summary: string, method = ''): object => ({
    summary,
    operationId: `grobid-${name}${method && `-${method}`}`,
    tags: ['peers'],
  });
  const alive = { 200: { description: 'The word true.', ...content({ 'text/plain': Type.String() }) } };
  app.get(
    '/api/isalive',
    { schema: { ...described('isalive', 'Whether the service is up'), response: alive } },
    (_request, reply) => reply.type('text/plain').send('true'),
  );
  const Version = Type.Object({ version: Type.String(), revision: Type.String() });
  app.get(
    '/api/version',
    { schema: { ...described('version', "papersift's version"), response: { 200: Version } } },
    () => ({ version: packageVersion(), revision: 'papersift' }),
  );

  for (const method of ['POST', 'PUT'] as const) {
    for (const [name, viewOf] of Object.entries(DOCUMENT_VIEWS)) {
      app.route({
        method,
        url: `/api/${name}`,
        schema: { ...described(name, 'A PDF as TEI', method), querystring: Fields, response: RESPONSE },
        config: {
          streams: { 'multipart/form-data': Type.Object({ input: File, ...Fields.properties }) },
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
              { route: 'segment' },
              { range, signal: disconnectSignalOf(request.raw.socket) },
            );
            return send(request, reply, viewOf(answer, optionsOf(request.query)));
          }),
      });
    }
    for (const [name, isSingle] of Object.entries({ processCitation: true, processCitationList: false })) {
      app.route({
        method,
        url: `/api/${name}`,
        schema: { ...described(name, 'References as TEI', method), querystring: Fields, response: RESPONSE },
        config: {
          streams: { [URL_ENCODED]: Type.Object({ citations: Type.Array(Type.String()), includeRawCitations: Flag }) },
          errors: ['request_timeout', 'too_large', 'unsupported_type', 'busy', 'not_ready'],
        },
        handler: (request, reply) =>
          intake.text(request, async (body) => {
            const form = new URLSearchParams(body);
            const texts = form.getAll('citations').slice(0, isSingle ? 1 : undefined);
            const view = {
              format: formatWanted(request),
              tei: optionsOf({ ...request.query, ...Object.fromEntries(form) }),
              isSingle,
            };
            const written = texts.length > 0 ? await writtenReferences(request, service, texts, view) : '';
            return written.length > 0 ? sendWritten(reply, view.format, written) : reply.code(204).send(null);
          }),
      });
    }
  }
}
