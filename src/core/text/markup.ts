// Removes the HTML and JATS tags that publishers leave in titles and abstracts. A "<" is just as often a less-than
// sign, as in "0<i<n", so only known tags are removed, and paired tags only if both the opening and the closing tag
// occur.
import { decodeHTMLStrict } from 'entities';
import { asScript } from './scripts.js';

const ATTRIBUTES = String.raw`(?:\s+[\w:-]+=(?:"[^"<>]*"|'[^'<>]*'|[^\s<>]+)){0,9}\s?`;
const EMPHASIS = 'i|em|italic|sub|sup|inf|scp|sc|span|tt';
const BLOCKS = 'p|div|h[1-6]|sec|title|abstract|abstracttext|ul|ol|li|list|list-item';
const TAG = new RegExp(
  `<(/?)((?:jats|mml|ns\\d):[\\w-]+|br|${EMPHASIS}|${BLOCKS}|b|bold|strong|u|a|font)${ATTRIBUTES}(/?)>`,
  'gi',
);
const BLOCK = new RegExp(`^(?:\\w+:)?(?:br|${BLOCKS})$`);
const IN_TITLES = new RegExp(`:|^(?:${EMPHASIS})$`);
const SCRIPT = /<((?:jats:)?(?:su[bp]|inf))>([^<>]{1,40})<\/\1>/gi;
const HEADING = /^\s*<((?:jats:)?title|h\d)>\s*abstract\s*<\/\1>/i;

/**
 * Decodes entities and removes tags. Publishers use only emphasis, subscripts and superscripts in titles, so other HTML
 * tags in a title are kept: they are part of its wording.
 */
export function withoutMarkup(marked: string, part: 'title' | 'abstract'): string {
  const text = marked.includes('&') ? decodeHTMLStrict(marked) : marked;
  if (!text.includes('<')) return text;
  const tags = Array.from(text.matchAll(TAG), ([, slash, name]) => slash + name.toLowerCase());
  const present = new Set(tags);
  const isMarkup = (name: string): boolean =>
    (part === 'abstract' || IN_TITLES.test(name)) &&
    (name === 'br' || name.includes(':') || (present.has(name) && present.has(`/${name}`)));
  const plain = text
    .replace(HEADING, '')
    .replace(SCRIPT, (_, name: string, inner: string) => asScript(inner, /sup/i.test(name) ? 'sup' : 'sub'))
    .replace(TAG, (tag, _, name: string) => {
      if (!isMarkup(name.toLowerCase())) return tag;
      return BLOCK.test(name.toLowerCase()) ? ' ' : '';
    });
  return plain === text ? text : plain.replace(/\s+/g, ' ').trim();
}
