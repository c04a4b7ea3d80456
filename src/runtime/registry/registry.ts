import { LRUCache } from 'lru-cache';
import type { Route } from '../../core/analyze/answers.js';
import { mapModels, type QuestionOf, type Version, type VersionKey } from '../../core/analyze/question.js';
import { labelNumber } from '../../core/analyze/verdicts.js';
import type { Model } from '../../core/learn/scoring/model.js';
import { PapersiftError } from '../../core/paper/errors.js';
import { namedLanguages } from '../../core/paper/label.js';
import type { ModelStore } from '../store/models.js';
import { shippedPath } from '../store/shipped.js';
import { loadUnpacked } from '../store/unpacked.js';

/** How many category models one request may ask. Each multiplies its work. */
export const MOST_ASKED = 16;
/** Room for all the models of one request. */
const MOST_LOADED = MOST_ASKED + 4;
/** Asking the database takes a tenth of a verdict's time, so what another process changes is seen this much later. */
const RECENT_MS = 10;
/** Finding that a file is damaged takes as long as loading it, so that is not done for each request. */
const DAMAGE_REMEMBERED_MS = 2000;

/** `name@version` or `name`, which stands for the active version. */
export function splitReference(reference: string): [name: string, version: number | null] {
  const [name, version] = reference.split('@');
  return [name, version === undefined ? null : Number(version)];
}

const nameLanguages = new WeakMap<Model, string[]>();

/** A model whose names state no language, as those of a TSV vocabulary do not, gives the same names for any. */
function checkNameLanguage({ name, model }: Version, language: string): void {
  const known = nameLanguages.get(model) ?? namedLanguages(model.card.labels);
  nameLanguages.set(model, known);
  const tag = language.toLowerCase();
  if (known.length === 0 || known.includes(tag) || known.includes(tag.split('-')[0])) return;
  const detail = `The labels of "${name}" have no names in "${language}". They have names in ${known.join(', ')}.`;
  throw new PapersiftError('invalid_request', detail, { option: 'language' });
}

/**
 * Versions, each loaded when it is first asked. A request takes its versions once, and keeps them whatever becomes
 * active meanwhile, so a swap needs no lock and no answer mixes two.
 */
export class Registry {
  readonly #store: ModelStore;
  readonly #fallback: ModelStore | undefined;
  readonly #loaded = new LRUCache<string, Model>({ max: MOST_LOADED });
  readonly #damaged = new Map<string, { error: unknown; until: number; changes: number }>();
  #recent = { until: 0, changes: 0, versions: new Map<string, Version>() };

  /** `fallback` has the models that `store` lacks. */
  constructor(store: ModelStore, fallback?: ModelStore) {
    this.#store = store;
    this.#fallback = fallback;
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

  /** Loads a version by its digest, so it may be a version that has been deleted while a job uses it. */
  load(key: VersionKey, store = this.#store): Version {
    const modelOfKey = (): Model => {
      const model = this.#loaded.get(key.digest) ?? this.#decode(key, store);
      this.#loaded.set(key.digest, model);
      return model;
    };
    if (this.#loaded.has(key.digest) || !shippedPath(key.digest)) return { ...key, model: modelOfKey() };
    // A shipped file cannot be deleted meanwhile, so it waits until it is used. A PDF's reader can then start first.
    return {
      ...key,
      get model(): Model {
        return modelOfKey();
      },
    };
  }

  /** The question with the versions that its names stand for now. */
  snapshot<R extends Route>(named: QuestionOf<R, string>): QuestionOf<R> {
    const question = mapModels(named, (reference: string) => this.get(reference));
    if (question.route === 'is-cs' && labelNumber(question.model.model, 'cs') < 0) {
      const { name } = question.model;
      throw new PapersiftError(
        'invalid_request',
        `The model "${name}" has no label "cs". Ask it through /categorize?model=${name}.`,
      );
    }
    if (question.route === 'categorize' && question.language) checkNameLanguage(question.model, question.language);
    return question as QuestionOf<R>;
  }

  #find(reference: string): Version {
    const [name, number] = splitReference(reference);
    const store = this.#fallback?.names().includes(name) ? this.#fallback : this.#store;
    return this.load(store.find(name, number), store);
  }

  #decode(key: VersionKey, store: ModelStore): Model {
    const known = this.#damaged.get(key.digest);
    if (known && known.until > performance.now() && known.changes === store.changes) throw known.error;
    try {
      const path = shippedPath(key.digest);
      return path ? loadUnpacked(path) : store.load(key);
    } catch (error) {
      this.#damaged.set(key.digest, { error, until: performance.now() + DAMAGE_REMEMBERED_MS, changes: store.changes });
      throw error;
    }
  }
}
