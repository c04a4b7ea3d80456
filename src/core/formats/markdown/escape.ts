// A paper's text as Markdown that shows the same text. Only what GitHub's dialect would take for markup is escaped, since
// people and language models also read Markdown as it is written: "[1]" and "p < 0.05" stay so.

/** A backslash inside a bare address would be shown, so an address is set in angle brackets, where none is needed. */
const ADDRESS = /https?:\/\/[^\s\p{Cc}<>|`\\]{0,2000}[\p{L}\d/]/u;
const MARKUP = [
  /[\\`*#|~$]/,
  // An underscore inside a word starts no emphasis.
  /(?<![a-z\d])_|_(?![a-z\d])/,
  // A tag, or an address in angle brackets.
  /<(?! |=? ?\d{0,9}\.?\d{1,9}(?:[ ,;)]|$))/,
  /&(?=#?\w{1,32};)/,
  // Brackets are text unless they make a link, its definition, a footnote, an alert or a task.
  /\](?=[(:])|\[(?= ?[\^!]|[ x]\])/,
  // The start of an address that `ADDRESS` did not take.
  /(?<=www)\.|:(?=\/\/)/,
];
const SPECIAL = new RegExp([`(${ADDRESS.source})`, ...MARKUP.map(({ source }) => source)].join('|'), 'giu');
/** The sign that would make a line a quotation, an item of a list or a rule. */
const LINE_MARKER = /^(?:>|[-+](?=[ -]|$))|(?<=^\d{1,9})[.)](?= |$)/;

/** For text inside a line. Its white space is collapsed. */
export function escapeInline(text: string): string {
  return text
    .replace(/\s+/g, ' ')
    .replace(SPECIAL, (found, address?: string) => (address ? `<${address}>` : `\\${found}`));
}

/** For Markdown from `escapeInline` that is to start a line. */
export function escapeLineStart(markdown: string): string {
  return markdown.replace(LINE_MARKER, '\\$&');
}

/** Text that keeps its lines and spaces, in a fence that is longer than any run of backticks in it. */
export function fenced(text: string, language: string): string {
  const longest = (text.match(/`+/g) ?? []).reduce((most, { length }) => Math.max(most, length), 2);
  const fence = '`'.repeat(longest + 1);
  return `${fence}${language}\n${text}\n${fence}`;
}
