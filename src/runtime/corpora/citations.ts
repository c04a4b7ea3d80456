// `corpus citations`: the graph of which papers of a corpus cite which, with duplicates as one node.
import type { CitationGraph, Node } from '../../core/evaluate/citation-figures.js';
import { cites, Titles } from '../../core/match/citations.js';
import { listGroupMembers } from '../../core/match/duplicates.js';
import { titleKey } from '../../core/match/head.js';
import { extractSurnames, toLetterKey } from '../../core/match/names.js';
import { fieldText } from '../../core/records/fields.js';
import { isDerivedId } from '../../core/records/ids.js';
import type { CorpusRecord } from '../store/papers.js';
import { SearchIndex } from '../store/search-index.js';
import { duplicatesAmong, removedCopies } from './dedupe.js';
import { readEach, type SurveyedCorpus, survey } from './survey.js';

/**
 * A node's name. A paper from a file with no stated id gets the file's name, which is more readable than its hash id.
 */
function nodeName({ id, fields }: CorpusRecord): string | number {
  return (
    (isDerivedId(id, fields) && fields.opening !== undefined && fieldText(fields, 'file')) ||
    (fields.id as string | number)
  );
}

export async function citationGraph(target: SurveyedCorpus): Promise<CitationGraph & { nodesById: Map<string, Node> }> {
  const papers: (Node & { authors: readonly string[]; isCitable: boolean })[] = [];
  const titles = new Titles();
  const { ids, groups, identities, recordAt } = await survey(target, 'work', (record, { identity, isCitable }) => {
    const [title, authors] = [identity.title ?? '', identity.authors];
    if (isCitable) titles.add(title);
    papers.push({
      id: nodeName(record),
      title,
      authors,
      labels: record.labels,
      copies: 1 + removedCopies(record).length,
      citedBy: [],
      isCitable,
    });
  });
  const nodeByPaper = [...papers];
  for (const alike of listGroupMembers(groups)) {
    const indexById = new Map(alike.map((index) => [ids[index], index]));
    for (const group of duplicatesAmong(alike.map(recordAt), identities)) {
      const indexes = group.map(({ id }) => indexById.get(id) as number);
      const node = papers[indexes[0]];
      node.copies = indexes.reduce((sum, index) => sum + papers[index].copies, 0);
      for (const index of indexes) nodeByPaper[index] = node;
    }
  }

  const searchIndex = new SearchIndex<{ index: number; reference: string }>();
  let references = 0;
  try {
    await readEach(target, 'references', (_, paperReferences, index) => {
      references += paperReferences.length;
      for (const reference of paperReferences) {
        const keys = titles.keysIn(reference);
        if (keys.length > 0) searchIndex.add({ index, reference }, keys);
      }
    });
    for (const [index, paper] of papers.entries()) {
      if (index % 500 === 0) target.status(`the citations of ${index} papers`);
      const node = nodeByPaper[index];
      const cited = { letters: toLetterKey(paper.title), surnames: extractSurnames(paper) };
      const hits = paper.isCitable ? searchIndex.search([[titleKey(cited.letters)]]) : [];
      const citing = hits.filter((hit) => nodeByPaper[hit.index] !== node && cites(hit.reference, cited));
      node.citedBy = [...new Set([...node.citedBy, ...citing.map((hit) => nodeByPaper[hit.index])])];
    }
  } finally {
    searchIndex.close();
  }
  return {
    nodesById: new Map(ids.map((id, index) => [id, nodeByPaper[index]])),
    nodes: [...new Set(nodeByPaper)],
    references,
    skippedTitles: papers.filter((paper) => !paper.isCitable).length,
  };
}
