// Serialises values that contain typed arrays. The JSON document refers to each array as `{"$array": n}`, counted from
// 1, and the arrays' bytes are kept separately.

export const ARRAY_TYPES = {
  Int8Array,
  Uint8Array,
  Int16Array,
  Uint16Array,
  Int32Array,
  Uint32Array,
  Float32Array,
  Float64Array,
};

export interface ArrayBytes {
  type: keyof typeof ARRAY_TYPES;
  /** Little-endian. */
  bytes: Buffer;
}

/** A `Buffer` over a typed array's memory. Nothing is copied. */
export function viewAsBuffer({ buffer, byteOffset, byteLength }: ArrayBufferView): Buffer {
  return Buffer.from(buffer, byteOffset, byteLength);
}

/** Separates a value into a JSON document and the typed arrays that the document refers to. */
export function splitArrays(value: object): { document: string; arrays: ArrayBytes[] } {
  const arrays: ArrayBytes[] = [];
  const document = JSON.stringify(value, (_key, member) =>
    ArrayBuffer.isView(member)
      ? { $array: arrays.push({ type: member.constructor.name as ArrayBytes['type'], bytes: viewAsBuffer(member) }) }
      : member,
  );
  return { document, arrays };
}

/** The inverse of `splitArrays`: parses the document and puts the arrays back. */
export function withArrays(document: string, arrays: readonly ArrayBufferView[]): unknown {
  // A `JSON.parse` reviver would be called for every word of a vocabulary, which takes longer than everything else.
  const revive = (value: unknown): unknown => {
    if (typeof value !== 'object' || value === null) return value;
    if ('$array' in value) return arrays[Number(value.$array) - 1];
    if (Array.isArray(value)) return value.map(revive);
    return Object.fromEntries(Object.entries(value).map(([key, inner]) => [key, revive(inner)]));
  };
  return revive(JSON.parse(document));
}
