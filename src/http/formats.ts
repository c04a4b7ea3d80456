// ?format= on the routes that give a record.
import { type TSchema, Type } from '@sinclair/typebox';
import type { FastifyReply } from 'fastify';
import { MEDIA_TYPES, WRITTEN_FORMATS, type WrittenFormat } from '../core/analyze/written.js';
import { oneOf } from '../core/paper/schema.js';

export const formatParameter = Type.Optional(oneOf(['json', ...WRITTEN_FORMATS], { default: 'json' }));

export const WRITTEN_BODIES: Record<string, TSchema> = Object.fromEntries(
  Object.values(MEDIA_TYPES).map((type) => [type, Type.String()]),
);

/** Its result is for the handler to return, which has nothing more to send. */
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
