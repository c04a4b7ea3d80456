// The queue of papers for a reviewer. The next papers are prefetched, and are ranked again after each decision.
import type { ResponseBody } from '../src/http/schemas.js';
import { call, isTransient, pause } from './api.js';
import { decide, flush, undo } from './outbox.js';
import { type OfferedPaper, type ShownLabelling, type Sifted, state } from './state.js';

export interface Sifting {
  corpus: string;
  label?: string;
  q?: string;
}

/** How many papers are prefetched: enough to keep working while the network is down. */
const PREFETCHED = 20;
const MOST_UNDONE = 50;
const RETRY_MS = 1000;

export class SiftQueue {
  /** The first paper is the one being shown. It stays first whatever a new ranking says. */
  papers: OfferedPaper[] = [];
  answer: ResponseBody<'next'> | undefined;
  error: unknown;
  isLoading = false;
  readonly #sifting: Sifting;
  readonly #onChange: () => void;
  readonly #done: Sifted[];
  readonly #skipped = new Set<string>();
  #changes = 0;

  constructor(sifting: Sifting, onChange: () => void) {
    this.#sifting = sifting;
    this.#onChange = onChange;
    this.#done = state.sifted(sifting.corpus).get();
  }

  get canUndo(): boolean {
    return this.#done.length > 0;
  }

  /** Records a verdict on the shown paper and moves on. With no verdict, the paper is skipped until the next reload. */
  pass(verdict?: Partial<ShownLabelling>, note?: string): void {
    const paper = this.papers[0];
    if (!paper) return;
    const { id, duplicates, title, labels, not } = paper;
    const seen = { title: title ?? id, labels, not };
    const decision =
      verdict && decide({ corpus: this.#sifting.corpus, ids: [id, ...duplicates], ...verdict, note, seen });
    if (!decision) this.#skipped.add(id);
    this.papers.shift();
    this.#done.push({ paper, decision, note });
    this.#changed();
  }

  /** Undoes the last verdict or skip, shows that paper again, and returns the note that it had. */
  undo(): string | undefined {
    const last = this.#done.pop();
    if (!last) return undefined;
    if (last.decision) undo(last.decision);
    this.#skipped.delete(last.paper.id);
    this.papers = [last.paper, ...this.papers.filter(({ id }) => id !== last.paper.id)];
    this.#changed();
    return last.note;
  }

  /** Fetches a new ranking, and repeats that as long as further decisions were made in the meantime. */
  async load(): Promise<void> {
    if (this.isLoading) return;
    this.isLoading = true;
    for (let asked = -1; asked !== this.#changes; ) {
      await flush();
      const [changes, { corpus, ...options }, seen] = [this.#changes, this.#sifting, this.#done.length];
      try {
        this.answer = await call('GET /corpora/:name/next', {
          name: corpus,
          query: { ...options, limit: PREFETCHED + this.#skipped.size },
        });
        const passed = new Set([
          ...this.#skipped,
          ...this.#done.slice(seen).map(({ paper }) => paper.id),
          ...state.outbox
            .all()
            .flatMap((decision) => (decision.corpus === corpus && !decision.isUndone ? decision.ids : [])),
        ]);
        const [shown] = this.papers;
        this.papers = [shown ?? [], this.answer.papers.filter(({ id }) => id !== shown?.id && !passed.has(id))].flat();
        [asked, this.error] = [changes, undefined];
      } catch (error) {
        this.error = error;
        if (!isTransient(error)) break;
        this.#onChange();
        await pause(RETRY_MS);
      }
    }
    this.isLoading = false;
    this.#onChange();
  }

  #changed(): void {
    this.#changes++;
    state.sifted(this.#sifting.corpus).set(this.#done.slice(-MOST_UNDONE));
    void this.load();
    this.#onChange();
  }
}
