// Features by name. A model stores the names that it learned from, so that a changed table cannot be misread.

export type NamedFeatures<Subject> = Record<string, (subject: Subject) => number | boolean>;

export class FeatureTable<Subject> {
  readonly names: readonly string[];
  readonly #features: readonly ((subject: Subject) => number | boolean)[];

  constructor(features: NamedFeatures<Subject>) {
    this.names = Object.keys(features);
    this.#features = Object.values(features);
  }

  /** Writes a subject's values into a row, from a column on. */
  fill(subject: Subject, row: Float32Array | Int32Array, start = 0): void {
    const features = this.#features;
    for (let i = 0; i < features.length; i++) row[start + i] = +features[i](subject);
  }

  rowOf(subject: Subject): Float32Array {
    const row = new Float32Array(this.names.length);
    this.fill(subject, row);
    return row;
  }
}

/** The features of a part of a subject, named "prefix.name". Each is -1 where the subject lacks that part. */
export function featuresOfPart<Subject, Part>(
  prefix: string,
  pick: (subject: Subject) => Part | undefined,
  features: NamedFeatures<Part>,
): NamedFeatures<Subject> {
  return Object.fromEntries(
    Object.entries(features).map(([name, feature]) => [
      `${prefix}.${name}`,
      (subject: Subject) => {
        const part = pick(subject);
        return part === undefined ? -1 : feature(part);
      },
    ]),
  );
}

/** Throws unless a model learned from the very features that the code now gives it. */
export function checkFeatures(model: string, learned: readonly string[], given: readonly string[]): void {
  const at = Array.from({ length: Math.max(learned.length, given.length) }).findIndex(
    (_, i) => learned[i] !== given[i],
  );
  if (at < 0) return;
  throw new Error(
    `The model "${model}" learned from ${learned[at] ?? 'nothing'} as feature ${at + 1}, and is given ${given[at] ?? 'nothing'}. Train it again.`,
  );
}
