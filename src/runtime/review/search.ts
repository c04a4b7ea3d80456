// Finding a corpus's papers.
import type { Node } from '../../core/evaluate/citation-figures.js';
import { sparseRow } from '../../core/features/sparse.js';
import { scoreRow, similarityHyperplane } from '../../core/learn/review/paper-space.js';
import { parseQuery } from '../../core/search/query.js';
import { makeSnippet } from '../../core/search/snippet.js';
import type { CorpusStore } from '../store/corpora.js';
import { noSuchPaper } from '../store/decisions.js';
import { DEFAULT_PAGE_LIMIT, paginateRanking } from '../store/paging.js';
import type { LoadedCorpus } from './loaded-corpus.js';
import type { PapersQuery, ReviewAnswer } from './schemas.js';

function mostAlike(corpus: LoadedCorpus, rows: readonly number[], targetRow: number): number[] {
  const { space } = corpus.survey;
  const like = similarityHyperplane(space, [[sparseRow(space.vectors, targetRow), 1]]);
  const scores = Float32Array.from(corpus.keys.keys(), (row) => scoreRow(space, like, row));
  return rows.filter((row) => row !== targetRow).sort((a, b) => scores[b] - scores[a]);
}

const graphs = new WeakMap<LoadedCorpus, Node[]>();

/** For each row, its node in the citation graph, which its duplicates share. */
async function citationNodes(corpora: CorpusStore, name: string, corpus: LoadedCorpus): Promise<Node[]> {
  const cached = graphs.get(corpus);
  if (cached) return cached;
  // Imported lazily, since it loads the code that parses papers, which no other search needs.
  const { citationGraph } = await import('../corpora/citations.js');
  const { nodesById } = await citationGraph({ corpora, snapshot: corpora, corpus: name, status: () => {} });
  const nodes = corpus.keys.map(({ id }) => nodesById.get(id) as Node);
  graphs.set(corpus, nodes);
  return nodes;
}

export async function findPapers(
  corpora: CorpusStore,
  name: string,
  corpus: LoadedCorpus,
  asked: PapersQuery,
): Promise<ReviewAnswer<'papers'>> {
  const { q, label, unlabelled, id, like, cites, citedBy, limit = DEFAULT_PAGE_LIMIT, after = 0 } = asked;
  const rowNamed = (paper: string): number => {
    const row = corpus.findRow(paper);
    if (row === undefined) throw noSuchPaper(name, paper);
    return row;
  };
  const query = q?.trim() ? parseQuery(q) : undefined;
  const [wanted, named] = [label && corpus.respell(label), id && corpus.findRow(id)];
  const [cited, citing] = [cites, citedBy].map((paper) => (paper ? rowNamed(paper) : undefined));
  const nodes = cites || citedBy ? await citationNodes(corpora, name, corpus) : [];
  const citers = cited !== undefined && new Set(nodes[cited].citedBy);
  const isWanted = (row: number): boolean =>
    (!wanted || corpus.labels[row].includes(wanted)) &&
    (unlabelled === undefined || unlabelled === (corpus.labels[row].length === 0)) &&
    (!id || row === named) &&
    (!citers || citers.has(nodes[row])) &&
    (citing === undefined || nodes[row].citedBy.includes(nodes[citing]));
  const listed = (row: number): ReviewAnswer<'papers'>['papers'][number] => ({
    ...corpus.listed(row),
    snippet: query ? makeSnippet(query, corpus.searchable(row)) : null,
  });

  const found = query ? corpus.search(query) : [...corpus.keys.keys()];
  if (like || query) {
    const { items, total, next } = paginateRanking(
      like ? mostAlike(corpus, found, rowNamed(like)) : found,
      isWanted,
      asked,
    );
    return { papers: items.map(listed), total, next };
  }
  // The cursor is a paper's number, not an offset, so labelling the papers of one page does not make the next skip any.
  const rows = found.filter(isWanted);
  const rest = rows.filter((row) => corpus.keys[row].number > after);
  const next = rest.length > limit ? corpus.keys[rest[limit - 1]].number : null;
  return { papers: rest.slice(0, limit).map(listed), total: rows.length, next };
}
