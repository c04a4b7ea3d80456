import { expect, it } from 'vitest';
import { fixed, signed } from '../../web/wording.js';

it('shows no minus before a zero', () => {
  expect([fixed(-0.0001), signed(0.0001), signed(0.01), signed(-0.01)]).toEqual(['0.000', '0.000', '+0.010', '-0.010']);
});
