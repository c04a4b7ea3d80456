// When the import of a paper's text is undone, only hashes of the text (its traces) are kept. They identify the paper
// if it is imported again. Traces are stored in databases, so any change to how they are computed needs a migration.
import { BANDS, computeFingerprint } from '../match/duplicates.js';
import { isWeakTitle, toLetterKey } from '../match/names.js';
import { fnv1aHash } from '../text/hash.js';
import { describeRecord } from './description.js';
import type { Fields } from './fields.js';
import { READ_FROM_FILE } from './fields.js';

const HASHED_CHARACTERS = 300;
const OTHER_TEXT = /^(?:title|abstract|authors|keywords|duplicates)$/;

function textTrace(text: string): number[] {
  const letters = toLetterKey(text.slice(0, 2 * HASHED_CHARACTERS)).slice(0, HASHED_CHARACTERS);
  return letters ? [fnv1aHash(letters)] : [];
}

/** A text's MinHash bands. Texts that differ in only a few words are likely to share a band. */
function minHashBands(text: string): number[] {
  return text ? computeFingerprint({ title: null, authors: [], text }).slice(0, BANDS) : [];
}

/** Hashes every string field, whatever its name, since the paper may be imported again with other columns chosen. */
export function computeTraces(fields: Fields): number[] {
  const { abstract, body } = describeRecord(fields);
  const texts = Object.values(fields).filter((value) => typeof value === 'string');
  return [...texts.flatMap(textTrace), ...minHashBands(abstract || body)];
}

/**
 * Whether a record is the undone paper that has the same id and these traces. A short title such as "Editorial" is not
 * enough if the record also has text.
 */
export function fitsTraces(fields: Fields, traces: readonly number[]): boolean {
  const { title, abstract, body } = describeRecord(fields);
  const text = abstract || body;
  const byTitle = title && (!text || !isWeakTitle(title)) ? textTrace(title) : [];
  return [...byTitle, ...textTrace(text), ...minHashBands(text)].some((trace) => traces.includes(trace));
}

/** Removes the paper's text from a later import's patch, so that the patch can be kept after the text is undone. */
export function withoutText(patch: Fields): Fields {
  const kept = Object.fromEntries(
    Object.entries(patch).filter(([name]) => !READ_FROM_FILE.test(name) && !OTHER_TEXT.test(name)),
  );
  // `corpus label` records the title that matched. Keep only the fact that a title matched.
  const match = kept.labelMatch as { title?: unknown } | null | undefined;
  return match?.title ? { ...kept, labelMatch: { ...match, title: '…' } } : kept;
}
