export type ArchiveKind = 'zip' | 'tar' | 'WARC';

/** Workbooks, Word documents and e-books are zip files too, which begin with one of these members. */
const DOCUMENT_MEMBER = /^(?:\[Content_Types\]\.xml|mimetype|(?:_rels|docProps|xl|word|ppt|customXml)\/)/;
const ZIP_NAME_AT = 30;
const TAR_MARK_AT = 257;

/** Which kind of archive a file is, by its first bytes. */
export function archiveKindOf(start: Uint8Array): ArchiveKind | undefined {
  const head = Buffer.from(start.subarray(0, 512)).toString('latin1');
  if (head.startsWith('PK\x05\x06')) return 'zip';
  if (head.startsWith('PK\x03\x04')) return DOCUMENT_MEMBER.test(head.slice(ZIP_NAME_AT)) ? undefined : 'zip';
  if (head.startsWith('ustar', TAR_MARK_AT) && head.includes('\0')) return 'tar';
  return /^WARC\/\d/.test(head) ? 'WARC' : undefined;
}
