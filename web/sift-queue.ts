// The papers that wait for a reviewer. The next ones are always in hand, and are ranked afresh after each decision.
import type { ResponseOf } from '../src/http/schemas.js';
import { call, corpusPath, isPassing, pause } from './api.js';
import { type Decision, decide, flush, undo, unsent } from './outbox.js';

export type Offer = ResponseOf<'next'>['papers'][number];

export interface Sifting {
  corpus: string;
  label?: string;
  q?: string;
}

/** Enough to go on with while the network is down. */
const IN_HAND = 20;
const MOST_UNDONE = 50;
const RETRY_MS = 1000;

export class SiftQueue {
  /** The first is on show, and stays so whatever a new ranking says. */
  papers: Offer[] = [];
  answer: ResponseOf<'next'> | undefined;
  error: unknown;
  isLoading = false;
  readonly #sifting: Sifting;
  readonly #onChange: () => void;
  /** What can be undone, oldest first. A skipped paper has no decision. It outlives a reload. */
  readonly #done: { paper: Offer; decision?: Decision }[];
  readonly #skipped = new Set<string>();
  #changes = 0;

  constructor(sifting: Sifting, onChange: () => void) {
    this.#sifting = sifting;
    this.#onChange = onChange;
    this.#done = JSON.parse(sessionStorage.getItem(`done ${sifting.corpus}`) ?? '[]');
  }

  get canUndo(): boolean {
    return this.#done.length > 0;
  }

  /** With no labels the paper is skipped, until the page is loaded again. */
  pass(labels?: string[], note?: string): void {
    const paper = this.papers[0];
    if (!paper) return;
    const decision =
      labels && decide({ corpus: this.#sifting.corpus, ids: [paper.id, ...paper.duplicates], labels, note });
    if (!decision) this.#skipped.add(paper.id);
    this.papers.shift();
    this.#done.push({ paper, decision });
    this.#changed();
  }

  undo(): void {
    const last = this.#done.pop();
    if (!last) return;
    if (last.decision) undo(last.decision);
    this.#skipped.delete(last.paper.id);
    this.papers = [last.paper, ...this.papers.filter(({ id }) => id !== last.paper.id)];
    this.#changed();
  }

  /** Asks again for as long as decisions are made faster than rankings come. */
  async load(): Promise<void> {
    if (this.isLoading) return;
    this.isLoading = true;
    for (let asked = -1; asked !== this.#changes; ) {
      await flush();
      const [changes, { corpus, ...options }, seen] = [this.#changes, this.#sifting, this.#done.length];
      try {
        this.answer = await call<ResponseOf<'next'>>(
          'GET',
          corpusPath(corpus, 'next', { ...options, limit: IN_HAND + this.#skipped.size }),
        );
        const passed = new Set([
          ...this.#skipped,
          ...this.#done.slice(seen).map(({ paper }) => paper.id),
          ...unsent().flatMap(({ ids }) => ids),
        ]);
        const [shown] = this.papers;
        this.papers = [shown ?? [], this.answer.papers.filter(({ id }) => id !== shown?.id && !passed.has(id))].flat();
        [asked, this.error] = [changes, undefined];
      } catch (error) {
        this.error = error;
        if (!isPassing(error)) break;
        this.#onChange();
        await pause(RETRY_MS);
      }
    }
    this.isLoading = false;
    this.#onChange();
  }

  #changed(): void {
    this.#changes++;
    sessionStorage.setItem(`done ${this.#sifting.corpus}`, JSON.stringify(this.#done.slice(-MOST_UNDONE)));
    void this.load();
    this.#onChange();
  }
}
