// Escapes a paper's text for Markdown. Only what GitHub's dialect would read as markup is escaped, because people and
// language models also read the Markdown source: "[1]" and "p < 0.05" stay unchanged.

/** A backslash inside a plain URL would be displayed, so a URL goes in angle brackets, where it needs no escapes. */
const ADDRESS = /https?:\/\/[^\s\p{Cc}<>|`\\]{0,2000}[\p{L}\d/]/u;
const MARKUP = [
  /[\\`*#|~$]/,
  // An underscore inside a word starts no emphasis.
  /(?<![a-z\d])_|_(?![a-z\d])/,
  // An HTML tag, or a URL in angle brackets.
  /<(?! |=? ?\d{0,9}\.?\d{1,9}(?:[ ,;)]|$))/,
  /&(?=#?\w{1,32};)/,
  // Brackets are text unless they make a link, its definition, a footnote, an alert or a task.
  /\](?=[(:])|\[(?= ?[\^!]|[ x]\])/,
  // The start of a URL that `ADDRESS` did not match.
  /(?<=www)\.|:(?=\/\/)/,
];
const SPECIAL = new RegExp([`(${ADDRESS.source})`, ...MARKUP.map(({ source }) => source)].join('|'), 'giu');
/** The sign that would make a line a quotation, an item of a list or a rule. */
const LINE_MARKER = /^(?:>|[-+](?=[ -]|$))|(?<=^\d{1,9})[.)](?= |$)/;

/** Escapes text that stands inside a line, and collapses its white space. */
export function escapeInline(text: string): string {
  return text
    .replace(/\s+/g, ' ')
    .replace(SPECIAL, (found, address?: string) => (address ? `<${address}>` : `\\${found}`));
}

/** Further escapes the output of `escapeInline` when it starts a line. */
export function escapeLineStart(markdown: string): string {
  return markdown.replace(LINE_MARKER, '\\$&');
}

/** Puts text in a code fence that is longer than any run of backticks in the text. */
export function fenced(text: string, language: string): string {
  const longest = (text.match(/`+/g) ?? []).reduce((most, { length }) => Math.max(most, length), 2);
  const fence = '`'.repeat(longest + 1);
  return `${fence}${language}\n${text}\n${fence}`;
}
