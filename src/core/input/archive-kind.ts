export type ArchiveKind = 'zip' | 'tar' | 'WARC';

/**
 * Workbooks, Word documents and e-books are zip files too. They are told from archives by these file names, which
 * appear near the start of the zip file. A folder that is merely named `word` or `xl` does not match.
 */
const DOCUMENT_MEMBERS = {
  workbook: /^xl\/(?:workbook\.xml|worksheets\/|_rels\/|sharedstrings\.xml|styles\.xml|theme\/|drawings\/)/i,
  other:
    /^(?:mimetype$|(?:word|ppt)\/(?:(?:document|presentation|\w*(?:styles|settings|notes|Props|Table)|numbering|comments|(?:head|foot)er\d)\.xml$|_rels\/|theme\/|slides\/))/,
  either: /^(?:\[Content_Types\]\.xml$|_rels\/|(?:docProps|customXml)\/\w+\.xml$)/i,
};
const ZIP_HEADER = { mark: 'PK\x03\x04', nameLengthAt: 26, nameAt: 30 };
const SEARCHED_BYTES = 65_536;
const TAR_MAGIC_OFFSET = 257;

/** The names of the zip entries whose headers lie within `start`, the first bytes of a zip file. */
function memberNames(start: Buffer): string[] {
  const { mark, nameLengthAt, nameAt } = ZIP_HEADER;
  const names: string[] = [];
  for (let at = start.indexOf(mark); at >= 0 && at + nameAt < start.length; at = start.indexOf(mark, at + nameAt))
    names.push(start.toString('latin1', at + nameAt, at + nameAt + start.readUInt16LE(at + nameLengthAt)));
  return names;
}

/** Whether a zip file is really a workbook or another document. Undefined for an archive and for a non-zip file. */
export function zippedDocumentKind(bytes: Uint8Array): 'workbook' | 'other' | undefined {
  const start = Buffer.from(bytes.buffer, bytes.byteOffset, Math.min(bytes.length, SEARCHED_BYTES));
  if (start.toString('latin1', 0, 4) !== ZIP_HEADER.mark) return undefined;
  // An archive may contain an unzipped workbook, so only the first entry decides whether this is a document.
  const names = memberNames(start).filter((name) => !name.endsWith('/'));
  if (!Object.values(DOCUMENT_MEMBERS).some((member) => member.test(names[0] ?? ''))) return undefined;
  return names.some((name) => DOCUMENT_MEMBERS.other.test(name)) ? 'other' : 'workbook';
}

/** Detects an archive from a file's first bytes. Undefined if the file is not an archive. */
export function detectArchiveKind(start: Uint8Array): ArchiveKind | undefined {
  const head = Buffer.from(start.subarray(0, 512)).toString('latin1');
  if (head.startsWith('PK\x05\x06')) return 'zip';
  if (head.startsWith(ZIP_HEADER.mark)) return zippedDocumentKind(start) ? undefined : 'zip';
  if (head.startsWith('ustar', TAR_MAGIC_OFFSET) && head.includes('\0')) return 'tar';
  return /^WARC\/\d/.test(head) ? 'WARC' : undefined;
}
