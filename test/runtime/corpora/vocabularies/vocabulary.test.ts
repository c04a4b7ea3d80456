import { gzipSync } from 'node:zlib';
import { afterAll, describe, expect, it } from 'vitest';
import { readVocabulary } from '../../../../src/runtime/corpora/vocabularies/vocabulary.js';
import { expectProblem, makeForm, startService } from '../../../support/service.js';

const [X, SKOS, RDF] = [
  'http://example.org/',
  'http://www.w3.org/2004/02/skos/core#',
  'http://www.w3.org/1999/02/22-rdf-syntax-ns#',
];
const [DEPRECATED, REPLACED] = ['http://www.w3.org/2002/07/owl#deprecated', 'http://purl.org/dc/terms/isReplacedBy'];

const TURTLE = `# A comment comes first.
@prefix skos: <${SKOS}> .
@prefix : <${X}> .
:all a skos:ConceptScheme ; skos:prefLabel "Everything"@en .
:animals a skos:Concept ; skos:prefLabel "Animals"@en, "Tiere"@de ; skos:narrower :birds .
:birds a skos:Concept ; skos:prefLabel "Vögel"@DE, "Birds"@en ; skos:altLabel "Aves" ; skos:notation "598" ; skos:broader :animals .
:fowl a skos:Concept ; skos:prefLabel "Fowl"@en ; <${DEPRECATED}> true ; <${REPLACED}> :birds .
`;
const TRIPLES = [
  ['all', `<${RDF}type> <${SKOS}ConceptScheme>`],
  ...['animals', 'birds', 'fowl'].map((name) => [name, `<${RDF}type> <${SKOS}Concept>`]),
  ['birds', `<${SKOS}prefLabel> "V\\u00F6gel"@de`],
  ['animals', `<${SKOS}prefLabel> "Animals"@en`],
  ['birds', `<${SKOS}prefLabel> "Birds"@en`],
  ['animals', `<${SKOS}prefLabel> "Tiere"@de`],
  ['birds', `<${SKOS}hiddenLabel> "Aves"`],
  ['birds', `<${SKOS}notation> "598"`],
  ['animals', `<${SKOS}narrower> <${X}birds>`],
  ['fowl', `<${DEPRECATED}> "true"^^<http://www.w3.org/2001/XMLSchema#boolean>`],
  ['birds', `<http://purl.org/dc/terms/replaces> <${X}fowl>`],
].map(([name, rest]) => `<${X}${name}> ${rest} .\n`);
const XML = `<?xml version="1.0"?>
<!DOCTYPE rdf:RDF [<!ENTITY x "${X}">]>
<rdf:RDF xmlns:rdf="${RDF}" xmlns:skos="${SKOS}" xmlns:xl="http://www.w3.org/2008/05/skos-xl#"
    xmlns:owl="http://www.w3.org/2002/07/owl#" xmlns:dct="http://purl.org/dc/terms/">
  <skos:Concept rdf:about="&x;animals">
    <skos:prefLabel xml:lang="en">Animals</skos:prefLabel>
    <xl:prefLabel><xl:Label><xl:literalForm xml:lang="de">Tiere</xl:literalForm></xl:Label></xl:prefLabel>
  </skos:Concept>
  <rdf:Description rdf:about="&x;birds">
    <rdf:type rdf:resource="${SKOS}Concept"/>
    <skos:prefLabel xml:lang="de">Vögel</skos:prefLabel><skos:prefLabel xml:lang="en">Birds</skos:prefLabel>
    <skos:altLabel>Aves</skos:altLabel><skos:notation>598</skos:notation><skos:broader rdf:resource="&x;animals"/>
  </rdf:Description>
  <skos:Concept rdf:about="&x;fowl"><owl:deprecated>true</owl:deprecated><dct:isReplacedBy rdf:resource="&x;birds"/></skos:Concept>
</rdf:RDF>`;

