// A corpus as NDJSON that imports again unchanged.
import { setImmediate } from 'node:timers/promises';
import { toJson } from '../../core/paper/json.js';
import { chooseColumns } from '../../core/records/columns.js';
import type { Fields } from '../../core/records/fields.js';
import type { CorpusStore } from '../store/corpora.js';

const CHUNK_CHARACTERS = 65_536;
const MOST_SHAPES = 1000;

/** An import would take `summary` for the abstract of a record that has none, unless the record says that it is empty. */
function emptyPartsFor(names: readonly string[]): Fields {
  const guessed = [...chooseColumns(names, {}).parts.keys()].filter((part) => !names.includes(part));
  return Object.fromEntries(guessed.map((part) => [part, part === 'authors' ? [] : '']));
}

/** Exports a snapshot, so changes that are made meanwhile do not show. Other work runs between the chunks. */
export async function* exportChunks(store: CorpusStore, corpus: string): AsyncGenerator<string> {
  const { corpora, close } = store.snapshot();
  const shapes = new Map<string, Fields>();
  try {
    let chunk = '';
    for (const { fields, labels } of corpora.papers(corpus).records()) {
      const shape = Object.keys(fields).join('\n');
      if (shapes.size > MOST_SHAPES) shapes.clear();
      if (!shapes.has(shape)) shapes.set(shape, emptyPartsFor(Object.keys(fields)));
      chunk += `${toJson({ ...fields, ...shapes.get(shape), labels })}\n`;
      if (chunk.length < CHUNK_CHARACTERS) continue;
      yield await setImmediate(chunk);
      chunk = '';
    }
    if (chunk) yield chunk;
  } finally {
    close();
  }
}
