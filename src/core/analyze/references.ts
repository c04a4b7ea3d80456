import { MOST_REFERENCE_CHARACTERS, parseReferences, type ReferenceParts } from '../segment/references/parse.js';
import { asPrinted } from '../text/normalise.js';
import type { ReferencesAnswer } from './answers.js';

const MOST_LISTED = 10;

export function answerReferences(texts: readonly string[], parts: ReferenceParts): ReferencesAnswer {
  const { references, warnings } = parseReferences(texts.map(asPrinted), parts);
  const unread = references.flatMap(({ authors, title, venue }, i) =>
    authors.length === 0 && !title && !venue ? i + 1 : [],
  );
  const listed =
    unread.slice(0, MOST_LISTED).join(', ') +
    (unread.length > MOST_LISTED ? ` and ${unread.length - MOST_LISTED} more` : '');
  const message = `These, counted from 1, do not read as references or have over ${MOST_REFERENCE_CHARACTERS} characters: ${listed}.`;
  if (unread.length > 0) warnings.push({ code: 'not_a_reference', message });
  return { references, warnings };
}
