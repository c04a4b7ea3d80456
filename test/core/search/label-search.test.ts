import { expect, it } from 'vitest';
import { LabelSearch } from '../../../src/core/search/label-search.js';

it('ranks labels by how well a name fits, and then by their papers', () => {
  const labels = [
    { label: 'a', name: 'Überlernen' },
    { label: 'b', name: 'Tiefes Lernen' },
    { label: 'c', name: 'Lernende' },
    { label: 'd', synonyms: ['LERNEN'] },
    { label: 'e', names: { de: 'Lernende Systeme' } },
  ];
  const search = new LabelSearch(labels);
  const find = (query) =>
    search
      .find(query, (place) => place)
      .map((place) => labels[place].label)
      .join('');
  expect(['lernen', 'uber', 'syst  lern', 'nothing', ''].map(find)).toEqual(['decba', 'a', 'e', '', 'edcba']);
});
