// Renders a citation graph's figures as one HTML page.
import { type CitationGraph, citationsByCopies, graphFigures, inDegrees } from './citation-figures.js';
import { element, page, table } from './page.js';
import { SIZE, toSvg } from './plots.js';

export async function writeCitationReport(corpus: string, graph: CitationGraph): Promise<string> {
  const { papers, nodes, edges, meanDegree, mostCited } = graphFigures(graph);
  const degrees = await toSvg({
    ...SIZE,
    title: 'In-degree distribution for each label',
    data: { values: inDegrees(graph) },
    mark: { type: 'line', point: true },
    encoding: {
      x: { field: 'citations', type: 'quantitative', scale: { type: 'symlog' }, axis: { tickMinStep: 1 } },
      y: { field: 'papers', type: 'quantitative', scale: { type: 'log' } },
      color: { field: 'label', type: 'nominal', title: null, legend: { orient: 'bottom', columns: 4 } },
    },
  });
  const byCopies = await toSvg({
    ...SIZE,
    title: 'Citations against duplicate count',
    data: { values: citationsByCopies(graph) },
    mark: { type: 'line', point: true },
    encoding: {
      x: { field: 'copies', type: 'quantitative', title: 'copies of the paper', axis: { tickMinStep: 1 } },
      y: { field: 'citations', type: 'quantitative', title: 'mean citations' },
    },
  });
  return page(`Citations in ${corpus}`, [
    table([
      ['papers', 'nodes with an edge', 'edges', 'mean degree'],
      [`${papers}`, `${nodes}`, `${edges}`, meanDegree.toFixed(2)],
    ]),
    degrees,
    byCopies,
    element('h2', 'Most cited'),
    table([
      ['citations', 'id', 'title'],
      ...mostCited.map(({ citations, id, title }) => [`${citations}`, `${id}`, title]),
    ]),
  ]);
}
