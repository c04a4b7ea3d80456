// Keeps each answer small enough for an assistant's context.
import { PapersiftError } from '../core/paper/errors.js';

/** About 3,000 tokens. */
export const PIECE_CHARACTERS = 12_000;

/** Packs texts into pieces of limited size, and returns piece `number` (from 1) with a hint on getting the next. */
export function choosePiece(texts: readonly string[], separator: string, number: number): string {
  const pieces = [''];
  for (const text of texts.flatMap((whole) => whole.match(new RegExp(`.{1,${PIECE_CHARACTERS}}`, 'gsu')) ?? [''])) {
    const last = pieces[pieces.length - 1];
    if (last && last.length + separator.length + text.length > PIECE_CHARACTERS) pieces.push(text);
    else pieces[pieces.length - 1] = last ? last + separator + text : text;
  }
  if (number > pieces.length)
    throw new PapersiftError('invalid_request', `There is no piece ${number}. The last is ${pieces.length}.`);
  const more = `\n\n(This is piece ${number} of ${pieces.length}. Ask again with piece=${number + 1} for the next.)`;
  return pieces[number - 1] + (number < pieces.length ? more : '');
}
