// Converts the TeX of a BibTeX value to plain text. Exporters seldom escape anything, so "%", "&" and a lone "$" are
// treated as ordinary characters.
import { combining, latex2unicode } from 'unicode2latex';
import { asScript } from './scripts.js';

/** As in Pandoc, a closing "$" has no space before it and no digit after it, so "$5 or $10" is not a formula. */
const FORMULA = String.raw`\$\$[^$]+\$\$|\$(?:[^$\s](?:[^$]*[^$\s\\])?|\s(?=[^$]*[\\^_])[^$]*)\$(?!\d)|\\\((?:[^\\]|\\[^()])*\\\)`;
const TOKEN = new RegExp(
  [
    `(?<formula>${FORMULA})`,
    String.raw`\\(?:url|path)\{(?<url>[^{}]*)\}|(?<address>(?:https?://|www\.)[^\s{}]+)`,
    String.raw`\\text(?<position>sup|sub)(?:er)?script\{(?<script>[^{}]*)\}`,
    String.raw`\\(?<accent>[\x60'^"~=.]|[uvHrcdk](?![a-zA-Z]))\s?(?:\{\\?(?<braced>\p{L})\}|\\(?<dotless>[ij])\b ?|(?<letter>\p{L}))`,
    String.raw`\\(?<word>[a-zA-Z]+)(?<space> ?)|\\(?<sign>[^a-zA-Z])`,
    String.raw`---?|\x60\x60|''|[{}~]`,
  ].join('|'),
  'gu',
);
const STYLE =
  /^(?:text(?:it|bf|sc|rm|sf|tt|sl|up|normal)?|math(?:rm|it|bf)|mkbib\w+|emph|em|it|bf|sc|rm|sf|tt|sl|[a-z]{2}(?:shape|series|family)|[mh]box|underline|ensuremath|protect|relax|noindent|nocase)$/;
const TEX_PUNCTUATION = new Map([
  ['--', '–'],
  ['---', '—'],
  ['``', '“'],
  ["''", '”'],
  ['~', ' '],
]);
const SYMBOLS: Record<string, unknown> = latex2unicode;
const ACCENTS: Record<string, string> = combining.tounicode;
const WORDS = new Map([
  ['textquotesingle', "'"],
  ['TeX', 'TeX'],
  ['LaTeX', 'LaTeX'],
  ['BibTeX', 'BibTeX'],
  ['par', ' '],
]);

function lookUpSymbol(word: string): string | undefined {
  const symbol = WORDS.get(word) ?? SYMBOLS[`\\${word}`];
  if (typeof symbol !== 'string') return undefined;
  // The table gives a few Greek letters in mathematical italic, which a search would not match.
  return symbol.replace(/[\u{1d400}-\u{1d7ff}]/gu, (letter) => letter.normalize('NFKC'));
}

/** Keeps a formula as it is written, unless it is a single symbol such as `$\alpha$`. */
function formulaText(formula: string): string {
  const [, word, sign] = /^\$(?:\\([a-zA-Z]+)|([<>=|]))\$$/.exec(formula) ?? [];
  return sign ?? (word && lookUpSymbol(word)) ?? formula;
}

function tokenText(token: string, parts: Record<string, string | undefined>): string {
  const { formula, url, address, position, script, accent, braced, dotless, letter, word, space, sign } = parts;
  if (formula) return formulaText(formula);
  if (url !== undefined || address) return (url ?? (address as string)).replace(/\\(?=[_%&#~$])/g, '');
  if (script !== undefined) return asScript(script, position as 'sup' | 'sub');
  if (accent) return `${braced ?? dotless ?? letter}${ACCENTS[accent]}`.normalize('NFC');
  if (word)
    return STYLE.test(word)
      ? ''
      : (lookUpSymbol(word)?.concat(/^(?:[ijlLoO]|ss|aa|ae|oe)$/.test(word) ? '' : (space as string)) ?? token);
  if (sign) return /[\\,;\s]/.test(sign) ? ' ' : /[-/!@]/.test(sign) ? '' : sign;
  return TEX_PUNCTUATION.get(token) ?? '';
}

export function texToPlainText(tex: string): string {
  return tex
    .replace(/\s+/g, ' ')
    .replace(TOKEN, (token, ...rest) => tokenText(token, rest.at(-1)))
    .replace(/ {2,}/g, ' ')
    .trim();
}
