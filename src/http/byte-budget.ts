// The bound on the bytes that all requests hold in memory at once: uploads, lines of batches and unsent answers.
import { formatBytes, PapersiftError } from '../core/paper/errors.js';

/** A request this small is not counted, so that a crawler's abstracts get through a flood of PDFs. */
export const SMALL_BYTES = 16_384;
/** A client that moves fewer bytes than this in this time has stalled. That matters only when others need its room. */
const STALL = { bytes: 16_384, ms: 1000 };

/** One request's part of the budget. */
export class Claim {
  bytes = 0;
  /** Ends the request. It is set only while the bytes wait for the client, never while they wait for the service. */
  evict: (() => void) | undefined;
  #moved = 0;
  #movedAt = performance.now();

  /** Notes that the client has sent or taken some bytes. */
  advance(bytes: number): void {
    this.#moved += bytes;
    if (this.#moved >= STALL.bytes) [this.#moved, this.#movedAt] = [0, performance.now()];
  }

  get hasStalled(): boolean {
    return this.evict !== undefined && performance.now() - this.#movedAt > STALL.ms;
  }
}

export function evicted(): PapersiftError {
  return new PapersiftError(
    'request_timeout',
    'The request stalled while others needed the memory that it held. Send it again, or raise the limit on that memory.',
    { option: 'maxQueuedBytes' },
  );
}

export class ByteBudget {
  readonly #mostBytes: number;
  readonly #claims = new Set<Claim>();
  #held = 0;

  constructor(mostBytes: number) {
    this.#mostBytes = mostBytes;
  }

  /** Throws `busy` unless the claim could hold so many bytes. Stalled clients are dropped to make room. */
  checkRoom(claim: Claim, bytes: number): void {
    if (this.#makeRoom(claim, bytes)) return;
    throw new PapersiftError('busy', `Other requests hold ${formatBytes(this.#held)} of memory. Try again shortly.`);
  }

  /** Reserves room for bytes that have not been accepted yet, or throws `busy`. */
  grow(claim: Claim, bytes: number): void {
    if (bytes > claim.bytes) this.checkRoom(claim, bytes);
    this.#set(claim, bytes);
  }

  /** Counts bytes that exist already, such as an answer, and never refuses. */
  hold(claim: Claim, bytes: number): void {
    if (bytes > claim.bytes) this.#makeRoom(claim, bytes);
    this.#set(claim, bytes);
  }

  release(claim: Claim): void {
    this.#set(claim, 0);
  }

  #set(claim: Claim, bytes: number): void {
    const counted = bytes > SMALL_BYTES ? bytes : 0;
    this.#held += counted - claim.bytes;
    claim.bytes = counted;
    if (counted > 0) this.#claims.add(claim);
    else this.#claims.delete(claim);
  }

  #makeRoom(claim: Claim, bytes: number): boolean {
    // One request alone always fits, or it could never be sent.
    const fits = (): boolean =>
      bytes <= SMALL_BYTES || this.#held === claim.bytes || this.#held - claim.bytes + bytes <= this.#mostBytes;
    for (const other of this.#claims) {
      if (fits()) return true;
      if (other === claim || !other.hasStalled) continue;
      this.release(other);
      other.evict?.();
    }
    return fits();
  }
}
