// The fields of a corpus record, and the identifiers among them.

/** All fields of a record except its labels, under their imported names. */
export type Fields = Record<string, unknown>;

/** How pandas, R, SQL and Excel write a value that is missing. */
const MISSING = /^(?:NA|N\/A|n\/a|#N\/A|<NA>|NaN|nan|NULL|null)$/;
const VISIBLE = /[^\s\p{Cc}\p{Cf}]/u;

/** The fields that hold what was read from a paper's file, such as its PDF. */
export const READ_FROM_FILE =
  /^(?:text|opening|introduction|conclusion|sections|references|structure|reader|authorDetails|publication|preamble)$/;
/** The field names that files and databases use for a paper's keywords. */
export const KEYWORD_FIELD = /keyword|^(?:KW|DE|MH|OT|K1|(?:manual|automatic) tags)$/i;

const DOI_FIELD = /^(?:doi|di|do|dc\.identifier\.doi(?:\[.*\])?)$/i;
const DOI = /\b10\.\d{4,9}\/\S+/;
/**
 * The fields for the accession numbers of PubMed, Web of Science, Scopus and arXiv, and generic names for such fields.
 */
const ACCESSION_FIELD =
  /^(?:(?:medline.)?pmid|pubmed.?id|pui|pm|ut|ut \(unique wos id\)|eid|arxiv(?:.?id)?|an|accession.?number)$/i;

/** Whether a value is absent, empty, or a missing-value marker such as `NA`. */
export function isBlank(value: unknown): boolean {
  if (typeof value === 'string') return !VISIBLE.test(value) || (value.length < 10 && MISSING.test(value.trim()));
  return value === undefined || value === null || (Array.isArray(value) && value.length === 0);
}

/** A field's text. Empty if the field is blank or is not a string. */
export function fieldText(fields: Fields, name: string): string {
  const value = fields[name];
  return typeof value === 'string' && !isBlank(value) ? value : '';
}

/** The separators of a list in one cell: semicolons, or DSpace's double bars. */
export const LIST_SEPARATOR = /;|\|\|/;

/** A value as the text of a cell. */
export function toCellText(value: unknown): string {
  if (Array.isArray(value) && value.every((item) => typeof item === 'string')) return value.join('; ');
  return typeof value === 'object' && value !== null ? JSON.stringify(value) : String(value ?? '');
}

/** The strings in a list. Empty for a value that is not a list. */
export function toStringList(list: unknown): string[] {
  return Array.isArray(list) ? list.filter((item) => typeof item === 'string') : [];
}

/** A record's DOI, without any resolver's URL. The field `doi` wins over others, such as `DI`. */
export function findRecordDoi(fields: Fields): string | null {
  for (const name of ['doi', ...Object.keys(fields)]) {
    const doi = DOI_FIELD.test(name) && DOI.exec(fieldText(fields, name));
    if (doi) return doi[0];
  }
  return null;
}

export function isDoiField(name: string): boolean {
  return DOI_FIELD.test(name);
}

export function isAccessionField(name: string): boolean {
  return ACCESSION_FIELD.test(name);
}

export function findAccessionNumbers(fields: Fields): string[] {
  return Object.keys(fields)
    .filter((name) => isAccessionField(name) && !isBlank(fields[name]) && typeof fields[name] !== 'object')
    .map((name) => String(fields[name]).trim());
}

/** The field `reader` of a record that was read from a paper's file. */
export interface ReaderStamp {
  version: number;
  /** The SHA-256 of the file. */
  file: string;
  /** A checksum of the record's `text`. If the text is edited, the stored sections are no longer used. */
  text: number;
}

export function findReaderStamp({ reader }: Fields): ReaderStamp | undefined {
  const stamp = reader as Partial<ReaderStamp> | null | undefined;
  return typeof stamp?.version === 'number' && typeof stamp.file === 'string' ? (stamp as ReaderStamp) : undefined;
}
