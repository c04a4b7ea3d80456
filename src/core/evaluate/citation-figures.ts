// The figures of a citation graph, as in Zhou 2016, Table 7 and Figures 6 and 7.

export interface Node {
  id: string | number;
  title: string;
  labels: string[];
  /** How many duplicate documents the node stands for. */
  copies: number;
  citedBy: Node[];
}

export interface CitationGraph {
  nodes: Node[];
  references: number;
  /** How many papers cannot be cited, because their title is missing, is short or fails the title check. */
  skippedTitles: number;
}

export interface GraphFigures extends Omit<CitationGraph, 'nodes'> {
  papers: number;
  /** How many papers cite another or are cited. */
  nodes: number;
  edges: number;
  /** The number of edges divided by the number of nodes. */
  meanDegree: number;
  mostCited: { id: Node['id']; title: string; citations: number }[];
}

const MOST_CITED = 10;
const PLOTTED_LABELS = 10;

export function graphFigures({ nodes, ...counts }: CitationGraph): GraphFigures {
  const cited = nodes.filter(({ citedBy }) => citedBy.length > 0).sort((a, b) => b.citedBy.length - a.citedBy.length);
  const joined = new Set(cited.flatMap((node) => [node, ...node.citedBy])).size;
  const edges = cited.reduce((sum, { citedBy }) => sum + citedBy.length, 0);
  const mostCited = cited
    .slice(0, MOST_CITED)
    .map(({ id, title, citedBy }) => ({ id, title, citations: citedBy.length }));
  return { papers: nodes.length, ...counts, nodes: joined, edges, meanDegree: edges / Math.max(1, joined), mostCited };
}

function groupNodes<Key>(nodes: readonly Node[], toKeys: (node: Node) => Key[]): [Key, Node[]][] {
  const groups = new Map<Key, Node[]>();
  for (const node of nodes) for (const key of toKeys(node)) if (!groups.get(key)?.push(node)) groups.set(key, [node]);
  return [...groups];
}

/** For the commonest labels, how many papers have each number of citations. */
export function inDegrees({ nodes }: CitationGraph): { label: string; citations: number; papers: number }[] {
  return groupNodes(nodes, ({ labels }) => (labels.length > 0 ? labels : ['(unlabelled)']))
    .sort((a, b) => b[1].length - a[1].length)
    .slice(0, PLOTTED_LABELS)
    .flatMap(([label, members]) =>
      groupNodes(members, ({ citedBy }) => [citedBy.length]).map(([citations, { length }]) => ({
        label,
        citations,
        papers: length,
      })),
    );
}

/** The mean number of citations of the papers, grouped by their number of copies. */
export function citationsByCopies({ nodes }: CitationGraph): { copies: number; citations: number; papers: number }[] {
  return groupNodes(nodes, ({ copies }) => [copies])
    .map(([copies, members]) => ({
      copies,
      citations: members.reduce((sum, { citedBy }) => sum + citedBy.length, 0) / members.length,
      papers: members.length,
    }))
    .sort((a, b) => a.copies - b.copies);
}
