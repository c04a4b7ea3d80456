import { setMaxListeners } from 'node:events';
import type { Socket } from 'node:net';
import { setImmediate } from 'node:timers/promises';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { readAllBytes } from '../core/input/chunks.js';
import { decodeText } from '../core/input/decode.js';
import { parseJson } from '../core/input/fields.js';
import { type DeclaredType, declaredKind, identifyUpload, tooLarge, type Upload } from '../core/input/upload.js';
import { formatBytes, PapersiftError } from '../core/paper/errors.js';
import { trustedContentType } from '../runtime/corpora/sources.js';
import type { Service } from '../runtime/service.js';
import {
  abortBody,
  connectionClosedError,
  declaredBodyType,
  declaredLength,
  readBody,
  readKnownLength,
} from './body.js';
import { ByteBudget, Claim, evictionError, SMALL_BYTES } from './byte-budget.js';
import { FORM_TYPE, type FormFile, onlyFile, readForm } from './form.js';

export const URL_ENCODED = 'application/x-www-form-urlencoded';

/** Room for a form's boundaries, headers and other fields. */
const FORM = { bytes: 65_536, parts: 64 };
const SLICE_BYTES = 262_144;

/** Yields a buffer in slices, and lets other requests run between them. */
async function* sliceWithPauses(body: Buffer): AsyncGenerator<Uint8Array> {
  for (let start = 0; start < body.length; start += SLICE_BYTES) {
    if (start > 0) await setImmediate();
    yield body.subarray(start, start + SLICE_BYTES);
  }
}

async function readFormFile(request: FastifyRequest, body: Buffer): Promise<[Buffer, DeclaredType]> {
  const files: [Buffer, DeclaredType][] = [];
  const take = async (file: FormFile): Promise<void> => {
    files.push([await readAllBytes(file.chunks), { type: trustedContentType(file), charset: file.charset }]);
  };
  await readForm(request, sliceWithPauses(body), { mostParts: FORM.parts, take });
  const [bytes, { type, charset = declaredBodyType(request).charset }] = onlyFile(files);
  return [bytes, { type, charset }];
}

function tooLargeJson(limit: number): PapersiftError {
  return new PapersiftError('too_large', `The body is over ${formatBytes(limit)}. Send less in each request.`, {
    option: 'maxTextBytes',
  });
}

/** Receives the body of every request, within its size limit and the budget for all bytes held in memory at once. */
export class Intake {
  readonly budget: ByteBudget;
  readonly #service: Service;

  constructor(service: Service) {
    this.#service = service;
    this.budget = new ByteBudget(service.settings.maxQueuedBytes);
  }

  /** Receives one paper, from the body or from a form's file, and passes it to `use`. */
  upload<T>(request: FastifyRequest, use: (upload: Upload) => Promise<T>): Promise<T> {
    const { raw } = request;
    const { maxTextBytes, requestTimeout } = this.#service.settings;
    const { type, charset } = declaredBodyType(request);
    const length = raw.headers['content-encoding'] ? 0 : declaredLength(raw);
    // A fast path for small JSON, such as a crawler's abstract. It needs no limit, budget or type detection.
    if (type === 'application/json' && length > 0 && length <= Math.min(SMALL_BYTES, maxTextBytes))
      return readKnownLength(raw, length, requestTimeout).then((bytes) => use({ kind: 'json', bytes, charset }));
    return this.#withBytes(request, false, async (bytes, declared) =>
      use(await identifyUpload(bytes, declared, this.#service.settings)),
    );
  }

  /** Receives text that is not a paper, such as references. `use` also gets the type that the client declared. */
  text<T>(request: FastifyRequest, use: (text: string, type: string | undefined) => Promise<T>): Promise<T> {
    return this.#withBytes(request, true, (bytes, { type, charset }) => {
      if (bytes.toString('latin1', 0, 5) === '%PDF-')
        throw new PapersiftError('unsupported_type', 'This route takes text. Send a PDF to /segment.');
      return use(decodeText(bytes, charset), type);
    });
  }

  /**
   * Parses the body as JSON whatever its content type, since curl -d declares a form. An empty body gives an empty
   * object. The bytes count against the budget until the request has been answered.
   */
  async json({ request, raw }: FastifyReply): Promise<unknown> {
    const claim = new Claim();
    raw.once('close', () => this.budget.release(claim));
    const { maxTextBytes } = this.#service.settings;
    const bytes = await this.#receive(request, claim, maxTextBytes, () => tooLargeJson(maxTextBytes)).catch((error) => {
      this.budget.release(claim);
      throw error;
    });
    return bytes.length === 0 ? {} : parseJson(decodeText(bytes, declaredBodyType(request).charset));
  }

  /** For a body of unlimited length, which `use` reads row by row. Reserves memory for the longest possible row. */
  async stream<T>({ raw }: FastifyRequest, use: () => Promise<T>): Promise<T> {
    const claim = new Claim();
    const length = (!raw.headers['content-encoding'] && declaredLength(raw)) || Number.POSITIVE_INFINITY;
    this.budget.grow(claim, Math.min(length, this.#service.settings.maxTextBytes));
    try {
      return await use();
    } finally {
      this.budget.release(claim);
    }
  }

  /** The bytes count against the budget from their arrival until `use` has finished. */
  async #withBytes<T>(
    request: FastifyRequest,
    onlyText: boolean,
    use: (bytes: Buffer, declared: DeclaredType) => Promise<T>,
  ): Promise<T> {
    const { settings, dispatcher } = this.#service;
    const declared = declaredBodyType(request);
    const isForm = declared.type === FORM_TYPE;
    const isText = onlyText || declaredKind(declared.type) !== undefined;
    const limit = isText
      ? settings.maxTextBytes
      : Math.max(settings.maxPdfBytes, settings.maxTextBytes) + (isForm ? FORM.bytes : 0);
    const contentLength = declaredLength(request.raw);
    if (contentLength > SMALL_BYTES && contentLength <= limit && !isText) dispatcher.readers.checkRoom();
    const claim = new Claim();
    try {
      const body = await this.#receive(request, claim, limit, () => tooLarge(isText ? 'text' : 'pdf', settings));
      const [bytes, type] = isForm && body.length > 0 ? await readFormFile(request, body) : [body, declared];
      return await use(bytes, type);
    } finally {
      this.budget.release(claim);
    }
  }

  async #receive({ raw }: FastifyRequest, claim: Claim, limit: number, refusal: () => Error): Promise<Buffer> {
    if (declaredLength(raw) > limit) throw refusal();
    this.budget.checkRoom(claim, declaredLength(raw));
    let received = 0;
    claim.evict = (): void => abortBody(raw, evictionError());
    const body = await readBody(raw, this.#service.settings.requestTimeout, (bytes) => {
      if (bytes > limit) throw refusal();
      claim.advance(bytes - received);
      received = bytes;
      this.budget.grow(claim, bytes);
    });
    claim.evict = undefined;
    return body;
  }
}

const signals = new WeakMap<Socket, AbortSignal>();

/** A signal that aborts when the client disconnects, to cancel its work. The requests of a connection share it. */
export function disconnectSignal(socket: Socket): AbortSignal {
  const known = signals.get(socket);
  if (known) return known;
  const controller = new AbortController();
  setMaxListeners(0, controller.signal);
  socket.once('close', () => controller.abort(connectionClosedError()));
  signals.set(socket, controller.signal);
  return controller.signal;
}
