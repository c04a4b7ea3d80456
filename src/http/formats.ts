// The `format` parameter of the routes that answer with a bibliographic record.
import { type TSchema, Type } from '@sinclair/typebox';
import type { FastifyReply } from 'fastify';
import { ChunksAnswer } from '../core/analyze/answers.js';
import { LIST_FORMATS, MEDIA_TYPES, WRITTEN_FORMATS, type WrittenFormat } from '../core/analyze/written.js';
import { ChunkChars } from '../core/formats/markdown/chunks.js';
import { oneOf } from '../core/paper/schema.js';

export const listFormatParameter = Type.Optional(oneOf(['json', ...LIST_FORMATS], { default: 'json' }));
export const paperFormatParameters = {
  format: Type.Optional(oneOf(['json', ...WRITTEN_FORMATS], { default: 'json' })),
  chunkChars: Type.Optional(ChunkChars),
};

export const LIST_BODIES: Record<string, TSchema> = Object.fromEntries(
  LIST_FORMATS.map((format) => [MEDIA_TYPES[format], Type.String()]),
);
/** OpenAPI allows one schema for each content type, so a type parameter distinguishes chunks from the JSON record. */
export const PAPER_BODIES: Record<string, TSchema> = {
  ...LIST_BODIES,
  [MEDIA_TYPES.markdown]: Type.String(),
  [`${MEDIA_TYPES.chunks}; format=chunks`]: ChunksAnswer,
};

/** Sends text that is already serialised. The handler should return the result, and send nothing more. */
export async function sendWritten(
  reply: FastifyReply,
  format: WrittenFormat | 'json',
  written: string | Buffer,
): Promise<never> {
  const type = format === 'json' ? 'application/json' : MEDIA_TYPES[format];
  return (await reply
    .type(`${type}; charset=utf-8`)
    .send(typeof written === 'string' ? Buffer.from(written) : written)) as never;
}
