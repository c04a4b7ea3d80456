// A corpus record: a paper's JSON fields and its labels.
import { createHash } from 'node:crypto';
import { setImmediate } from 'node:timers/promises';
import { PapersiftError } from '../paper/errors.js';
import { checker } from '../paper/schema.js';
import { hasText, type PaperFields, TEXT_FIELDS } from '../read/fields.js';
import type { StoredDocument } from '../store/imports.js';
import { normalise } from '../text/normalise.js';
import type { Entry } from './mapping.js';
import { RecordFields } from './paper-record.js';

const checkFields = checker(RecordFields, { subject: 'the record' });

export interface CorpusRecord {
  key: string;
  labels: string[];
  /** Every field but `labels`, as it came. */
  fields: RecordFields & Record<string, unknown>;
}

/** A paper is known by its id, where 7 and "7" are one, or else by its text. */
function keyOf(fields: PaperFields): string {
  const id = String(fields.id ?? '');
  if (id) return `id:${id}`;
  const text = TEXT_FIELDS.map((name) => normalise(fields[name] ?? '')).join('\n');
  return `text:${createHash('sha256').update(text).digest('base64url')}`;
}

export function toRecord(entry: Entry): CorpusRecord {
  const fields = checkFields(entry.fields);
  return { key: keyOf(fields), labels: entry.labels(), fields };
}

export function fromStored({ key, labels, fields }: StoredDocument): CorpusRecord {
  return { key, labels, fields: JSON.parse(fields) };
}

export function toStored({ key, labels, fields }: CorpusRecord): StoredDocument {
  return { key, labels, fields: JSON.stringify(fields) };
}

/** What reports call a paper. */
export function idOf({ key, fields: { id, file } }: CorpusRecord): string | number {
  return (id ?? '') !== '' ? (id as string | number) : typeof file === 'string' ? file : key;
}

/** NDJSON that imports again unchanged. It lets other work run between its pieces. */
export async function* exportChunks(documents: Iterable<StoredDocument>): AsyncGenerator<string> {
  let chunk = '';
  for (const { fields, labels } of documents) {
    chunk += `${JSON.stringify({ ...JSON.parse(fields), labels })}\n`;
    if (chunk.length < 65_536) continue;
    yield await setImmediate(chunk);
    chunk = '';
  }
  if (chunk) yield chunk;
}

export function requireText({ fields }: CorpusRecord): void {
  if (!hasText(fields))
    throw new PapersiftError('empty_document', `It has no text in any of the fields ${TEXT_FIELDS.join(', ')}.`);
}
