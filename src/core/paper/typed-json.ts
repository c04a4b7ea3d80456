// JSON that may hold typed arrays, as a document that refers to them as `{"$array": n}`, counted from 1.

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

export function bytesOf({ buffer, byteOffset, byteLength }: ArrayBufferView): Buffer {
  return Buffer.from(buffer, byteOffset, byteLength);
}

export function splitArrays(value: object): { document: string; arrays: ArrayBytes[] } {
  const arrays: ArrayBytes[] = [];
  const document = JSON.stringify(value, (_key, member) =>
    ArrayBuffer.isView(member)
      ? { $array: arrays.push({ type: member.constructor.name as ArrayBytes['type'], bytes: bytesOf(member) }) }
      : member,
  );
  return { document, arrays };
}

export function withArrays(document: string, arrays: readonly ArrayBufferView[]): unknown {
  // A reviver would be called for each of a vocabulary's words, which takes longer than all the rest.
  const revive = (value: unknown): unknown => {
    if (typeof value !== 'object' || value === null) return value;
    if ('$array' in value) return arrays[Number(value.$array) - 1];
    if (Array.isArray(value)) return value.map(revive);
    return Object.fromEntries(Object.entries(value).map(([key, inner]) => [key, revive(inner)]));
  };
  return revive(JSON.parse(document));
}