const ANIMALS = { label: `${X}animals`, name: 'Animals', names: { en: 'Animals', de: 'Tiere' } };
const BIRDS = { label: `${X}birds`, name: 'Birds', names: { en: 'Birds', de: 'Vögel' }, notation: '598' };
const SCHEME = {
  labels: [ANIMALS, { ...BIRDS, synonyms: ['Aves'], broader: [`${X}animals`] }],
  deprecated: [{ label: `${X}fowl`, replacedBy: [`${X}birds`] }],
};

/** In pieces of seven bytes, which cut characters in two. */
function read(content, charset?) {
  const bytes = Buffer.from(content);
  async function* chunks() {
    for (let at = 0; at < bytes.length; at += 7) yield bytes.subarray(at, at + 7);
  }
  return readVocabulary({ chunks: chunks(), charset });
}

describe('reading a vocabulary', () => {
  it.each([
    ['Turtle', TURTLE],
    ['N-Triples in any order', TRIPLES.join('')],
    ['RDF/XML with entities and SKOS-XL', XML],
    ['gzipped Turtle', gzipSync(TURTLE)],
    ['Turtle from Windows', Buffer.from(`\ufeff${TURTLE.replaceAll('\n', '\r\n')}`, 'utf16le')],
    ['JSON', JSON.stringify(SCHEME)],
  ])('gives the same scheme for %s', async (_, content) => {
    expect(await read(content)).toEqual(SCHEME);
  });

  it.each([',', ';'])("reads Annif's CSV with %j, in which a subject with no name is deprecated", async (delimiter) => {
    const rows = [
      'uri,notation,label_en,label_de',
      `${X}animals,,Animals,Tiere`,
      `<${X}birds>,598,"Birds",Vögel`,
      `${X}fowl,,,`,
      ',,,',
    ];
    expect(await read(rows.join('\r\n').replaceAll(',', delimiter))).toEqual({
      labels: [ANIMALS, BIRDS],
      deprecated: [{ label: `${X}fowl`, replacedBy: [] }],
    });
  });

  it("reads Annif's TSV with its notations, and takes a second name for a synonym", async () => {
    expect(await read(`<${X}a>\t"A thing"\t1.10\r\n<${X}b>\tOther\0\n<${X}a>\tAlias\n`)).toEqual({
      labels: [
        { label: `${X}a`, name: 'A thing', notation: '1.10', synonyms: ['Alias'] },
        { label: `${X}b`, name: 'Other' },
      ],
    });
  });

  it.each([
    [TURTLE.slice(0, -20), /not valid Turtle.*line 7/],
    [XML.slice(0, XML.indexOf('<skos:Concept rdf:about="&x;fowl"')), /breaks off/],
    [XML.replace('</rdf:Description>', ''), /not valid RDF\/XML/],
    [`@prefix : <${X}> .\n:a :b :c .`, /fewer than two subjects that are a skos:Concept/],
    ['id,label_en\n1,One\n2,Two', /no column "uri"/],
    [`uri,label_en\n${X}a,Salt, pepper\n${X}b,Other`, /Row 2 has more cells/],
    ['Some prose.', /Line 1 is no subject/],
    [Buffer.from(TURTLE, 'latin1'), /not valid utf-8/],
  ])('names the cause where it cannot: %#', async (content, cause) => {
    await expect(read(content)).rejects.toThrow(cause);
  });
});

