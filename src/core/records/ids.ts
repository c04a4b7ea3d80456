// The id of a record, and the aliases by which a corpus finds its paper again. Both are stored in databases, so any
// change to how they are computed needs a migration.
import { hash } from 'node:crypto';
import { toLetterKey } from '../match/names.js';
import { fnv1aHash } from '../text/hash.js';
import { normalise } from '../text/normalise.js';
import { type Fields, fieldText, findAccessionNumbers, findReaderStamp, findRecordDoi, isBlank } from './fields.js';

const HASH_DIGITS = 16;
const HASH_ID = /^hash-[\da-f]{16}(?:-\d+)?$/;

export function sha256(content: string | Uint8Array): string {
  return hash('sha256', content);
}

/** The record's `id` field as a string, so that 7 and "7" are the same id. */
export function readStatedId({ id }: Fields): string | undefined {
  return isBlank(id) || id === 'None' ? undefined : String(id);
}

/** Caches the last hash, since an import asks for the hash of one record's text several times in a row. */
let lastHashed = { texts: [''], hash: '' };

function hashRecordText(fields: Fields): string {
  // A full text already contains the introduction and the conclusion.
  const body = fieldText(fields, 'text') ? ['text'] : ['introduction', 'conclusion'];
  const texts = ['title', 'abstract', ...body].map((name) => fieldText(fields, name));
  if (texts.length !== lastHashed.texts.length || texts.some((text, i) => text !== lastHashed.texts[i]))
    lastHashed = { texts, hash: sha256(texts.map(normalise).join('\n')).slice(0, HASH_DIGITS) };
  return lastHashed.hash;
}

/**
 * An id from a hash of the content. A paper that was read from a file uses the file's hash, so that it keeps its id
 * when a later version of the reader extracts different text.
 */
export function contentHashId(fields: Fields): string {
  return `hash-${findReaderStamp(fields)?.file.slice(0, HASH_DIGITS) ?? hashRecordText(fields)}`;
}

/** A record's stated id, or else its DOI or accession number, or else a hash of its content. */
export function deriveRecordId(fields: Fields): string {
  return readStatedId(fields) ?? findRecordDoi(fields) ?? findAccessionNumbers(fields)[0] ?? contentHashId(fields);
}

/** Whether an id is one that the record would have got without stating any. */
export function isDerivedId(id: string, fields: Fields): boolean {
  return HASH_ID.test(id) || id === findRecordDoi(fields) || findAccessionNumbers(fields).includes(id);
}

/** The first of a record's possible ids that no other paper has. */
export function firstFreeId(fields: Fields, isFree: (id: string) => boolean): string {
  const named = [readStatedId(fields), findRecordDoi(fields), ...findAccessionNumbers(fields)].find(
    (id) => id && isFree(id),
  );
  if (named) return named;
  const hashId = contentHashId(fields);
  if (isFree(hashId)) return hashId;
  // Papers with the same text, such as several titled "Editorial", get a suffix from their other fields.
  for (let suffix = fnv1aHash(JSON.stringify(fields)) >>> 0; ; suffix++)
    if (isFree(`${hashId}-${suffix}`)) return `${hashId}-${suffix}`;
}

/** The fields to store for a paper whose id is `id`. If the record stated a different id, that moves to `statedId`. */
export function withoutOtherId(fields: Fields, id: string): Fields {
  const stated = readStatedId(fields);
  if (stated === id) return fields;
  const { id: _, ...others } = fields;
  return stated === undefined ? others : { ...others, statedId: stated };
}

/** Adds the id to fields that have none. A stated id keeps its position among the fields, and its type. */
export function withId(fields: Fields, id: string): Fields {
  return fields.id === undefined ? { id, ...fields } : fields;
}

/** The alias of an id, a DOI or an accession number. DOIs ignore case. */
export function idAlias(id: string): string {
  return `id:${id.startsWith('10.') ? id.toLowerCase() : id}`;
}

/** The prefix that the text aliases of all papers with this title share. */
export function titleAlias(fields: Fields): string {
  return `text:${(fnv1aHash(toLetterKey(fieldText(fields, 'title'))) >>> 0).toString(36)}:`;
}

export function textAlias(fields: Fields): string {
  return `${titleAlias(fields)}${hashRecordText(fields)}`;
}

export function hashRowValues(values: readonly unknown[]): string {
  return sha256(JSON.stringify(values)).slice(0, HASH_DIGITS);
}

export function rowAlias(rowHash: string): string {
  return `row:${rowHash}`;
}

/** The alias of a file's name. Folders are left out, since they depend on where the import was run. */
export function fileNameAlias(file: string): string {
  return `file:${file.split(/[\\/]/).at(-1)}`;
}

/** The aliases of a record's DOI and accession numbers. */
export function identifierAliases(fields: Fields): string[] {
  return [findRecordDoi(fields) ?? [], findAccessionNumbers(fields)].flat().map(idAlias);
}

/** All aliases of a paper with these fields, apart from the `id` that it has in its corpus. */
export function listRecordAliases(fields: Fields, id: string): string[] {
  const hashId = findReaderStamp(fields) && contentHashId(fields);
  const otherIds = [readStatedId(fields), fieldText(fields, 'statedId'), hashId].filter(
    (other) => other && other !== id,
  );
  const file = fields.opening === undefined ? '' : fieldText(fields, 'file');
  return [
    textAlias(fields),
    ...identifierAliases(fields),
    ...(otherIds as string[]).map(idAlias),
    ...(file ? [fileNameAlias(file)] : []),
  ];
}

/** Whether a patch has only the fields that `corpus label` and `dedupe` add, which give a paper no new alias. */
export function isBookkeepingPatch(patch: Fields): boolean {
  return Object.keys(patch).every((name) => name === 'labelMatch' || name === 'duplicates');
}
