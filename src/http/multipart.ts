import { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { Busboy, type BusboyHeaders } from '@fastify/busboy';
import type { FastifyRequest } from 'fastify';
import { messageOf, PapersiftError } from '../paper/errors.js';
import { gather } from '../read/chunks.js';

export interface FormFile {
  /** As the client names it, perhaps with its folder. */
  file: string;
  chunks: AsyncIterable<Uint8Array>;
}

function unreadable(error: unknown): PapersiftError {
  const detail = `The multipart form cannot be read (${messageOf(error)}). Let your client write it and its Content-Type, as curl -F file=@paper.pdf does.`;
  return error instanceof PapersiftError ? error : new PapersiftError('invalid_request', detail);
}

async function* chunksOf(stream: Readable): AsyncGenerator<Uint8Array> {
  try {
    yield* stream.iterator({ destroyOnReturn: false });
  } catch (error) {
    throw unreadable(error);
  }
}

/** The files of a form, as they arrive. What is left of one is dropped when the next is asked for. */
export async function* filesOfForm(
  { headers }: FastifyRequest,
  body: AsyncIterable<Uint8Array> | Iterable<Uint8Array>,
): AsyncGenerator<FormFile> {
  const files = new Readable({ objectMode: true, read(): void {} });
  const stopping = new AbortController();
  let count = 0;
  try {
    const form = new Busboy({ headers: headers as BusboyHeaders, preservePath: true });
    let latest: Readable | undefined;
    form.on('file', (field, stream, name) => {
      latest = stream.on('error', () => {});
      files.push({ stream, file: name || field });
    });
    pipeline(body, form, { signal: stopping.signal }).then(
      () => files.push(null),
      (error) => {
        latest?.destroy(error);
        files.on('error', () => {}).destroy(error);
      },
    );
    for await (const { stream, file } of files) {
      count++;
      yield { file, chunks: chunksOf(stream) };
      stream.resume();
    }
  } catch (error) {
    throw unreadable(error);
  } finally {
    stopping.abort();
  }
  if (count === 0)
    throw new PapersiftError(
      'invalid_request',
      'The form has no file. Attach one, as curl -F file=@paper.pdf does with its "@".',
    );
}

/** The one file of a form whose body is whole. */
export async function fileOfForm(request: FastifyRequest, body: Buffer): Promise<Buffer> {
  const files: Buffer[] = [];
  for await (const { chunks } of filesOfForm(request, [body])) files.push(await gather(chunks));
  if (files.length === 1) return files[0];
  throw new PapersiftError('invalid_request', `The form has ${files.length} files. Send one in each request.`);
}
