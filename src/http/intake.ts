// Receives one paper, within the limit for its size and the bound on all the bytes that are held at once.
import { setImmediate } from 'node:timers/promises';
import type { FastifyRequest } from 'fastify';
import { gather } from '../core/input/chunks.js';
import { type Declared, declaredKind, identify, tooLarge, type Upload } from '../core/input/upload.js';
import { declaredTypeOf } from '../runtime/corpora/sources.js';
import type { Service } from '../runtime/service.js';
import { abortBody, declaredLength, declaredType, readBody } from './body.js';
import { type ByteBudget, Claim, evicted, SMALL_BYTES } from './byte-budget.js';
import { FORM_TYPE, type FormFile, onlyFile, readForm } from './form.js';

/** Room for a form's boundaries, headers and other fields. */
const FORM = { bytes: 65_536, parts: 32 };
const SLICE_BYTES = 262_144;

/** Other requests get their turn between the slices. */
async function* slicesOf(body: Buffer): AsyncGenerator<Uint8Array> {
  for (let start = 0; start < body.length; start += SLICE_BYTES) {
    if (start > 0) await setImmediate();
    yield body.subarray(start, start + SLICE_BYTES);
  }
}

async function fileOfForm(request: FastifyRequest, body: Buffer): Promise<[Buffer, Declared]> {
  const files: [Buffer, Declared][] = [];
  const take = async (file: FormFile): Promise<void> => {
    files.push([await gather(file.chunks), { type: declaredTypeOf(file) }]);
  };
  await readForm(request, slicesOf(body), { mostParts: FORM.parts, take });
  return onlyFile(files);
}

/** The upload's bytes count as held from when they arrive until `use` is done with them. */
export async function withUpload<T>(
  request: FastifyRequest,
  { settings, dispatcher }: Service,
  budget: ByteBudget,
  use: (upload: Upload) => Promise<T>,
): Promise<T> {
  const declared = declaredType(request.raw);
  const isForm = declared.type === FORM_TYPE;
  const isText = declaredKind(declared.type) !== undefined;
  const limit = isText
    ? settings.maxTextBytes
    : Math.max(settings.maxPdfBytes, settings.maxTextBytes) + (isForm ? FORM.bytes : 0);
  const claim = new Claim();
  const check = (bytes: number): void => {
    if (bytes > limit) throw tooLarge(isText ? 'text' : 'pdf', settings);
  };
  const promised = declaredLength(request.raw);
  check(promised);
  if (promised > SMALL_BYTES && !isText) dispatcher.readers.checkRoom();
  budget.checkRoom(claim, promised);

  let received = 0;
  claim.evict = (): void => abortBody(request.raw, evicted());
  try {
    const body = await readBody(request.raw, settings.requestTimeout, (bytes) => {
      check(bytes);
      claim.advance(bytes - received);
      received = bytes;
      budget.grow(claim, bytes);
    });
    claim.evict = undefined;
    const [bytes, type] = isForm && body.length > 0 ? await fileOfForm(request, body) : [body, declared];
    return await use(await identify(bytes, type, settings));
  } finally {
    budget.release(claim);
  }
}
