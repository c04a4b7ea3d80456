// Receives one paper, within the limit for its size and the bound on all the bytes that are held at once.
import type { FastifyRequest } from 'fastify';
import { formatBytes, PapersiftError } from '../paper/errors.js';
import { declaredKind, identify, tooLarge, type Upload } from '../read/upload.js';
import type { Service } from '../service.js';
import { declaredType, readBody } from './body.js';
import { fileOfForm } from './multipart.js';

/** A body this small is not counted, so that a crawler's abstracts get through a flood of PDFs. */
const SMALL_BYTES = 16_384;
/** Room for a form's boundaries, headers and other fields. */
const FORM_BYTES = 65_536;

export class Intake {
  readonly #service: Service;
  #held = 0;

  constructor(service: Service) {
    this.#service = service;
  }

  /** The upload's bytes count as held until `use` is done with them. */
  async receive<T>(request: FastifyRequest, use: (upload: Upload) => Promise<T>): Promise<T> {
    const { settings, answerer } = this.#service;
    const declared = declaredType(request.raw);
    const isForm = declared.type === 'multipart/form-data';
    const isText = declaredKind(declared.type) !== undefined;
    const limit = isText
      ? settings.maxTextBytes
      : Math.max(settings.maxPdfBytes, settings.maxTextBytes) + (isForm ? FORM_BYTES : 0);
    let own = 0;
    const admit = (bytes: number): void => {
      if (bytes > limit) throw tooLarge(isText ? 'text' : 'pdf', settings);
      if (bytes <= Math.max(own, SMALL_BYTES)) return;
      if (!isText) answerer.readers.checkRoom();
      // One upload alone always fits, or it could never be sent.
      if (this.#held > own && this.#held - own + bytes > settings.maxQueuedBytes) {
        throw new PapersiftError(
          'busy',
          `${formatBytes(this.#held)} of uploads are waiting to be read. Try again shortly.`,
        );
      }
      this.#held += bytes - own;
      own = bytes;
    };
    try {
      const body = await readBody(request.raw, settings.requestTimeout, admit);
      const upload =
        isForm && body.length > 0
          ? await identify(await fileOfForm(request, body), {}, settings)
          : await identify(body, declared, settings);
      return await use(upload);
    } finally {
      this.#held -= own;
    }
  }
}
