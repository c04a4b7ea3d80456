// Reads the record fields that a recipe names: hints, weights and groups.
import { PapersiftError } from '../../paper/errors.js';
import type { Hints } from '../learners/learner.js';
import type { Recipe } from '../scoring/recipe.js';

/** Each list has an item for each paper. */
export interface TrainingFields {
  hints: Hints[];
  /** Each paper's weight. Absent if all are 1. */
  weights?: number[];
  /** Papers with the same number always stay in one fold. A group's number is the index of its first paper. */
  groups?: Int32Array;
}

/** Each hint costs a network as much time as a label. The first ones seen are kept, and are mostly the common ones. */
const MOST_HINTS_OF_A_FIELD = 500;
const MOST_WEIGHT = 1000;

/** Returns a value's number, and assigns the next number to a new value. */
export function numberIn<T>(numbers: Map<T, number>, thing: T): number {
  return numbers.get(thing) ?? numbers.set(thing, numbers.size).size - 1;
}

function valuesIn(fields: object, name: string): unknown[] {
  const value = Object.hasOwn(fields, name) ? Reflect.get(fields, name) : null;
  return [value].flat().filter((item) => item !== null && item !== undefined && item !== '');
}

function weightIn(fields: object, name: string): number {
  const [value = 1] = valuesIn(fields, name);
  const weight = typeof value === 'string' || typeof value === 'number' ? Number(value) : Number.NaN;
  if (weight > 0 && weight <= MOST_WEIGHT) return weight;
  const detail = `A paper's "${name}" is ${JSON.stringify(value).slice(0, 50)}, and a weight must be a number above 0 and at most ${MOST_WEIGHT}.`;
  throw new PapersiftError('invalid_corpus', detail);
}

export class RecordFieldReader {
  readonly #recipe: Recipe;
  readonly #hints: { name: string; numbers: Map<unknown, number>; labelSets: number[][] }[];
  readonly #weights: number[] = [];
  readonly #groups: number[] = [];
  readonly #firstOfGroup = new Map<string, number>();
  /** The fields that the recipe names but that no record has had so far. */
  readonly #missing: Set<string>;

  constructor(recipe: Recipe) {
    this.#recipe = recipe;
    this.#hints = [recipe.hintField ?? []].flat().map((name) => ({ name, numbers: new Map(), labelSets: [] }));
    this.#missing = new Set([recipe.weightField ?? [], recipe.groupField ?? []].flat());
  }

  add(fields: object): void {
    const { weightField, groupField } = this.#recipe;
    for (const { name, numbers, labelSets } of this.#hints) {
      const hints = valuesIn(fields, name).map((hint) => numberIn(numbers, hint));
      labelSets.push(hints.filter((hint) => hint < MOST_HINTS_OF_A_FIELD));
    }
    for (const name of this.#missing) if (valuesIn(fields, name).length > 0) this.#missing.delete(name);
    if (weightField) this.#weights.push(weightIn(fields, weightField));
    if (!groupField) return;
    const [paper, values] = [this.#groups.length, valuesIn(fields, groupField)];
    const key = JSON.stringify(
      values.map((value) => (typeof value === 'object' ? value : String(value).trim().toLowerCase())),
    );
    if (values.length > 0 && !this.#firstOfGroup.has(key)) this.#firstOfGroup.set(key, paper);
    this.#groups.push(this.#firstOfGroup.get(key) ?? paper);
  }

  /** Throws if no record had a named field. The name is probably misspelt, and the figures would be misleading. */
  result(): TrainingFields {
    const { weightField, groupField } = this.#recipe;
    for (const name of this.#missing) {
      const detail = `The recipe names the field "${name}", which no paper of the corpus has. Check its spelling.`;
      throw new PapersiftError('invalid_recipe', detail, { option: 'recipe' });
    }
    return {
      hints: this.#hints.map(({ numbers, labelSets }) => ({
        labelCount: Math.min(MOST_HINTS_OF_A_FIELD, numbers.size),
        labelSets,
      })),
      weights: weightField ? this.#weights : undefined,
      groups: groupField ? Int32Array.from(this.#groups) : undefined,
    };
  }
}
