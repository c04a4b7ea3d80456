// Reads WARC (ISO 28500), the format in which crawlers store HTTP responses.
import { createBrotliDecompress, createUnzip } from 'node:zlib';
import { PapersiftError } from '../../../core/paper/errors.js';
import { ByteReader } from './byte-reader.js';
import { decompressed } from './gzip.js';
import { type Member, toDamagedFileError } from './member.js';

const LONGEST_LINE = 65_536;
const MOST_HEADERS = 1000;
const WITH_CONTENT = /^(?:response|resource|conversion|revisit)$/;
/** Record types to skip: requests, the crawler's metadata, and later segments of a record that is already reported. */
const WITHOUT_CONTENT = /^(?:request|warcinfo|metadata|continuation)$/;
/** URIs that a crawler fetches for its own purposes, and that are never papers. */
const NO_PAPER = /^(?:dns|metadata|urn|whois):|\/robots\.txt$/;

async function readHeaders(reader: ByteReader): Promise<Map<string, string>> {
  const headers = new Map<string, string>();
  for (let line = await reader.line(LONGEST_LINE); line; line = await reader.line(LONGEST_LINE)) {
    const colon = line.indexOf(':');
    if (headers.size < MOST_HEADERS) headers.set(line.slice(0, colon).toLowerCase(), line.slice(colon + 1).trim());
  }
  return headers;
}

function refusedMember(name: string, cause: string): Member {
  return { name, isUrl: true, error: new PapersiftError('invalid_request', cause) };
}

/**
 * Yields a body, decoding any chunked transfer encoding. Some crawlers store the body already decoded, under a header
 * that still says "chunked".
 */
async function* readBody(reader: ByteReader, isChunked: boolean): AsyncGenerator<Uint8Array> {
  const start = reader.position;
  try {
    while (isChunked && (await reader.startsWith(/^(?:\r\n)?[\da-f]+ *(?:;.*)?\r\n/i))) {
      const size = Number.parseInt(
        (await reader.line(LONGEST_LINE)) || ((await reader.line(LONGEST_LINE)) as string),
        16,
      );
      if (size === 0) return;
      yield* reader.until(reader.position + size);
    }
    if (reader.position > start) throw new Error('its last chunk is missing');
    yield* reader.until(Number.POSITIVE_INFINITY);
  } catch (error) {
    throw toDamagedFileError('response', error);
  }
}

function parseContentType(contentType = ''): { type?: string; charset?: string } {
  return {
    type: contentType.split(';')[0].trim().toLowerCase() || undefined,
    charset: /charset="?([\w-]+)/i.exec(contentType)?.[1],
  };
}

/** Whether a Content-Range covers the whole file, as it may even in a 206 response. */
function isWholeRange(range = ''): boolean {
  const [, last, size] = /^bytes 0-(\d+)\/(\d+)$/.exec(range) ?? [];
  return Number(last) + 1 === Number(size);
}

/**
 * Reads an HTTP response from a record's block of `length` bytes. Undefined for a redirect, since its target has a
 * separate record.
 */
async function readResponse(
  name: string,
  block: ByteReader,
  length: number,
  maxFileBytes: number,
): Promise<Member | undefined> {
  const status = (await block.line(LONGEST_LINE))?.split(' ')[1] ?? 'no status';
  if (status.startsWith('3') && status !== '304') return undefined;
  if (!status.startsWith('2'))
    return refusedMember(name, `The site answered the crawler with HTTP ${status.slice(0, 10)}. Fetch it again.`);
  const headers = await readHeaders(block);
  if (status === '206' && !isWholeRange(headers.get('content-range')))
    return refusedMember(name, 'The site sent only a part of the file (HTTP 206). Fetch all of it.');
  // Content-Length can be checked only if the body had no encoding, since some crawlers store a body decoded under its
  // original headers.
  const isAsSent = !headers.has('transfer-encoding') && !headers.has('content-encoding');
  const missing = Number(headers.get('content-length')) - (length - block.position);
  if (isAsSent && missing > 0)
    return refusedMember(name, `The response is cut short, by ${missing} bytes. Fetch it again.`);
  const body = readBody(block, /chunked/i.test(headers.get('transfer-encoding') ?? ''));
  // Gzip is not handled here: it is detected later from the bytes, as for any gzipped file.
  const decompressor = { br: createBrotliDecompress, deflate: createUnzip }[
    headers.get('content-encoding')?.match(/^(?:br|deflate)$/)?.[0] ?? ''
  ];
  const chunks = decompressor ? decompressed(body, decompressor(), maxFileBytes) : body;
  return { name, isUrl: true, chunks, ...parseContentType(headers.get('content-type')) };
}

