import { expect, it } from 'vitest';
import { fnv1aHash } from '../../../src/core/text/hash.js';
import { WordScanner } from '../../../src/core/text/word-scanner.js';
import { splitWords } from '../../../src/core/text/words.js';

it('scans a long text of more words than its table holds, wherever the kernel must stop', () => {
  const words = Array.from({ length: 140_000 }, (_, i) => (i * 7919).toString(36) + (i % 5000 === 0 ? 'é' : ''));
  const text = `${words.join(' ')} ${words.join('-')} ${'a '.repeat(20_000)}${words.join(' ')}`;
  const scanner = new WordScanner(fnv1aHash);
  scanner.scan(text);
  expect(scanner.take().join()).toBe(
    splitWords(text)
      .map((word) => fnv1aHash(word))
      .join(),
  );
});
