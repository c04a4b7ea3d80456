// PubMed Central sends several JATS articles as one document, a `pmc-articleset`.
import { Readable } from 'node:stream';
import { decodeChunks } from '../../../core/input/decode.js';
import { PapersiftError } from '../../../core/paper/errors.js';
import { type Member, toDamagedFileError } from './member.js';

const ARTICLE_END = '</article>';
const ARTICLE_START = /<article[\s>]/;

export function isArticleSet(start: Buffer): boolean {
  return /^[^<]{0,9}(?:<[?!][^<>]*>\s*){0,9}<pmc-articleset[\s>]/.test(start.toString('latin1', 0, 2048));
}

/** Splits an article set into members, named "article 1", "article 2" and so on. */
export async function* articleMembers(bytes: AsyncIterable<Uint8Array>, maxTextBytes: number): AsyncGenerator<Member> {
  let [held, tail, count] = ['', '', 0];
  for await (const text of decodeChunks(bytes)) {
    const pieces = (tail + text).split(ARTICLE_END);
    const rest = pieces.pop() as string;
    for (const piece of pieces) {
      const [name, article] = [`article ${++count}`, held + piece + ARTICLE_END];
      held = '';
      if (article.length > maxTextBytes)
        yield {
          name,
          error: new PapersiftError('too_large', 'The article is over the limit for a text.', {
            option: 'maxTextBytes',
          }),
        };
      else
        yield { name, chunks: Readable.from([Buffer.from(article.slice(Math.max(0, article.search(ARTICLE_START))))]) };
    }
    // The next chunk may complete an end tag.
    tail = rest.slice(-ARTICLE_END.length);
    if (held.length <= maxTextBytes) held += rest.slice(0, -ARTICLE_END.length);
  }
  if (ARTICLE_START.test(held + tail)) throw toDamagedFileError('set of articles', 'it ends too soon');
}
