// Limits the bytes that all requests together hold in memory: uploads, lines of batches and unsent answers.
import { formatBytes, PapersiftError } from '../core/paper/errors.js';

/** A request of at most this size is not counted, so that a crawler's abstracts get through a flood of PDFs. */
export const SMALL_BYTES = 16_384;
/** A client that transfers fewer bytes than this in this time has stalled. It is dropped only if others need memory. */
const STALL = { bytes: 16_384, ms: 1000 };

/** One request's share of the budget. */
export class Claim {
  bytes = 0;
  /** Ends the request. Set only while the request is waiting for its client, never while it waits for the service. */
  evict: (() => void) | undefined;
  #moved = 0;
  #movedAt = performance.now();

  /** Records that the client has sent or received some bytes. */
  advance(bytes: number): void {
    this.#moved += bytes;
    if (this.#moved >= STALL.bytes) [this.#moved, this.#movedAt] = [0, performance.now()];
  }

  get hasStalled(): boolean {
    return this.evict !== undefined && performance.now() - this.#movedAt > STALL.ms;
  }
}

export function evictionError(): PapersiftError {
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

  /** Throws `busy` unless the claim could grow to `bytes`. Stalled clients are dropped to make room. */
  checkRoom(claim: Claim, bytes: number): void {
    if (this.#makeRoom(claim, bytes)) return;
    throw new PapersiftError('busy', `Other requests hold ${formatBytes(this.#held)} of memory. Try again shortly.`);
  }

  /** Reserves room for bytes that have not been accepted yet, or throws `busy`. */
  grow(claim: Claim, bytes: number): void {
    if (bytes > claim.bytes) this.checkRoom(claim, bytes);
    this.#set(claim, bytes);
  }

  /** Counts bytes that are already in memory, such as an answer. It never refuses. */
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
    // A request always fits if it is the only one, since otherwise it could never succeed.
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