/** Explains why a record lacks some of what was fetched. Undefined for a complete record. */
function explainIncomplete(headers: ReadonlyMap<string, string>): string | undefined {
  if (headers.get('warc-type') === 'revisit') {
    const earlier = headers.get('warc-refers-to-target-uri');
    return `The crawler had this content already${earlier ? `, from ${earlier},` : ''} and did not store it again. Import the archive that has it.`;
  }
  if (headers.has('warc-truncated'))
    return `The crawler stored only the start of it (${headers.get('warc-truncated')?.slice(0, 20)}). Fetch it again with a higher limit.`;
  return headers.has('warc-segment-number')
    ? 'It is split over several records (segments). Fetch it again into one.'
    : undefined;
}

const RECORD_START = /^WARC\/\d\.\d+$/;
const DAMAGED =
  'The archive is damaged here, and what stood before the next record is left out. Copy or fetch it again.';

/**
 * Yields a record's block, and throws if its stated length was wrong, which shows in what follows it. A block must be
 * followed by two line ends, the next record or the end of the file.
 */
async function* checkedBlock(reader: ByteReader, end: number): AsyncGenerator<Buffer> {
  yield* reader.until(end);
  if (!(await reader.startsWith(/^(?:\r?\n){2}|^[\r\n]*(?:WARC\/|$)/))) throw new Error("its record's length is wrong");
}

export async function* warcMembers(bytes: AsyncIterable<Uint8Array>, maxFileBytes: number): AsyncGenerator<Member> {
  const reader = new ByteReader(bytes);
  // A run of damaged lines is reported only once.
  let isInDamage = false;
  try {
    for (let line = await reader.line(LONGEST_LINE); line !== undefined; line = await reader.line(LONGEST_LINE)) {
      if (!line.trim()) continue;
      const place = `the WARC record near byte ${reader.position}`;
      const headers = RECORD_START.test(line.trim()) ? await readHeaders(reader) : undefined;
      const name = headers?.get('warc-target-uri')?.replace(/^<(.*)>$/, '$1') || place;
      const [length, type = ''] = [Number(headers?.get('content-length')), headers?.get('warc-type')];
      if (!headers || !Number.isSafeInteger(length) || length < 0) {
        if (headers || !isInDamage) yield refusedMember(name, DAMAGED);
        isInDamage = true;
        continue;
      }
      isInDamage = false;
      const end = reader.position + length;
      if (!WITHOUT_CONTENT.test(type) && !NO_PAPER.test(name)) {
        const [block, content = ''] = [new ByteReader(checkedBlock(reader, end)), headers.get('content-type')];
        const cause = WITH_CONTENT.test(type)
          ? explainIncomplete(headers)
          : `Its record has the unknown type "${type.slice(0, 20)}".`;
        const member = cause
          ? refusedMember(name, cause)
          : content.startsWith('application/http')
            ? await readResponse(name, block, length, maxFileBytes)
            : { name, isUrl: true, chunks: readBody(block, false), ...parseContentType(content) };
        if (member) yield member;
      }
      for await (const _ of reader.until(end));
    }
  } catch (error) {
    throw toDamagedFileError('WARC archive', error);
  }
}
