// WARC (ISO 28500), in which crawlers keep the HTTP responses that they got.
import { createBrotliDecompress, createUnzip } from 'node:zlib';
import { PapersiftError } from '../../../core/paper/errors.js';
import { ByteReader } from './byte-reader.js';
import { decompressed } from './gzip.js';
import { type Member, notWhole } from './member.js';

const LONGEST_LINE = 65_536;
const MOST_HEADERS = 1000;
/** The other records are requests, and the crawler's notes on its work. */
const WITH_CONTENT = /^(?:response|resource|conversion)$/;
/** What a crawler fetches on its way to papers. */
const NO_PAPER = /^(?:dns|metadata|urn|whois):|\/robots\.txt$/;

async function headersOf(reader: ByteReader): Promise<Map<string, string>> {
  const headers = new Map<string, string>();
  for (let line = await reader.line(LONGEST_LINE); line; line = await reader.line(LONGEST_LINE)) {
    const colon = line.indexOf(':');
    if (headers.size < MOST_HEADERS) headers.set(line.slice(0, colon).toLowerCase(), line.slice(colon + 1).trim());
  }
  return headers;
}

/** Some crawlers store a body already joined, under a header that still says "chunked". */
async function* bodyOf(reader: ByteReader, isChunked: boolean): AsyncGenerator<Uint8Array> {
  try {
    while (isChunked && (await reader.startsWith(/^(?:\r\n)?[\da-f]+ *(?:;.*)?\r\n/i))) {
      const size = Number.parseInt(
        (await reader.line(LONGEST_LINE)) || ((await reader.line(LONGEST_LINE)) as string),
        16,
      );
      if (size === 0) return;
      yield* reader.until(reader.position + size);
    }
    yield* reader.until(Number.POSITIVE_INFINITY);
  } catch (error) {
    throw notWhole('response', error);
  }
}

function declared(contentType = ''): { type?: string; charset?: string } {
  return {
    type: contentType.split(';')[0].trim().toLowerCase() || undefined,
    charset: /charset="?([\w-]+)/i.exec(contentType)?.[1],
  };
}

/** Undefined for a redirect, whose target has a record of its own. */
async function responseOf(name: string, block: ByteReader, maxFileBytes: number): Promise<Member | undefined> {
  const status = (await block.line(LONGEST_LINE))?.split(' ')[1] ?? 'no status';
  if (status.startsWith('3')) return undefined;
  if (!status.startsWith('2'))
    return {
      name,
      isUrl: true,
      error: new PapersiftError(
        'invalid_request',
        `The site answered the crawler with HTTP ${status.slice(0, 10)}. Fetch it again.`,
      ),
    };
  const headers = await headersOf(block);
  const body = bodyOf(block, /chunked/i.test(headers.get('transfer-encoding') ?? ''));
  // A gzipped body is told by its bytes, as any gzipped file is.
  const decompressor = { br: createBrotliDecompress, deflate: createUnzip }[
    headers.get('content-encoding')?.match(/^(?:br|deflate)$/)?.[0] ?? ''
  ];
  const chunks = decompressor ? decompressed(body, decompressor(), maxFileBytes) : body;
  return { name, isUrl: true, chunks, ...declared(headers.get('content-type')) };
}

export async function* warcMembers(bytes: AsyncIterable<Uint8Array>, maxFileBytes: number): AsyncGenerator<Member> {
  const reader = new ByteReader(bytes);
  try {
    for (let line = await reader.line(LONGEST_LINE); line !== undefined; line = await reader.line(LONGEST_LINE)) {
      if (!line.startsWith('WARC/')) continue;
      const headers = await headersOf(reader);
      const end = reader.position + Number(headers.get('content-length'));
      if (!Number.isSafeInteger(end)) throw new Error('a record has no length');
      const [type = '', content = ''] = [headers.get('warc-type'), headers.get('content-type')];
      const name = headers.get('warc-target-uri')?.replace(/^<(.*)>$/, '$1') ?? '';
      if (WITH_CONTENT.test(type) && !NO_PAPER.test(name)) {
        const block = new ByteReader(reader.until(end));
        const member = content.startsWith('application/http')
          ? await responseOf(name, block, maxFileBytes)
          : { name, isUrl: true, chunks: bodyOf(block, false), ...declared(content) };
        if (member) yield member;
      }
      for await (const _ of reader.until(end));
    }
  } catch (error) {
    throw notWhole('WARC archive', error);
  }
}
