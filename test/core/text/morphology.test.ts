import { expect, it } from 'vitest';
import { loadMorphology } from '../../../src/core/text/morphology.js';

it.each([
  ['de', 'häuser', 'haus'],
  ['es', 'bibliotecas', 'biblioteca'],
  ['fr', 'bibliothèques', 'bibliothèque'],
  ['it', 'libri', 'libro'],
  ['nl', 'boeken', 'boek'],
  ['no', 'bilene', 'bil'],
  ['pt', 'livros', 'livro'],
  ['ru', 'книги', 'книга'],
  ['sv', 'bilarna', 'bil'],
  ['uk', 'книги', 'книга'],
])('gives two forms of a word one stem in %s', (language, one, other) => {
  const { stem } = loadMorphology(language);
  expect(stem(one)).toBe(stem(other));
  expect(other.slice(0, 3)).toBe(stem(other).slice(0, 3));
});
