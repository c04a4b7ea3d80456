/** A word or a punctuation mark, with its offsets in the text. */
export interface Token {
  text: string;
  start: number;
  end: number;
}

/** Hyphens, apostrophes and decimal points inside a word are part of the token, as are the signs in C++ and C#. */
const TOKEN =
  /[\p{L}\p{N}][\p{L}\p{M}\p{N}]{0,63}(?:(?:[-‐–'’]|(?<=\d)\.(?=\d))[\p{L}\p{M}\p{N}]{1,64}){0,8}(?:\+\+|#)?|\n\n|\S/gu;
const ABBREVIATION = /^(?:\p{L}|al|cf|eqs?|figs?|refs?|sec|vs)$/iu;

function endsSentence(mark: Token, before: Token | undefined, text: string): boolean {
  if (!/^[.!?]$/.test(mark.text) || /\S/.test(text.charAt(mark.end))) return false;
  return mark.text !== '.' || !ABBREVIATION.test(before?.text ?? '');
}

/** Splits normalised text into sentences of tokens. A blank line also ends a sentence. */
export function tokeniseSentences(text: string): Token[][] {
  const sentences: Token[][] = [[]];
  for (const { 0: match, index: start } of text.matchAll(TOKEN)) {
    const sentence = sentences[sentences.length - 1];
    const token = { text: match, start, end: start + match.length };
    if (match !== '\n\n') sentence.push(token);
    if (match === '\n\n' || endsSentence(token, sentence.at(-2), text)) sentences.push([]);
  }
  return sentences.filter((sentence) => sentence.length > 0);
}
