// The ids and titles of an index's papers, by which an explanation names them. They are bytes, since few are ever read.
import { GrowingArray } from '../../features/sparse.js';

export interface Citation {
  id: string | null;
  title: string | null;
}

/** Each citation is JSON in UTF-8, from one of `starts` up to the next. */
export interface Citations {
  starts: Uint32Array;
  bytes: Uint8Array;
}

const TITLE_CHARACTERS = 150;

export function citationsOf(count: number, citationAt: (paper: number) => Citation): Citations {
  const [starts, bytes] = [new Uint32Array(count + 1), new GrowingArray(Uint8Array)];
  for (let paper = 0; paper < count; paper++) {
    const { id, title } = citationAt(paper);
    bytes.append(Buffer.from(JSON.stringify([id, title?.slice(0, TITLE_CHARACTERS).toWellFormed() ?? null])));
    starts[paper + 1] = bytes.length;
  }
  return { starts, bytes: bytes.view() };
}

export function citationAt({ starts, bytes }: Citations, paper: number): Citation {
  const [id, title] = JSON.parse(new TextDecoder().decode(bytes.subarray(starts[paper], starts[paper + 1])));
  return { id, title };
}
