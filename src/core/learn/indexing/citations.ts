// The ids and titles of an index's papers, for explanations. They are stored as bytes, because few are ever read.
import { GrowingArray } from '../../features/sparse.js';

export interface IndexCitation {
  id: string | null;
  title: string | null;
}

/** Citation `n` is JSON in UTF-8, from `starts[n]` up to `starts[n + 1]`. */
export interface IndexCitations {
  starts: Uint32Array;
  bytes: Uint8Array;
}

const TITLE_CHARACTERS = 150;

export function packCitations(count: number, citationAt: (paper: number) => IndexCitation): IndexCitations {
  const [starts, bytes] = [new Uint32Array(count + 1), new GrowingArray(Uint8Array)];
  for (let paper = 0; paper < count; paper++) {
    const { id, title } = citationAt(paper);
    bytes.append(Buffer.from(JSON.stringify([id, title?.slice(0, TITLE_CHARACTERS).toWellFormed() ?? null])));
    starts[paper + 1] = bytes.length;
  }
  return { starts, bytes: bytes.view() };
}

export function citationAt({ starts, bytes }: IndexCitations, paper: number): IndexCitation {
  const [id, title] = JSON.parse(new TextDecoder().decode(bytes.subarray(starts[paper], starts[paper + 1])));
  return { id, title };
}
