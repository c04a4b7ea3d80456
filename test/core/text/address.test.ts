import { expect, it } from 'vitest';
import { addressParts } from '../../../src/core/text/address.js';

it.each([
  [
    '1 Sample Street, Springfield, IL 62701, U.S.A.',
    'addrLine 1 Sample Street; settlement Springfield; region IL; postCode 62701; country U.S.A. US',
  ],
  ['D-12345 Musterstadt Germany', 'settlement Musterstadt; postCode D-12345; country Germany DE'],
  ['Sampleton AB1 2CD, UK', 'settlement Sampleton; postCode AB1 2CD; country UK GB'],
  ['Santa Fe, New Mexico', 'settlement Santa Fe; region New Mexico'],
])('splits the address %s into its parts', (address, expected) => {
  const parts = addressParts(address.split(', ')).map(({ type, text, code = '' }) => `${type} ${text} ${code}`.trim());
  expect(parts.join('; ')).toBe(expected);
});
