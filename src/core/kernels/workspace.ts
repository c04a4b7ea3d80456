// Runs the SIMD loops of kernels/. Each caller gets a separate WebAssembly memory.
import binary from '#kernels';

export interface Kernels {
  addRows(
    weights: number,
    rows: number,
    width: number,
    terms: number,
    values: number,
    count: number,
    sums: number,
  ): void;
  addLeaves(
    signals: number,
    values: number,
    trees: number,
    depth: number,
    rows: number,
    width: number,
    count: number,
    logOdds: number,
  ): void;
  addTrees(
    signals: number,
    values: number,
    trees: number,
    depth: number,
    row: number,
    start: number,
    floor: number,
  ): number;
  addScaled(to: number, from: number, length: number, factor: number): void;
  dotRows(
    numbers: number,
    scales: number,
    width: number,
    rows: number,
    count: number,
    query: number,
    products: number,
  ): void;
  nearestSigns(
    signs: number,
    stretches: number,
    stretchCount: number,
    query: number,
    wanted: number,
    work: number,
    rows: number,
  ): number;
  labelItems(
    weights: number,
    labels: number,
    transitions: number,
    features: number,
    width: number,
    length: number,
    totals: number,
    path: number,
  ): void;
  multiply(
    starts: number,
    terms: number,
    values: number,
    rows: number,
    matrix: number,
    width: number,
    product: number,
  ): void;
  placeTables(unigrams: number, pairs: number, slots: number, slotCount: number, counts: number): void;
  addTerms(firsts: number, seconds: number, count: number, term: number): void;
  countTerms(words: number, length: number, work: number, found: number, size: number): number;
  takeCounts(found: number, size: number): void;
  scanWords(table: number, text: number, length: number, numbers: number): number;
}

export interface Workspace {
  kernels: Kernels;
  /** The weights as the kernels read them, at address 0. */
  weights: Int8Array;
  /** The address of the free space for other arguments, after the weights. An array's address is its `byteOffset`. */
  room: number;
  buffer: ArrayBuffer;
}

const PAGE_BYTES = 65_536;
/** A kernel reads whole vectors, so it may read a little past the last weight. */
const ALIGNMENT = 64;

let compiled: WebAssembly.Module | undefined;

interface WorkspaceOptions {
  weights?: Int8Array;
  /** Called by `scanWords` to get the number of a new word, which lies between two addresses. */
  numberOf?(start: number, end: number): number;
}

/** The memories from `allocateWeights` that no workspace uses yet, keyed by their buffers. */
const unclaimed = new WeakMap<ArrayBufferLike, { memory: WebAssembly.Memory; length: number }>();
/** Fewer weights than this are cheap to copy, and are not worth allocating a WebAssembly memory for in advance. */
const LARGE_WEIGHTS = 2 ** 20;
const DEFAULT_ROOM = 2 ** 20;

function roomAfter(weightCount: number): number {
  return (Math.ceil(weightCount / ALIGNMENT) + 1) * ALIGNMENT;
}

function createMemory(bytes: number): WebAssembly.Memory {
  return new WebAssembly.Memory({ initial: Math.ceil(bytes / PAGE_BYTES) });
}

/**
 * Allocates an array to load weights into. If it is large, the first workspace that gets it uses it in place, without a
 * copy.
 */
export function allocateWeights(length: number): Int8Array {
  if (length < LARGE_WEIGHTS) return new Int8Array(length);
  const memory = createMemory(roomAfter(length) + DEFAULT_ROOM);
  unclaimed.set(memory.buffer, { memory, length });
  return new Int8Array(memory.buffer, 0, length);
}

function memoryWith(weights: Int8Array, bytes: number): WebAssembly.Memory {
  const allocated = unclaimed.get(weights.buffer);
  if (allocated?.length === weights.length && bytes <= weights.buffer.byteLength) {
    unclaimed.delete(weights.buffer);
    return allocated.memory;
  }
  const memory = createMemory(bytes);
  new Int8Array(memory.buffer).set(weights);
  return memory;
}

/**
 * Creates an instance of the kernels with `roomBytes` of free space. The memory never grows, so views of it stay valid.
 * Space that is never written to takes no physical memory.
 */
export function createWorkspace(
  roomBytes: number,
  { weights = new Int8Array(), numberOf = () => 0 }: WorkspaceOptions,
): Workspace {
  compiled ??= new WebAssembly.Module(Buffer.from(binary, 'base64'));
  const room = roomAfter(weights.length);
  const memory = memoryWith(weights, room + roomBytes);
  const copy = new Int8Array(memory.buffer, 0, weights.length);
  const instance = new WebAssembly.Instance(compiled, { env: { memory }, 'words.as': { numberOf } });
  return { kernels: instance.exports as Kernels, weights: copy, room, buffer: memory.buffer };
}

/** Arrays of the given lengths, all zero, in one memory that the kernels can read and write. */
export function createFloatArrays(lengths: readonly number[]): { kernels: Kernels; arrays: Float32Array[] } {
  const { kernels, room, buffer } = createWorkspace(4 * lengths.reduce((sum, length) => sum + length, 0), {});
  let address = room;
  const arrays = lengths.map((length) => {
    address += 4 * length;
    return new Float32Array(buffer, address - 4 * length, length);
  });
  return { kernels, arrays };
}
