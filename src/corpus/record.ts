// A corpus record: a paper's JSON fields and its labels.
import { createHash } from 'node:crypto';
import { PapersiftError } from '../paper/errors.js';
import { checker } from '../paper/schema.js';
import { hasText, type PaperFields, TEXT_FIELDS } from '../read/fields.js';
import { normalise } from '../text/normalise.js';
import { RecordFields } from './paper-record.js';

const checkFields = checker(RecordFields, { subject: 'the record' });

export interface CorpusRecord {
  key: string;
  labels: string[];
  /** Every field but `labels`, as it came. */
  fields: PaperFields;
}

function labelsOf(fields: object, labelField: string): string[] {
  const value: unknown = Object.hasOwn(fields, labelField) ? Reflect.get(fields, labelField) : null;
  const given: unknown[] = Array.isArray(value)
    ? value
    : typeof value === 'string'
      ? value.split(/;|\|\|/)
      : [value ?? ''];
  if (!given.every((label) => typeof label === 'string')) {
    throw new PapersiftError(
      'invalid_request',
      `"${labelField}" must be a list of strings. Put numbers in quotes, so that 004.10 stays as written.`,
    );
  }
  const labels = [...new Set(given.map(normalise).filter(Boolean))].sort();
  if (labels.length === 0) {
    const present = Object.keys(fields).slice(0, 20).join(', ');
    throw new PapersiftError(
      'invalid_request',
      `It has no labels in "${labelField}". If another of its fields (${present}) holds them, name it with --label-field or ?labelField=.`,
    );
  }
  return labels;
}

/** A paper is known by its id, where 7 and "7" are one, or else by its text. */
function keyOf(fields: PaperFields): string {
  const id = String(fields.id ?? '');
  if (id) return `id:${id}`;
  const text = TEXT_FIELDS.map((name) => normalise(fields[name] ?? '')).join('\n');
  return `text:${createHash('sha256').update(text).digest('base64url')}`;
}

export function toRecord(value: unknown, labelField: string): CorpusRecord {
  const checked = checkFields(value);
  const { labels: _, ...fields } = checked as PaperFields & { labels?: unknown };
  return { key: keyOf(fields), labels: labelsOf(checked, labelField), fields };
}

export function requireText({ fields }: CorpusRecord): void {
  if (!hasText(fields))
    throw new PapersiftError('empty_document', `It has no text in any of the fields ${TEXT_FIELDS.join(', ')}.`);
}
