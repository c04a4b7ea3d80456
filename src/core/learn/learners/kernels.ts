// Runs the vector loops of kernels/ on one table of weights.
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
}

export interface Workspace {
  kernels: Kernels;
  /** The copy that the kernels read, at the address 0. */
  weights: Int8Array;
  /** Room for the other arguments, after the weights. An array's address is its `byteOffset`. */
  room: number;
  buffer: ArrayBuffer;
}

const PAGE_BYTES = 65_536;
/** A kernel reads whole vectors, and so a little past the last weight. */
const ALIGNMENT = 64;

let compiled: WebAssembly.Module | undefined;

/** Its memory never grows, so views of it stay valid. Room that is never written to takes none. */
export function createWorkspace(weights: Int8Array, roomBytes: number): Workspace {
  compiled ??= new WebAssembly.Module(Buffer.from(binary, 'base64'));
  const room = (Math.ceil(weights.length / ALIGNMENT) + 1) * ALIGNMENT;
  const memory = new WebAssembly.Memory({ initial: Math.ceil((room + roomBytes) / PAGE_BYTES) });
  const copy = new Int8Array(memory.buffer, 0, weights.length);
  copy.set(weights);
  const kernels = new WebAssembly.Instance(compiled, { env: { memory } }).exports as Kernels;
  return { kernels, weights: copy, room, buffer: memory.buffer };
}
