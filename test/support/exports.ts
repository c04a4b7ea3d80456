// Writes papers in the export formats of reference managers and databases, and packs files into archives.
import { gzipSync } from 'node:zlib';
import { stringify } from 'csv-stringify/sync';
import { zipSync } from 'fflate';
import { pack } from 'tar-stream';
import writeWorkbook from 'write-excel-file/node';

const wrapped = (text, indent) => text.replace(/(.{25,}?) /g, `$1\n${indent}`);
const each = (values, write) => values.map(write).join('');
const tex = (text) =>
  text.replace(/[{}]/g, '\\$&').replaceAll('ö', '{\\"o}').replaceAll('é', "\\'{e}").replaceAll('α', '$\\alpha$');
export const xmlText = (text) => text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('"', '&quot;');

export const writeJats = ({ title, abstract }) =>
  `<?xml version="1.0"?>\n<article><front><article-meta><title-group><article-title>${xmlText(title)}</article-title></title-group><abstract><p>${xmlText(abstract)}</p></abstract></article-meta></front></article>`;
export const writeLandingPage = ({ title, abstract }) =>
  `<!doctype html><meta name="citation_title" content="${xmlText(title)}"><meta name="citation_abstract" content="${xmlText(abstract)}">`;

/** For each format, the text before the records and a function that writes one record. Import needs no option. */
export const EXPORTERS = {
  'RIS of EndNote': [
    '\ufeff',
    (p) =>
      `TY  - JOUR\r\n${each(p.authors, (name) => `AU  - ${name}\r\n`)}TI  - ${p.title}\r\nAB  - ${p.abstract}\r\nKW  - ${p.labels.join('\r\n')}\r\nID  - 1\r\nER  - \r\n\r\n`,
  ],
  'RIS of Ovid': [
    `Database: Embase\nSearch Strategy:\n${'1  lawn.mp. [mp=title, abstract, heading word] (9)\n'.repeat(40)}\n`,
    (p, i) =>
      `${i + 1}. \nDB  - Embase\nTY  - JOUR\nT1  - ${p.title}\n${each(p.authors, (name) => `A1  - ${name}\n`)}N2  - ${wrapped(p.abstract, '')}\nKW  - ${p.labels.join('; ')}\nER  - \nLink to the Ovid Full Text or citation: https://example.org/${i}\n\n`,
  ],
  PubMed: [
    '',
    (p, i) =>
      `PMID- ${90000000 + i}\nTI  - ${wrapped(p.title, '      ')}\nAB  - ${wrapped(p.abstract, '      ')}\n${each(p.authors, (name) => `FAU - ${name}\nAU  - Short A\n`)}${each(p.labels, (label, at) => (at ? `OT  - ${label}\n` : `MH  - ${label}/*methods\n`))}\n`,
  ],
  'Web of Science': [
    'FN Clarivate Analytics Web of Science\nVR 1.0\n',
    (p, i) =>
      `PT J\nAF ${p.authors.join('\n   ')}\nTI ${wrapped(p.title, '   ')}\nDE ${p.labels.join('; ')}\nID OTHER; WORDS\nAB ${wrapped(p.abstract, '   ')}\nUT WOS:${i}\nER\n\n`,
  ],
  EndNote: [
    '',
    (p) =>
      `%0 Journal Article\n${each(p.authors, (name) => `%A ${name}\n`)}%T ${p.title}\n%X ${p.abstract}\n%F key\n%K ${p.labels.join('\n')}\n\n`,
  ],
  'RefWorks tagged': [
    '',
    (p) =>
      `RT Journal Article\nSR Electronic(1)\n${each(p.authors, (name) => `A1 ${name}\n`)}T1 ${p.title}\nAB ${p.abstract}\n${each(p.labels, (label) => `K1 ${label}\n`)}\n`,
  ],
  'BibTeX of Scopus': [
    'Scopus\nEXPORT DATE: 1 May 2024\n\n',
    (p) =>
      `@ARTICLE{Van Döe,J2020,\nauthor={${tex(p.authors.join(' and '))}},\ntitle={${tex(p.title)}},\nfunding_text 1={None},\nabstract={${tex(p.abstract)} © 2020 Example Press. All rights reserved.},\nkeywords={${tex(p.labels.join(';  '))}},\n}\n\n`,
  ],
  'BibTeX of Web of Science': [
    '\n',
    (p, i) =>
      `@article{ WOS:${i},\nAuthor = {${tex(p.authors.join(' and\n   '))}},\nTitle = {{${wrapped(tex(p.title), '   ')}}},\nEarly Access Date = {{NOV 2018}},\nAbstract = {{${wrapped(tex(p.abstract), '')}}},\nKeywords = {{${tex(p.labels.join('; '))}}},\n}\n\n`,
  ],
  'CSV of pandas': [
    ',title,abstract,authors,labels\n',
    (p, i) => stringify([[i, p.title, p.abstract, `${p.authors.join(';')};`, `['${p.labels.join("' '")}']`]]),
  ],
  'CSV of R': [
    '"","title","abstract","authors","labels"\n',
    (p, i) =>
      stringify([[i, p.title, p.abstract, `${p.authors.join(';')};`, `c("${p.labels.join('", "')}")`]], {
        quoted: true,
      }),
  ],
  'TSV of RefWorks': [
    'Authors, Primary\tTitle Primary\tAbstract\tClassification\n',
    (p) => `${p.authors.join(';')};\t${p.title}\t${p.abstract}\t${p.labels.join(';')}\n`,
  ],
  'JSON Lines of Annif': [
    '',
    ({ labels, ...p }) => `${JSON.stringify({ ...p, subjects: labels.map((uri) => ({ uri, label: 'A name' })) })}\n`,
  ],
};

export const writeExport = (name, papers) => EXPORTERS[name][0] + each(papers, EXPORTERS[name][1]);

export const writeXlsx = (papers) =>
  writeWorkbook([
    ['Title', 'Abstract', 'Authors', 'Labels'],
    ...papers.map((p) => [p.title, p.abstract, `${p.authors.join(';')};`, p.labels.join(';')]),
  ]).toBuffer();

/** Each packing function takes an object that maps file names to contents. */
export const packZip = (files, level = 6) =>
  Buffer.from(
    zipSync(Object.fromEntries(Object.entries(files).map(([name, it]) => [name, Buffer.from(it)])), { level }),
  );

export async function packTar(files) {
  const archive = pack();
  for (const [name, content] of Object.entries(files)) archive.entry({ name }, Buffer.from(content));
  archive.finalize();
  const chunks = [];
  for await (const chunk of archive) chunks.push(chunk);
  return Buffer.concat(chunks);
}

export function warcRecord(type, url, http, body = '') {
  const block = Buffer.concat([Buffer.from(`${http}\r\n\r\n`), Buffer.from(body)]);
  const head = `WARC/1.0\r\nWARC-Type: ${type}\r\nWARC-Target-URI: ${url}\r\nContent-Type: application/http; msgtype=${type}\r\nContent-Length: ${block.length}\r\n\r\n`;
  return Buffer.concat([Buffer.from(head), block, Buffer.from('\r\n\r\n')]);
}

/** Packs a WARC in which each record is gzipped separately, as crawlers write it. */
export const packWarc = (files) =>
  Buffer.concat(
    Object.entries(files)
      .flatMap(([name, body]) => [
        warcRecord('request', `https://example.org/${name}`, 'GET / HTTP/1.1'),
        warcRecord('response', `https://example.org/${name}`, 'HTTP/1.1 200 OK', body),
      ])
      .map((record) => gzipSync(record)),
  );
