// A paper whose text was undone leaves only hashes behind, by which it is known if it is imported again. Databases hold
// them, so a change to how they are made needs a migration.
import { BANDS, fingerprintOf } from '../match/duplicates.js';
import { isShort, lettersOf } from '../match/names.js';
import { hashOf } from '../text/hash.js';
import { describeRecord } from './description.js';
import type { Fields } from './fields.js';
import { READ_FROM_FILE } from './fields.js';

const HASHED_CHARACTERS = 300;
const OTHER_TEXT = /^(?:title|abstract|authors|keywords|duplicates)$/;

function textTrace(text: string): number[] {
  const letters = lettersOf(text.slice(0, 2 * HASHED_CHARACTERS)).slice(0, HASHED_CHARACTERS);
  return letters ? [hashOf(letters)] : [];
}

/** Texts that differ in a few words share one of these. */
function bandsOf(text: string): number[] {
  return text ? fingerprintOf({ title: null, authors: [], text }).slice(0, BANDS) : [];
}

/** Every field counts, under whatever name, since the paper may come back with its columns taken otherwise. */
export function tracesOf(fields: Fields): number[] {
  const { abstract, body } = describeRecord(fields);
  const texts = Object.values(fields).filter((value) => typeof value === 'string');
  return [...texts.flatMap(textTrace), ...bandsOf(abstract || body)];
}

/** Whether a record that has the id of a waiting paper is that paper. A title such as "Editorial" needs its text too. */
export function fitsTraces(fields: Fields, traces: readonly number[]): boolean {
  const { title, abstract, body } = describeRecord(fields);
  const text = abstract || body;
  const byTitle = title && (!text || !isShort(title)) ? textTrace(title) : [];
  return [...byTitle, ...textTrace(text), ...bandsOf(text)].some((trace) => traces.includes(trace));
}

/** What a later import said of a paper, as it may wait once the paper's text is gone. */
export function withoutText(patch: Fields): Fields {
  const kept = Object.fromEntries(
    Object.entries(patch).filter(([name]) => !READ_FROM_FILE.test(name) && !OTHER_TEXT.test(name)),
  );
  // `corpus label` notes the title that matched. Only the fact that one did may stay.
  const match = kept.labelMatch as { title?: unknown } | null | undefined;
  return match?.title ? { ...kept, labelMatch: { ...match, title: '…' } } : kept;
}
