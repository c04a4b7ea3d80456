// Names and affiliations as TEI.
import type { Person } from '../../paper/record.js';
import type { Affiliation } from '../../segment/front/parse-byline.js';
import { element, textElement } from '../xml.js';

/** Pass `xmlns` if the element is sent alone, outside a TEI document. */
export function personName({ given, family }: Person, xmlns?: string): string {
  const [first, ...middle] = given?.split(' ') ?? [];
  return element(
    'persName',
    { xmlns },
    textElement('forename', { type: 'first' }, first),
    textElement('forename', { type: 'middle' }, middle.join(' ')),
    textElement('surname', {}, family),
  );
}

/** `raw` is the affiliation as it was printed. */
export function affiliation({ organisations, address }: Affiliation, key?: string, raw?: string): string {
  const lines = address.map(({ type, text, code }) => textElement(type, { key: code }, text));
  return element(
    'affiliation',
    { key },
    textElement('note', { type: 'raw_affiliation' }, raw),
    organisations.map(({ type, name }) => textElement('orgName', { type }, name)),
    lines.length > 0 ? element('address', {}, lines) : '',
  );
}
