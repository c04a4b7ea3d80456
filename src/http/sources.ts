// Reads the files of a request of unlimited length: the files of its form, or else its body as one file.
import { posix } from 'node:path';
import type { FastifyRequest } from 'fastify';
import type { Source } from '../runtime/corpora/sources.js';
import type { Service } from '../runtime/service.js';
import { Spool } from '../runtime/store/spool.js';
import { bodyChunks, declaredBodyType } from './body.js';
import { FORM_TYPE, type FormFile, readForm } from './form.js';
import type { Intake } from './intake.js';

/** The multipart parser keeps a little memory for each part until the form ends. */
const MOST_PARTS = 100_000;

/** Returns a function that streams a spool's bytes from `start` to `end`. Ranges must be read in ascending order. */
function createRangeReader(spool: Spool): (start: number, end: number) => AsyncGenerator<Uint8Array> {
  let [chunk, at]: [Buffer | null, number] = [Buffer.alloc(0), 0];
  return async function* (start, end) {
    while (chunk && start < end) {
      const piece = chunk.subarray(Math.max(0, start - at), end - at);
      if (piece.length > 0) yield piece;
      if (at + chunk.length >= end) return;
      at += chunk.length;
      chunk = await spool.read();
    }
  };
}

/**
 * Passes a request's files to `use`, which must read them in order. A form's options may come after its files, so the
 * form is spooled to disk until all of it has arrived. Read `request.query` only inside `use`.
 */
export function withSources<T>(
  request: FastifyRequest,
  service: Service,
  intake: Intake,
  use: (sources: readonly Source[]) => Promise<T>,
): Promise<T> {
  return intake.stream(request, () => readSources(request, service, use));
}

async function readSources<T>(
  request: FastifyRequest,
  { settings, corpora }: Service,
  use: (sources: readonly Source[]) => Promise<T>,
): Promise<T> {
  const { type, charset } = declaredBodyType(request);
  const body = bodyChunks(request.raw, settings.requestTimeout, 'each wait');
  if (type !== FORM_TYPE) return use([{ chunks: body, charset, type }]);

  const spool = new Spool({ folder: corpora.scratchFolder });
  const range = createRangeReader(spool);
  const sources: Source[] = [];
  let length = 0;
  const take = async ({ file, type, charset: fileCharset, chunks }: FormFile): Promise<void> => {
    const start = length;
    for await (const chunk of chunks) {
      await spool.write(Buffer.from(chunk));
      length += chunk.length;
    }
    sources.push({
      file,
      folder: posix.basename(posix.parse(file).dir),
      type,
      charset: fileCharset,
      chunks: range(start, length),
    });
  };
  try {
    await readForm(request, body, { mostParts: MOST_PARTS, take });
    spool.end();
    const { charset: requestCharset } = declaredBodyType(request);
    return await use(
      sources.map((source) => ({
        ...source,
        charset: source.charset ?? requestCharset,
        isOneOfMany: sources.length > 1,
      })),
    );
  } finally {
    await spool.close();
  }
}
