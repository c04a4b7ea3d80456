import { posix } from 'node:path';
import type { FastifyRequest } from 'fastify';
import type { Source } from '../corpus/sources.js';
import { bodyChunks, declaredType } from './body.js';
import { filesOfForm } from './multipart.js';

/** The files of a request of free length: those of its form, or else its body. */
export async function* sourcesOf(request: FastifyRequest, seconds: number): AsyncGenerator<Source> {
  const { type, charset } = declaredType(request.raw);
  const body = bodyChunks(request.raw, seconds, 'each wait');
  if (type !== 'multipart/form-data') return yield { chunks: body, charset };
  for await (const { file, chunks } of filesOfForm(request, body)) {
    yield { file, folder: posix.basename(posix.parse(file).dir), chunks, charset };
  }
}
