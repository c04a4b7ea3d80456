// A work as the writers of citation formats take it: a paper's own record, or one of its references.
import type { Reference } from '../paper/record.js';
import { fold } from '../text/words.js';

export interface CitationEntry extends Omit<Reference, 'text'> {
  /** The reference as it was printed. It is written as a note if no title could be parsed. */
  text?: string;
  abstract?: string | null;
  keywords?: readonly string[];
}

export type WorkKind = 'article' | 'conference-paper' | 'chapter' | 'book' | 'other';

/** Guesses the kind of work from its venue, editors and publisher. */
export function guessWorkKind({ venue, editors, publisher, volume }: CitationEntry): WorkKind {
  if (!venue) return publisher ? 'book' : 'other';
  if (
    /\b(?:proc|proceedings|conf|conference|symposium|workshop)\b/i.test(venue) &&
    !/academy|acad\b|society|soc\b/i.test(venue)
  )
    return 'conference-paper';
  return editors.length > 0 || (publisher && !volume) ? 'chapter' : 'article';
}

/** The first and the last page. */
export function pageRange(pages: string | null): [first?: string, last?: string] {
  return (pages?.split(/\s*[–—−-]+\s*/, 2) ?? []) as [string?, string?];
}

/** Returns a function that makes unique citation keys, such as "doe2020" and then "doe2020-2". */
export function createKeyMaker(): (entry: CitationEntry) => string {
  const counts = new Map<string, number>();
  return ({ authors, year }) => {
    const stem = `${
      fold(authors[0]?.family ?? '')
        .replace(/[^a-z]/g, '')
        .slice(0, 30) || 'work'
    }${year ?? ''}`;
    counts.set(stem, (counts.get(stem) ?? 0) + 1);
    return counts.get(stem) === 1 ? stem : `${stem}-${counts.get(stem)}`;
  };
}

export function oneLine(text: string): string {
  return text.replace(/[\s\p{Cc}]+/gu, ' ').trim();
}
