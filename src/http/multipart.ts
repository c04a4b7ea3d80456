import { Readable } from 'node:stream';
import type { FastifyRequest } from 'fastify';
import { messageOf, PapersiftError } from '../paper/errors.js';

/** The one file of a form. The body is whole and within its limit by now, so nothing here can cut a file short. */
export async function fileOfForm(request: FastifyRequest, body: Buffer): Promise<Buffer> {
  // The plugin reads `raw`. It is given the unpacked body there, in place of the socket.
  const raw = Object.assign(Readable.from([body]), { headers: request.headers });
  const unpacked: FastifyRequest = Object.create(request, { raw: { value: raw } });
  const files: Buffer[] = [];
  try {
    for await (const part of unpacked.parts({ limits: { fileSize: body.length } })) {
      if (part.type === 'file') files.push(await part.toBuffer());
    }
  } catch (error) {
    throw new PapersiftError(
      'invalid_request',
      `The multipart form cannot be read (${messageOf(error)}). Let your client write it and its Content-Type, as curl -F file=@paper.pdf does.`,
    );
  }
  if (files.length === 1) return files[0];
  throw new PapersiftError(
    'invalid_request',
    files.length === 0
      ? 'The form has no file. Attach one, as curl -F file=@paper.pdf does with its "@".'
      : `The form has ${files.length} files. Send one in each request.`,
  );
}