describe("a corpus's vocabulary", async () => {
  const api = await startService({}, { shipped: null });
  afterAll(api.stop);
  const paper = (id, ...labels) => ({ id, title: `The paper ${id}`, labels });
  const labelsIn = async (corpus) =>
    Object.fromEntries(
      (await api.admin('GET', `/corpora/${corpus}/documents`)).body.map(({ id, labels }) => [id, labels]),
    );

  it('keeps a record without the subjects that it lacks, and counts those in one warning', async () => {
    expect((await api.admin('PUT', '/corpora/zoo/labels', makeForm(['file', TURTLE, 'zoo.ttl']))).body).toEqual(SCHEME);
    const rows = [
      paper('a', `${X}animals`, `${X}gone`),
      paper('b', `${X}gone`, `${X}lost`),
      paper('c', `${X}fowl`),
      paper('d', 'vögel'),
    ];
    const { body } = await api.import('zoo', rows);
    expect(body).toMatchObject({ added: 4, skipped: 0, warnings: [{ code: 'unknown_labels' }] });
    expect(body.warnings[0].message).toMatch(/2 labels, given 3 times: ".*gone", ".*lost"/);
    expect(await labelsIn('zoo')).toEqual({ a: [`${X}animals`], b: [], c: [`${X}birds`], d: [`${X}birds`] });
    await api.import('zoo', [paper('a', `${X}gone`)]);
    expect((await labelsIn('zoo')).a).toEqual([`${X}animals`]);
  });

  it('may come after the papers, whose other labels stay stored and are left out of training', async () => {
    const papers = ['animals', 'birds', 'gone'].flatMap((name) =>
      [1, 2].map((n) => ({ ...paper(`${name}${n}`, X + name), abstract: `All about ${name}` })),
    );
    await api.import('late', papers);
    expect((await api.admin('PUT', '/corpora/late/labels', XML)).body.warnings).toMatchObject([
      { code: 'unknown_labels' },
    ]);
    expect((await api.retrain({ model: 'late' })).result.models[0].warnings).toMatchObject([
      { code: 'unknown_labels' },
    ]);
    expect((await api.get('/models/late')).body.labels.map(({ name }) => name)).toEqual(['Animals', 'Birds']);
    expect((await labelsIn('late')).gone1).toEqual([`${X}gone`]);
  });

  it('stays as it was when a new one cannot be read, and is not taken for papers', async () => {
    await api.admin('PUT', '/corpora/kept/labels', TURTLE);
    expectProblem(
      await api.admin('PUT', '/corpora/kept/labels', TURTLE.slice(0, -20)),
      422,
      'invalid_corpus',
      /not valid Turtle/,
    );
    expectProblem(
      await api.admin('POST', '/corpora/kept/documents', TURTLE),
      422,
      'invalid_corpus',
      /SKOS.*option: vocabulary/,
    );
    expect((await api.admin('GET', '/corpora/kept')).body.scheme).toEqual(SCHEME);
  });

  it('keeps apart labels that differ in case alone, and mends the case of others', async () => {
    await api.admin('PUT', '/corpora/cased/labels', { labels: ['id:aB', 'id:Ab', 'id:C'].map((label) => ({ label })) });
    await api.import('cased', [paper('a', 'id:Ab'), paper('b', 'id:aB', 'ID:c')]);
    expect(await labelsIn('cased')).toEqual({ a: ['id:Ab'], b: ['id:C', 'id:aB'] });
  });

  it('is stored whole when it is large, and undone', async () => {
    const labels = Array.from({ length: 4500 }, (_, n) => ({ label: `s${n}`, name: `Subject № ${n}` }));
    const { body } = await api.admin('PUT', '/corpora/large/labels', { labels, multiLabel: true });
    expect([body.labels.length, body.labelCount]).toEqual([500, 4500]);
    expect(api.service.corpora.scheme('large')).toEqual({ labels, multiLabel: true });
    await api.service.corpora.undo('large');
    expect((await api.admin('GET', '/corpora/large/labels')).body.total).toBe(0);
  });

  it("takes Annif's CSV of documents, whose URIs have spaces between them", async () => {
    await api.admin(
      'POST',
      '/corpora/csv/documents',
      `document_id,text,subject_uris\nd1,On birds,${X}birds <${X}animals>\n`,
    );
    expect(await labelsIn('csv')).toEqual({ d1: [`${X}animals`, `${X}birds`] });
  });
});
