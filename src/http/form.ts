// Multipart forms. Every part is a file, or an option of the route, or is refused. Only a peer's route passes any over.

import type { EventEmitter } from 'node:events';
import { Readable } from 'node:stream';
import type { MultipartFile } from '@fastify/multipart';
import type { TObject } from '@sinclair/typebox';
import type { FastifyRequest } from 'fastify';
import { gather, peek } from '../core/input/chunks.js';
import { decodeText } from '../core/input/decode.js';
import { messageOf, PapersiftError } from '../core/paper/errors.js';
import { checker } from '../core/paper/schema.js';

export const FORM_TYPE = 'multipart/form-data';

export interface FormFile {
  /** As the client names it, perhaps with its folder, or else the name of its field. */
  file: string;
  type: string;
  charset: string | undefined;
  chunks: AsyncIterable<Uint8Array>;
}

const MOST_OPTION_BYTES = 16_384;
const HEAD_BYTES = 256;
/** What curl sends when the "@" is forgotten. */
const BARE_FILE_NAME = /^[^\n{[]{1,200}\.[a-z\d]{1,6}$/i;

const queryCheckers = new WeakMap<TObject, (query: unknown) => unknown>();

function refusal(detail: string): PapersiftError {
  return new PapersiftError('invalid_request', detail);
}

function unreadable(error: unknown): PapersiftError {
  if (error instanceof PapersiftError) return error;
  return refusal(
    `The multipart form cannot be read (${messageOf(error)}). Let your client write it and its Content-Type, as curl -F file=@paper.pdf does.`,
  );
}

async function* chunksOf(stream: Readable): AsyncGenerator<Uint8Array> {
  try {
    yield* stream.iterator({ destroyOnReturn: false });
  } catch (error) {
    throw unreadable(error);
  }
}

/** The plugin's parser, and inside that the splitter whose events have each part's headers. */
type FormParser = NodeJS.WritableStream & { _parser: { parser: EventEmitter } };

const charsets = new WeakMap<Readable, string | undefined>();

/** The plugin gives a file's type without its charset, so that is taken from its parser as each part begins. */
function noteCharsets(parser: FormParser): void {
  let charset: string | undefined;
  parser._parser.parser.prependListener('part', (part: EventEmitter) =>
    part.on('header', (headers: Record<string, string[] | undefined>) => {
      charset = /; *charset="?([\w-]+)/i.exec(headers['content-type']?.[0] ?? '')?.[1];
    }),
  );
  parser.prependListener('file', (_field, file: Readable) => charsets.set(file, charset));
}

async function* partsOf(
  request: FastifyRequest,
  body: AsyncIterable<Uint8Array>,
  mostParts: number,
): AsyncGenerator<MultipartFile> {
  // The plugin reads `request.raw`. It is given the body as it is after unpacking and our limits.
  const raw = Object.assign(Readable.from(body, { objectMode: false }), { headers: request.headers });
  raw.pipe = (parser) => {
    noteCharsets(parser as unknown as FormParser);
    return Readable.prototype.pipe.call(raw, parser) as typeof parser;
  };
  const unpacked: FastifyRequest = Object.create(request, { raw: { value: raw } });
  const limits = { parts: mostParts, fileSize: Number.POSITIVE_INFINITY };
  try {
    yield* unpacked.files({ preservePath: true, isPartAFile: () => true, limits });
  } catch (error) {
    if (!(error instanceof request.server.multipartErrors.PartsLimitError)) throw unreadable(error);
    throw new PapersiftError('too_large', `The form has more than ${mostParts} parts. Send fewer in each request.`);
  } finally {
    raw.destroy();
  }
}

/** For a part with no file name, which is not an option. */
function isFile({ fieldname, mimetype }: MultipartFile, start: string): boolean {
  if (/^files?(?:\[\])?$/.test(fieldname)) return !BARE_FILE_NAME.test(start);
  return mimetype !== 'text/plain' || start.startsWith('%PDF-');
}

/** Checks the form's options as if they stood in the query, and puts them there. */
function addToQuery(request: FastifyRequest, schema: TObject, options: readonly [string, string][]): void {
  const query = new Map<string, string | string[]>();
  for (const [name, value] of [...new URLSearchParams(request.url.replace(/^[^?]*/, '')), ...options]) {
    const isList = Object.hasOwn(schema.properties, name) && [schema.properties[name].type].flat().includes('array');
    if (!isList && (query.get(name) ?? value) !== value)
      throw refusal(`The option "${name}" is given twice, with different values. Give it once.`);
    query.set(name, isList ? [query.get(name) ?? [], value].flat() : value);
  }
  const check = queryCheckers.get(schema) ?? checker(schema, { subject: 'the form', coerce: true });
  queryCheckers.set(schema, check);
  request.query = check(Object.fromEntries(query));
}

/**
 * Hands each file of a form to `take`, which reads all of it. Once the form has ended, `request.query` holds its other
 * fields too, wherever they stood.
 */
export async function readForm(
  request: FastifyRequest,
  body: AsyncIterable<Uint8Array>,
  { mostParts, take }: { mostParts: number; take(file: FormFile): Promise<void> },
): Promise<void> {
  const schema = request.routeOptions.schema?.querystring as TObject;
  const options: [string, string][] = [];
  let files = 0;
  for await (const part of partsOf(request, body, mostParts)) {
    const { fieldname, filename, mimetype } = part;
    const { start, bytes } = await peek(chunksOf(part.file), HEAD_BYTES);
    // A browser sends an input that was left empty as an empty part.
    if (!filename && start.length === 0) continue;
    if (Object.hasOwn(schema.properties, fieldname) && (!filename || start.length < HEAD_BYTES)) {
      const tooLong = (): Error => refusal(`The form's option "${fieldname}" is too long.`);
      options.push([fieldname, decodeText(await gather(bytes, { bytes: MOST_OPTION_BYTES, refusal: tooLong }))]);
    } else if (request.routeOptions.config.ignoresOtherFields && fieldname !== 'input' && !start.includes('%PDF-')) {
      await gather(bytes);
    } else if (filename || isFile(part, start.toString('latin1', 0, HEAD_BYTES))) {
      files++;
      await take({ file: filename || fieldname, type: mimetype, charset: charsets.get(part.file), chunks: bytes });
    } else {
      const known = Object.keys(schema.properties).join(', ') || 'none';
      throw refusal(
        `The form's field "${fieldname}" is no file and no option. Attach a file as curl -F file=@paper.pdf does, with its "@". The options are: ${known}.`,
      );
    }
  }
  if (files === 0) throw refusal('The form has no file. Attach one, as curl -F file=@paper.pdf does with its "@".');
  if (options.length > 0) addToQuery(request, schema, options);
}

export function onlyFile<File>(files: readonly File[]): File {
  if (files.length === 1) return files[0];
  throw refusal(`The form has ${files.length} files. Send one in each request.`);
}
