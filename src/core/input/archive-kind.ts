export type ArchiveKind = 'zip' | 'tar' | 'WARC';

/**
 * Workbooks, Word documents and e-books are zip files too, and have one of these members near their start. A folder
 * named `word` or `xl` does not make an archive one of them.
 */
const DOCUMENT_MEMBERS = {
  workbook: /^xl\/(?:workbook\.xml|worksheets\/|_rels\/|sharedstrings\.xml|styles\.xml|theme\/|drawings\/)/i,
  other:
    /^(?:mimetype$|(?:word|ppt)\/(?:(?:document|presentation|\w*(?:styles|settings|notes|Props|Table)|numbering|comments|(?:head|foot)er\d)\.xml$|_rels\/|theme\/|slides\/))/,
  either: /^(?:\[Content_Types\]\.xml$|_rels\/|(?:docProps|customXml)\/\w+\.xml$)/i,
};
const ZIP_HEADER = { mark: 'PK\x03\x04', nameLengthAt: 26, nameAt: 30 };
const SEARCHED_BYTES = 65_536;
const TAR_MARK_AT = 257;

/** The names of the members of a zip file that begin within these bytes. */
function memberNames(start: Buffer): string[] {
  const { mark, nameLengthAt, nameAt } = ZIP_HEADER;
  const names: string[] = [];
  for (let at = start.indexOf(mark); at >= 0 && at + nameAt < start.length; at = start.indexOf(mark, at + nameAt))
    names.push(start.toString('latin1', at + nameAt, at + nameAt + start.readUInt16LE(at + nameLengthAt)));
  return names;
}

/** Undefined for any file but a zip file that is one document. */
export function zippedDocumentKind(bytes: Uint8Array): 'workbook' | 'other' | undefined {
  const start = Buffer.from(bytes.buffer, bytes.byteOffset, Math.min(bytes.length, SEARCHED_BYTES));
  if (start.toString('latin1', 0, 4) !== ZIP_HEADER.mark) return undefined;
  // An archive may hold a workbook unpacked, so the first file decides whether it is a document at all.
  const names = memberNames(start).filter((name) => !name.endsWith('/'));
  if (!Object.values(DOCUMENT_MEMBERS).some((member) => member.test(names[0] ?? ''))) return undefined;
  return names.some((name) => DOCUMENT_MEMBERS.other.test(name)) ? 'other' : 'workbook';
}

/** Which kind of archive a file is, by its first bytes. */
export function archiveKindOf(start: Uint8Array): ArchiveKind | undefined {
  const head = Buffer.from(start.subarray(0, 512)).toString('latin1');
  if (head.startsWith('PK\x05\x06')) return 'zip';
  if (head.startsWith(ZIP_HEADER.mark)) return zippedDocumentKind(start) ? undefined : 'zip';
  if (head.startsWith('ustar', TAR_MARK_AT) && head.includes('\0')) return 'tar';
  return /^WARC\/\d/.test(head) ? 'WARC' : undefined;
}
