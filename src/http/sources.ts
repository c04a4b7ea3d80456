// The files of a request of free length: those of its form, or else its body.
import { posix } from 'node:path';
import type { FastifyRequest } from 'fastify';
import type { Source } from '../runtime/corpora/sources.js';
import type { Service } from '../runtime/service.js';
import { Spool } from '../runtime/store/spool.js';
import { bodyChunks, declaredBy } from './body.js';
import { FORM_TYPE, type FormFile, readForm } from './form.js';
import type { Intake } from './intake.js';

/** The parser keeps a little of each part until the form ends. */
const MOST_PARTS = 100_000;

/** Gives the bytes of a spool from `start` to `end`. Each range must begin after those that were read before it. */
function rangesOf(spool: Spool): (start: number, end: number) => AsyncGenerator<Uint8Array> {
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
 * An option may stand after the files that it is about, so a form waits on disk until all of it has arrived. `use` reads
 * the sources in order, and only then should look at the query.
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
  const { type, charset } = declaredBy(request);
  const body = bodyChunks(request.raw, settings.requestTimeout, 'each wait');
  if (type !== FORM_TYPE) return use([{ chunks: body, charset, type }]);

  const spool = new Spool({ folder: corpora.scratchFolder });
  const range = rangesOf(spool);
  const sources: Source[] = [];
  let length = 0;
  const take = async ({ file, type, charset: own, chunks }: FormFile): Promise<void> => {
    const start = length;
    for await (const chunk of chunks) {
      await spool.write(Buffer.from(chunk));
      length += chunk.length;
    }
    sources.push({
      file,
      folder: posix.basename(posix.parse(file).dir),
      type,
      charset: own,
      chunks: range(start, length),
    });
  };
  try {
    await readForm(request, body, { mostParts: MOST_PARTS, take });
    spool.end();
    const { charset: usual } = declaredBy(request);
    return await use(
      sources.map((source) => ({ ...source, charset: source.charset ?? usual, isOneOfMany: sources.length > 1 })),
    );
  } finally {
    await spool.close();
  }
}
