// `corpus citations`: the graph of which papers of a corpus cite which, with duplicates as one node.
import type { CitationGraph, Node } from '../../core/evaluate/citation-figures.js';
import { paperOfRecord } from '../../core/input/paper-record.js';
import { cites, isCitable, Titles } from '../../core/match/citations.js';
import { membersOf } from '../../core/match/duplicates.js';
import { titleKey } from '../../core/match/head.js';
import { lettersOf, surnamesOf } from '../../core/match/names.js';
import { stringsOf, textIn } from '../../core/records/fields.js';
import { isDerivedId } from '../../core/records/ids.js';
import { LEARNED_PARTS } from '../readers/learned-parts.js';
import type { CorpusRecord } from '../store/papers.js';
import { SearchIndex } from '../store/search-index.js';
import { duplicatesAmong, removedCopies } from './dedupe.js';
import { survey, type Target } from './survey.js';

/** A file that stated no id goes by its name, which says more in a graph than a hash does. */
function nameOf({ id, fields }: CorpusRecord): string | number {
  return (
    (isDerivedId(id, fields) && fields.opening !== undefined && textIn(fields, 'file')) ||
    (fields.id as string | number)
  );
}

export function citationGraph(target: Target): CitationGraph {
  const papers: (Node & { authors: string[]; isCitable: boolean })[] = [];
  const titles = new Titles();
  const { ids, groups, recordAt } = survey(target, (record, paper) => {
    // A title that was cut from a text would keep all of that text in memory.
    const { title, authors } = structuredClone({ title: paper.title ?? '', authors: paper.authors });
    const citable = isCitable(title, LEARNED_PARTS.titleScorer);
    if (citable) titles.add(title);
    papers.push({
      id: nameOf(record),
      title,
      authors,
      labels: record.labels,
      copies: 1 + removedCopies(record).length,
      citedBy: [],
      isCitable: citable,
    });
  });
  const nodeOf = [...papers];
  for (const alike of membersOf(groups)) {
    const placeOf = new Map(alike.map((place) => [ids[place], place]));
    for (const group of duplicatesAmong(alike.map(recordAt))) {
      const places = group.map(({ id }) => placeOf.get(id) as number);
      const node = papers[places[0]];
      node.copies = places.reduce((sum, place) => sum + papers[place].copies, 0);
      for (const place of places) nodeOf[place] = node;
    }
  }

  const index = new SearchIndex<{ place: number; reference: string }>();
  let references = 0;
  try {
    for (const place of papers.keys()) {
      if (place % 500 === 0) target.status(`the references of ${place} papers`);
      const { fields } = recordAt(place);
      for (const reference of fields.references
        ? stringsOf(fields.references)
        : paperOfRecord(fields, 'whole').references) {
        references++;
        const keys = titles.keysIn(reference);
        if (keys.length > 0) index.add({ place, reference }, keys);
      }
    }
    for (const [place, paper] of papers.entries()) {
      if (place % 500 === 0) target.status(`the citations of ${place} papers`);
      const node = nodeOf[place];
      const cited = { letters: lettersOf(paper.title), surnames: surnamesOf(paper) };
      const hits = paper.isCitable ? index.search([[titleKey(cited.letters)]]) : [];
      const citing = hits.filter((hit) => nodeOf[hit.place] !== node && cites(hit.reference, cited));
      node.citedBy = [...new Set([...node.citedBy, ...citing.map((hit) => nodeOf[hit.place])])];
    }
  } finally {
    index.close();
  }
  return { nodes: [...new Set(nodeOf)], references, skippedTitles: papers.filter((paper) => !paper.isCitable).length };
}
