// `corpus citations`: the graph of which papers of a corpus cite which, with duplicates as one node.
import type { CitationGraph, Node } from '../evaluate/citation-figures.js';
import { cites, isCitable, Titles } from '../match/citations.js';
import { membersOf } from '../match/duplicates.js';
import { titleKey } from '../match/head.js';
import { lettersOf, surnamesOf } from '../match/names.js';
import { LEARNED_PARTS } from '../read/learned-parts.js';
import { SearchIndex } from '../store/search-index.js';
import { bestFirst, removedCopies } from './dedupe.js';
import { paperOfRecord, stringsOf } from './paper-record.js';
import { idOf } from './record.js';
import { survey, type Target } from './survey.js';

export function citationGraph(target: Target): CitationGraph {
  const papers: (Node & { authors: string[]; isCitable: boolean })[] = [];
  const titles = new Titles();
  const { groups, recordAt } = survey(target, (record, paper) => {
    // A title that was cut from a text would keep all of that text in memory.
    const { title, authors } = structuredClone({ title: paper.title ?? '', authors: paper.authors });
    const citable = isCitable(title, LEARNED_PARTS.titleScorer);
    if (citable) titles.add(title);
    papers.push({
      id: idOf(record),
      title,
      authors,
      labels: record.labels,
      copies: 1 + removedCopies(record).length,
      citedBy: [],
      isCitable: citable,
    });
  });
  const nodeOf = [...papers];
  for (const places of membersOf(groups)) {
    const node = papers[bestFirst(places.map((place) => ({ place, record: recordAt(place) })))[0].place];
    node.copies = places.reduce((sum, place) => sum + papers[place].copies, 0);
    for (const place of places) nodeOf[place] = node;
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
