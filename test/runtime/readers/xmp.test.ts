import { expect, it } from 'vitest';
import { readXmp } from '../../../src/runtime/readers/xmp.js';

const packet = (description) => `<x:xmpmeta><rdf:RDF>${description}</rdf:RDF></x:xmpmeta>`;

it("reads the document's own packet, as elements or attributes, and not a figure's", () => {
  const documentPacket = packet(`<rdf:Description prism:volume="12"><dc:format>application/pdf</dc:format>
    <dc:title><rdf:Alt><rdf:li>Trees &amp; Roads</rdf:li></rdf:Alt></dc:title>
    <dc:creator><rdf:Seq><rdf:li>Jane Doe</rdf:li><rdf:li>José Roe</rdf:li></rdf:Seq></dc:creator>
    <prism:doi>10.5555/joe.1</prism:doi></rdf:Description>`);
  const figure = packet(
    '<rdf:Description><dc:format>image/jpeg</dc:format><dc:title>Figure 1</dc:title></rdf:Description>',
  );
  expect(readXmp(Buffer.from(`%PDF-1.7\n${figure}${documentPacket}${figure}`))).toEqual({
    title: 'Trees & Roads',
    authors: 'Jane Doe; José Roe;',
    volume: '12',
    doi: '10.5555/joe.1',
  });
});

it('gives nothing for a file with no packet, or with one that is cut off', () => {
  expect(['%PDF-1.7', '<rdf:RDF><prism:volume>12'].map((text) => readXmp(Buffer.from(text)))).toEqual([{}, {}]);
});
