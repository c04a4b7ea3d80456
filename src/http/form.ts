// Reads multipart forms. Each part must be a file or an option of the route, and any other part is refused. Only
// GROBID's routes ignore unknown parts.

import type { EventEmitter } from 'node:events';
import { Readable } from 'node:stream';
import type { MultipartFile } from '@fastify/multipart';
import type { TObject } from '@sinclair/typebox';
import type { FastifyRequest } from 'fastify';
import { peek, readAllBytes } from '../core/input/chunks.js';
import { decodeText } from '../core/input/decode.js';
import { errorMessage, PapersiftError } from '../core/paper/errors.js';
import { checker } from '../core/paper/schema.js';

export const FORM_TYPE = 'multipart/form-data';

export interface FormFile {
  /** The file name that the client sent, perhaps with its folder. If it sent none, the name of the field. */
  file: string;
  type: string;
  charset: string | undefined;
  chunks: AsyncIterable<Uint8Array>;
}

const MOST_OPTION_BYTES = 16_384;
const HEAD_BYTES = 256;
/** A file name in place of content, which curl sends when the "@" is forgotten. */
const FILE_NAME_ONLY = /^[^\n{[]{1,200}\.[a-z\d]{1,6}$/i;

const queryCheckers = new WeakMap<TObject, (query: unknown) => unknown>();

function refusal(detail: string): PapersiftError {
  return new PapersiftError('invalid_request', detail);
}

function unreadable(error: unknown): PapersiftError {
  if (error instanceof PapersiftError) return error;
  return refusal(
    `The multipart form cannot be read (${errorMessage(error)}). Let your client write it and its Content-Type, as curl -F file=@paper.pdf does.`,
  );
}

async function* readPartChunks(stream: Readable): AsyncGenerator<Uint8Array> {
  try {
    yield* stream.iterator({ destroyOnReturn: false });
  } catch (error) {
    throw unreadable(error);
  }
}

/** The multipart plugin's parser, with its private inner parser, whose events carry each part's headers. */
type FormParser = NodeJS.WritableStream & { _parser: { parser: EventEmitter } };

const charsets = new WeakMap<Readable, string | undefined>();

/** Records each file's charset from the part's headers, since the plugin reports the type without the charset. */
function recordCharsets(parser: FormParser): void {
  let charset: string | undefined;
  parser._parser.parser.prependListener('part', (part: EventEmitter) =>
    part.on('header', (headers: Record<string, string[] | undefined>) => {
      charset = /; *charset="?([\w-]+)/i.exec(headers['content-type']?.[0] ?? '')?.[1];
    }),
  );
  parser.prependListener('file', (_field, file: Readable) => charsets.set(file, charset));
}

async function* readFormParts(
  request: FastifyRequest,
  body: AsyncIterable<Uint8Array>,
  mostParts: number,
): AsyncGenerator<MultipartFile> {
  // The plugin reads `request.raw`, so it gets a stand-in that streams the decompressed, limited body.
  const raw = Object.assign(Readable.from(body, { objectMode: false }), { headers: request.headers });
  raw.pipe = (parser) => {
    recordCharsets(parser as unknown as FormParser);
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

/** Whether a part that has no file name, and is not an option, still holds a file. */
function isFile({ fieldname, mimetype }: MultipartFile, start: string): boolean {
  if (/^files?(?:\[\])?$/.test(fieldname)) return !FILE_NAME_ONLY.test(start);
  return mimetype !== 'text/plain' || start.startsWith('%PDF-');
}

/** Validates the form's options as query parameters, and merges them into `request.query`. */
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
 * Passes each file of a form to `take`, which must read all of it. When the form has ended, `request.query` also holds
 * the form's options, whether they came before or after the files.
 */
export async function readForm(
  request: FastifyRequest,
  body: AsyncIterable<Uint8Array>,
  { mostParts, take }: { mostParts: number; take(file: FormFile): Promise<void> },
): Promise<void> {
  const schema = request.routeOptions.schema?.querystring as TObject;
  const options: [string, string][] = [];
  let files = 0;
  for await (const part of readFormParts(request, body, mostParts)) {
    const { fieldname, filename, mimetype } = part;
    const { start, bytes } = await peek(readPartChunks(part.file), HEAD_BYTES);
    // A browser sends an input that was left empty as an empty part.
    if (!filename && start.length === 0) continue;
    if (Object.hasOwn(schema.properties, fieldname) && (!filename || start.length < HEAD_BYTES)) {
      const tooLong = (): Error => refusal(`The form's option "${fieldname}" is too long.`);
      options.push([fieldname, decodeText(await readAllBytes(bytes, { bytes: MOST_OPTION_BYTES, refusal: tooLong }))]);
    } else if (request.routeOptions.config.ignoresOtherFields && fieldname !== 'input' && !start.includes('%PDF-')) {
      await readAllBytes(bytes);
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
