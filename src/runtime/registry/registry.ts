import { LRUCache } from 'lru-cache';
import type { Route } from '../../core/analyze/answers.js';
import { mapModels, type RouteQuestion, type Version, type VersionKey } from '../../core/analyze/question.js';
import { labelNumber } from '../../core/analyze/verdicts.js';
import type { Model } from '../../core/learn/scoring/model.js';
import { PapersiftError } from '../../core/paper/errors.js';
import { namedLanguages } from '../../core/paper/label.js';
import type { ModelStore } from '../store/models.js';
import { shippedPath } from '../store/shipped.js';
import { loadUnpacked } from '../store/unpacked.js';

/** How many category models one request may use. Each model adds to the request's work. */
export const MOST_MODELS_PER_REQUEST = 16;
/** The size of the cache of loaded models, which must hold all the models of one request. */
const MOST_LOADED = MOST_MODELS_PER_REQUEST + 4;
/**
 * How long the lookup of a version is cached, since the query takes a tenth of a verdict's time. A change by another
 * process is seen up to this much later.
 */
const RECENT_MS = 10;
/**
 * How long a failure to load is cached. Detecting damage takes as long as loading, too long to repeat for each request.
 */
const DAMAGE_REMEMBERED_MS = 2000;

/** Splits `name@version`. A plain `name` has a null version, which stands for the active version. */
export function splitReference(reference: string): [name: string, version: number | null] {
  const [name, version] = reference.split('@');
  return [name, version === undefined ? null : Number(version)];
}

const nameLanguages = new WeakMap<Model, string[]>();

/**
 * Throws if the model's labels have no names in this language. Names that state no language, such as those from a TSV
 * vocabulary, are accepted for any language.
 */
function checkNameLanguage({ name, model }: Version, language: string): void {
  const languages = nameLanguages.get(model) ?? namedLanguages(model.card.labels);
  nameLanguages.set(model, languages);
  const tag = language.toLowerCase();
  if (languages.length === 0 || languages.includes(tag) || languages.includes(tag.split('-')[0])) return;
  const detail = `The labels of "${name}" have no names in "${language}". They have names in ${languages.join(', ')}.`;
  throw new PapersiftError('invalid_request', detail, { option: 'language' });
}

/**
 * Loads model versions on first use, and caches them. A request resolves its versions once and keeps them even if
 * another version is activated meanwhile, so activation needs no lock and no answer mixes two versions.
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

  /** Resolves `name` or `name@version` to a version. */
  get(reference: string): Version {
    const now = performance.now();
    if (now > this.#recent.until || this.#store.changes !== this.#recent.changes)
      this.#recent = { until: now + RECENT_MS, changes: this.#store.changes, versions: new Map() };
    const version = this.#recent.versions.get(reference) ?? this.#find(reference);
    this.#recent.versions.set(reference, version);
    return version;
  }

  /** Loads a version by its digest. This also works for a version that was deleted while a job is using it. */
  load(key: VersionKey, store = this.#store): Version {
    const loadModel = (): Model => {
      const model = this.#loaded.get(key.digest) ?? this.#decode(key, store);
      this.#loaded.set(key.digest, model);
      return model;
    };
    if (this.#loaded.has(key.digest) || !shippedPath(key.digest)) return { ...key, model: loadModel() };
    // A shipped file cannot be deleted, so it can be loaded lazily. That lets a PDF's reader process start first.
    return {
      ...key,
      get model(): Model {
        return loadModel();
      },
    };
  }

  /** Replaces the model names in a question with the versions that they refer to now, and checks that those suit it. */
  snapshot<R extends Route>(named: RouteQuestion<R, string>): RouteQuestion<R> {
    const question = mapModels(named, (reference: string) => this.get(reference));
    if (question.route === 'is-cs' && labelNumber(question.model.model, 'cs') < 0) {
      const { name } = question.model;
      throw new PapersiftError(
        'invalid_request',
        `The model "${name}" has no label "cs". Ask it through /categorize?model=${name}.`,
      );
    }
    if (question.route === 'categorize' && question.language) checkNameLanguage(question.model, question.language);
    return question as RouteQuestion<R>;
  }

  #find(reference: string): Version {
    const [name, number] = splitReference(reference);
    const store = this.#fallback?.names().includes(name) ? this.#fallback : this.#store;
    return this.load(store.find(name, number), store);
  }

  #decode(key: VersionKey, store: ModelStore): Model {
    const failure = this.#damaged.get(key.digest);
    if (failure && failure.until > performance.now() && failure.changes === store.changes) throw failure.error;
    try {
      const path = shippedPath(key.digest);
      return path ? loadUnpacked(path) : store.load(key);
    } catch (error) {
      this.#damaged.set(key.digest, { error, until: performance.now() + DAMAGE_REMEMBERED_MS, changes: store.changes });
      throw error;
    }
  }
}
