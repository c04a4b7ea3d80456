import { mapModels, type Question, type Version } from '../analyze/question.js';
import { labelNumber, predictorFor } from '../analyze/verdicts.js';
import type { Model } from '../learn/model.js';
import { PapersiftError } from '../paper/errors.js';
import { collectGarbage } from '../pool/garbage.js';
import type { ModelStore } from '../store/models.js';

/** Room for the active versions and a few that clients name. The one that was used longest ago makes way. */
const MOST_LOADED = 16;
/** A model of fewer papers leaves too little behind to be worth a collection. */
const LARGE_PAPERS = 50_000;
/** Asking the database takes a tenth of a verdict's time, so what another process changes is seen this much later. */
const RECENT_MS = 2;

/**
 * Loaded versions. A request takes its versions once, and keeps them whatever becomes active meanwhile, so a swap needs
 * no lock and no answer mixes two.
 */
export class Registry {
  readonly #store: ModelStore;
  readonly #loaded = new Map<string, Model>();
  #recent = { until: 0, changes: 0, versions: new Map<string, Version>() };

  constructor(store: ModelStore) {
    this.#store = store;
  }

  /** Takes `name` or `name@version`. */
  get(reference: string): Version {
    const now = performance.now();
    if (now > this.#recent.until || this.#store.changes !== this.#recent.changes)
      this.#recent = { until: now + RECENT_MS, changes: this.#store.changes, versions: new Map() };
    const version = this.#recent.versions.get(reference) ?? this.#find(reference);
    this.#recent.versions.set(reference, version);
    return version;
  }

  #find(reference: string): Version {
    const [name, number] = reference.split('@');
    const key = this.#store.find(name, number === undefined ? null : Number(number));
    const model = this.#loaded.get(key.digest) ?? this.#store.load(key.digest);
    this.#loaded.delete(key.digest);
    this.#loaded.set(key.digest, model);
    if (this.#loaded.size > MOST_LOADED) this.#loaded.delete(this.#loaded.keys().next().value as string);
    return { ...key, model };
  }

  /** The question with the versions that its names stand for now. */
  snapshot<Route extends Question['route']>(named: Question<string> & { route: Route }): Question & { route: Route } {
    const question = mapModels(named, (reference) => this.get(reference));
    if (question.route === 'is-cs' && labelNumber(question.model.model, 'cs') < 0) {
      const { name } = question.model;
      throw new PapersiftError(
        'invalid_request',
        `The model "${name}" has no label "cs". Ask it through /categorize?model=${name}.`,
      );
    }
    return question as Question & { route: Route };
  }

  /** Readies the active versions, so that no request pays for their loading. */
  warm(): void {
    for (const name of this.#store.names().slice(0, MOST_LOADED)) {
      const { model } = this.get(name);
      if (model.card.papers > LARGE_PAPERS) collectGarbage();
      predictorFor(model);
    }
  }
}
