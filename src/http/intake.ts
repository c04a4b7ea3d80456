// Receives one paper, within the limit for its size and the bound on all the bytes that are held at once.
import { setMaxListeners } from 'node:events';
import type { Socket } from 'node:net';
import { setImmediate } from 'node:timers/promises';
import type { FastifyRequest } from 'fastify';
import { gather } from '../core/input/chunks.js';
import { decodeText } from '../core/input/decode.js';
import { type Declared, declaredKind, identify, tooLarge, type Upload } from '../core/input/upload.js';
import { PapersiftError } from '../core/paper/errors.js';
import { declaredTypeOf } from '../runtime/corpora/sources.js';
import type { Service } from '../runtime/service.js';
import { abortBody, brokeOff, declaredLength, declaredType, readBody } from './body.js';
import { type ByteBudget, Claim, evicted, SMALL_BYTES } from './byte-budget.js';
import { FORM_TYPE, type FormFile, onlyFile, readForm } from './form.js';

export const URL_ENCODED = 'application/x-www-form-urlencoded';

/** Room for a form's boundaries, headers and other fields. */
const FORM = { bytes: 65_536, parts: 64 };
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
    files.push([await gather(file.chunks), { type: declaredTypeOf(file), charset: file.charset }]);
  };
  await readForm(request, slicesOf(body), { mostParts: FORM.parts, take });
  return onlyFile(files);
}

/** A body, or the file of a form. Its bytes count as held from when they arrive until `use` is done with them. */
async function withBytes<T>(
  request: FastifyRequest,
  { settings, dispatcher }: Service,
  budget: ByteBudget,
  { onlyText, use }: { onlyText: boolean; use(bytes: Buffer, declared: Declared): Promise<T> },
): Promise<T> {
  const declared = declaredType(request.raw);
  const isForm = declared.type === FORM_TYPE;
  const isText = onlyText || declaredKind(declared.type) !== undefined;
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
    return await use(bytes, type);
  } finally {
    budget.release(claim);
  }
}

export function withUpload<T>(
  request: FastifyRequest,
  service: Service,
  budget: ByteBudget,
  use: (upload: Upload) => Promise<T>,
): Promise<T> {
  return withBytes(request, service, budget, {
    onlyText: false,
    use: async (bytes, declared) => use(await identify(bytes, declared, service.settings)),
  });
}

/** For a route whose body is text but no paper. `use` also gets the type that the client declared. */
export function withText<T>(
  request: FastifyRequest,
  service: Service,
  budget: ByteBudget,
  use: (text: string, type: string | undefined) => Promise<T>,
): Promise<T> {
  return withBytes(request, service, budget, {
    onlyText: true,
    use(bytes, { type, charset }): Promise<T> {
      if (bytes.toString('latin1', 0, 5) === '%PDF-')
        throw new PapersiftError('unsupported_type', 'This route takes text. Send a PDF to /segment.');
      return use(decodeText(bytes, charset), type);
    },
  });
}

const signals = new WeakMap<Socket, AbortSignal>();

/** Aborts when the client goes away, so that its work is dropped. All the requests of a connection share one signal. */
export function disconnectSignalOf(socket: Socket): AbortSignal {
  const known = signals.get(socket);
  if (known) return known;
  const controller = new AbortController();
  setMaxListeners(0, controller.signal);
  socket.once('close', () => controller.abort(brokeOff()));
  signals.set(socket, controller.signal);
  return controller.signal;
}
