// Named feature functions. A model stores the names that it was trained on, so that a changed table is detected.

export type NamedFeatures<Subject> = Record<string, (subject: Subject) => number | boolean>;

export class FeatureTable<Subject> {
  readonly names: readonly string[];
  readonly #features: readonly ((subject: Subject) => number | boolean)[];

  constructor(features: NamedFeatures<Subject>) {
    this.names = Object.keys(features);
    this.#features = Object.values(features);
  }

  /** Writes a subject's feature values into `row`, starting at column `start`. */
  fill(subject: Subject, row: Float32Array | Int32Array, start = 0): void {
    const features = this.#features;
    for (let i = 0; i < features.length; i++) row[start + i] = +features[i](subject);
  }

  toRow(subject: Subject): Float32Array {
    const row = new Float32Array(this.names.length);
    this.fill(subject, row);
    return row;
  }
}

/** The features of one part of a subject, named "prefix.name". Each is -1 if the subject lacks that part. */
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

/** Throws unless the model was trained on exactly the features that the code computes, in the same order. */
export function checkFeatures(model: string, learned: readonly string[], computed: readonly string[]): void {
  const at = Array.from({ length: Math.max(learned.length, computed.length) }).findIndex(
    (_, i) => learned[i] !== computed[i],
  );
  if (at < 0) return;
  throw new Error(
    `The model "${model}" learned from ${learned[at] ?? 'nothing'} as feature ${at + 1}, and is given ${computed[at] ?? 'nothing'}. Train it again.`,
  );
}
