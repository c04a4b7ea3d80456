// Detects the type of an upload: a PDF, a web page, JATS, JSON or text.

import sniffEncoding from 'html-encoding-sniffer';
import { formatBytes, PapersiftError } from '../paper/errors.js';
import { detectArchiveKind } from './archive-kind.js';
import { previewText, textCharset } from './decode.js';

export interface Upload {
  kind: 'pdf' | 'html' | 'jats' | 'json' | 'text';
  bytes: Uint8Array;
  charset?: string;
}

/** The media type and charset that the sender declared, if any. */
export interface DeclaredType {
  type?: string;
  charset?: string;
}

export interface SizeLimits {
  maxPdfBytes: number;
  maxTextBytes: number;
}

export const PDF_TYPE = 'application/pdf';

const DECLARED_KINDS = new Map<string | undefined, Upload['kind']>([
  ['application/json', 'json'],
  ['text/html', 'html'],
  ['application/xhtml+xml', 'html'],
  ['text/plain', 'text'],
  ['text/markdown', 'text'],
]);
/** Media types that clients send for any kind of file, and so prove nothing. The last is curl's default. */
const VAGUE_TYPES = new Set([undefined, PDF_TYPE, 'application/octet-stream', 'application/x-www-form-urlencoded']);
const HEAD_BYTES = 8192;
const PDF = /^%PDF-|^[^{].*%PDF-\d\.\d.{0,1024}\d \d+ obj/s;
const JATS =
  /^(?=<)(?!.*<html)(?=.*<!DOCTYPE article\b|.*<article[\s>][^<]*(?:<[?!][^<]*)*(?:<processing-meta.*)?<front[\s>])/s;
const XML_ENCODING = /^\s*<\?xml[^>]*encoding=["']([\w-]+)/;
const HTML = /^<(?:\?xml|!--|!doctype|html|head|body|meta|title|script)/i;
/**
 * The start of JSON. JSON after a code fence or a comment matches too, so it is refused and not read as a paper's text.
 */
const JSON_START = /^(?:(?:```|\/\/|\/\*|#)[^\n]*\n\s*(?=\{\s*"))?(?:\{(?!\\)|\[\s*[{"])/;
const TEXT_FORMATS: readonly [RegExp, string][] = [
  [/^%!PS/, 'PostScript'],
  [/^\{\\rtf/, 'an RTF document'],
  [/^<(?:\?xml|svg|TEI\b|!DOCTYPE (?!html))(?!.*<html)/is, 'XML that is no JATS article'],
];
const FORMAT_NAMES = new Map([
  ['docx', 'a Word document'],
  ['cfb', 'a Word or other Office document'],
  ['ps', 'PostScript'],
  ['eps', 'PostScript'],
  ['gz', 'a gzip file, which must be unpacked, or sent with gzip as its content encoding'],
]);

/** The kind of text upload that a media type names, if any. */
export function declaredKind(type: string | undefined): Upload['kind'] | undefined {
  return DECLARED_KINDS.get(type);
}

export function tooLarge(kind: 'pdf' | 'text', limits: SizeLimits): PapersiftError {
  const [what, limit, option] =
    kind === 'pdf' ? ['file', limits.maxPdfBytes, 'maxPdfBytes'] : ['text', limits.maxTextBytes, 'maxTextBytes'];
  return new PapersiftError(
    'too_large',
    `The ${what} is over the limit of ${formatBytes(limit)}. Send its opening pages alone, or raise the limit.`,
    { option },
  );
}

function unsupported(looksLike: string): PapersiftError {
  return new PapersiftError(
    'unsupported_type',
    `This looks like ${looksLike}. Send the paper as a PDF, as JATS, as plain text or as JSON fields.`,
  );
}

/** Names a binary format for an error message. Undefined for text with a stray zero byte, which pdftotext may write. */
async function describeBinaryFormat(bytes: Uint8Array, head: string): Promise<string | undefined> {
  const { fileTypeFromBuffer } = await import('file-type');
  const type = await fileTypeFromBuffer(bytes).catch(() => undefined);
  if (!type)
    return head.replace(/[ -\xff\s]+/g, '').length > 1 + head.length / 100
      ? 'binary data of no known format'
      : undefined;
  return (
    FORMAT_NAMES.get(type.ext) ??
    `${type.mime.startsWith('image/') ? 'an image' : 'a file of another kind'} (${type.mime})`
  );
}

async function detectUploadKind(bytes: Uint8Array, { type, charset }: DeclaredType): Promise<Upload['kind']> {
  const declared = declaredKind(type);
  if (declared === 'json') return declared;
  const raw = Buffer.from(bytes.buffer, bytes.byteOffset, Math.min(bytes.length, HEAD_BYTES)).toString('latin1');
  // An archive may hold a PDF within its first bytes.
  const archive = detectArchiveKind(bytes);
  if (archive) {
    const detail = `This is a ${archive} archive, and one paper is wanted here. Unpack it, import it into a corpus, or classify it in bulk.`;
    throw new PapersiftError('unsupported_type', detail);
  }
  // Check for a PDF before decoding, so that any charset it was sent with is ignored.
  if (PDF.test(raw)) return 'pdf';
  const head = previewText(bytes.subarray(0, HEAD_BYTES), charset).trimStart();
  if (PDF.test(head)) return 'pdf';
  const binary = head.includes('\0') && !charset && (await describeBinaryFormat(bytes, raw));
  if (binary) throw unsupported(binary);
  if (JATS.test(head)) return 'jats';
  const format = TEXT_FORMATS.find(([pattern]) => pattern.test(head));
  if (format) throw unsupported(format[1]);
  if (declared) return declared;
  if (!VAGUE_TYPES.has(type)) throw unsupported(`text of the type ${type}`);
  if (HTML.test(head) && (!head.startsWith('<!--') || /<html/i.test(head))) return 'html';
  if (JSON_START.test(head)) return 'json';
  if (type === PDF_TYPE) {
    const detail =
      'This was sent or named as a PDF, and it is text, such as the error message of a download. Fetch the PDF again, or if the text is the paper, send it as text/plain or name it .txt.';
    throw new PapersiftError('unsupported_type', detail);
  }
  return 'text';
}

/** The charset that a web page or an XML file declares in its content. */
function sniffCharset(kind: Upload['kind'], bytes: Uint8Array): string | undefined {
  if (kind === 'html') return sniffEncoding(bytes, { defaultEncoding: 'UTF-8' });
  return kind === 'jats' ? XML_ENCODING.exec(previewText(bytes.subarray(0, HEAD_BYTES)))?.[1] : undefined;
}

/** Detects an upload's kind and charset. Throws if the upload is empty, too large, or of an unsupported type. */
export async function identifyUpload(bytes: Uint8Array, fromSender: DeclaredType, limits: SizeLimits): Promise<Upload> {
  const declared = { ...fromSender, charset: textCharset(fromSender.charset) };
  if (bytes.length === 0) {
    throw new PapersiftError(
      'empty_document',
      'The input is empty. Send a PDF, text, or JSON such as {"title": "...", "abstract": "..."}.',
    );
  }
  const kind = await detectUploadKind(bytes, declared);
  if (bytes.length > (kind === 'pdf' ? limits.maxPdfBytes : limits.maxTextBytes))
    throw tooLarge(kind === 'pdf' ? kind : 'text', limits);
  return { kind, bytes, charset: declared.charset ?? sniffCharset(kind, bytes) };
}
