import { expect, it } from 'vitest';
import { writeJats } from '../support/exports.js';
import { startImporting } from '../support/importing.js';
import { expectProblem } from '../support/service.js';

const { api, load } = await startImporting({}, {});
const cite = (n) => `<xref ref-type="bibr" rid="r${n}">${n}</xref>`;
const ARTICLE = `<?xml version="1.0" encoding="ISO-8859-1"?>
<!DOCTYPE article PUBLIC "-//NLM//DTD JATS (Z39.96) v1.2//EN" "JATS-archivearticle1.dtd">
<article><front><journal-meta><journal-title>Journal of Examples</journal-title></journal-meta><article-meta>
<article-id pub-id-type="doi">10.5555/joe.1</article-id>
<title-group><article-title>Watering <italic>Poa annua</italic> in caf\xe9s<xref ref-type="fn" rid="f">*</xref></article-title></title-group>
<contrib-group><contrib contrib-type="author"><contrib-id>https://orcid.org/0000-0002-1825-0097</contrib-id>
<name><surname>Doe</surname><given-names>Jane</given-names></name><email>jane@example.org</email><xref ref-type="aff" rid="a2"/></contrib>
<contrib contrib-type="author"><collab>The Lawn Group</collab></contrib>
<contrib contrib-type="editor"><name><surname>Roe</surname></name></contrib></contrib-group>
<aff id="a1">Elsewhere</aff><aff id="a2"><label>2</label><institution>Example University</institution><country>Utopia</country></aff>
<pub-date pub-type="epub"><year>2019</year></pub-date><pub-date pub-type="ppub"><year>2020</year></pub-date>
<volume>3</volume><issue>1</issue><fpage>1</fpage><lpage>9</lpage>
<abstract abstract-type="toc"><p>A teaser.</p></abstract>
<abstract><sec><title>Aim</title><p>To save 10<sup>4</sup> litres&nbsp;&amp; more.</p></sec></abstract><kwd-group><kwd>lawns</kwd></kwd-group>
</article-meta></front>
<body><sec><label>1.</label><title>Background</title><p>Lawns are
  dry [${cite(1)}&ndash;${cite(3)}].<fig><label>Fig. 1</label><caption><title>A lawn.</title><p>Dry.</p></caption></fig></p><p>Rain helps<sup>${cite(2)}</sup>.<fn><p>In May.</p></fn></p>
<sec><title>Aims</title><p>Few.</p></sec></sec><sec><title>Conclusions</title><p>Wait for rain.</p></sec></body>
<back><ref-list><ref id="r1"><element-citation><person-group><name><surname>Roe</surname><given-names>J</given-names></name></person-group>
<article-title>Dry lawns</article-title><source>Sample Lett</source><year>2001</year><volume>4</volume><fpage>11</fpage><lpage>15</lpage></element-citation></ref>
<ref id="r2"><label>2</label><mixed-citation>Major, M. (1999). Rain and gardens. Journal of Examples, 2(1), 1-9.</mixed-citation></ref>
<ref id="r3"><mixed-citation><name><surname>Doe</surname><given-names>J</given-names></name> (<year>2005</year>) <source>Grass</source>.</mixed-citation></ref></ref-list></back>
<sub-article><body><sec><title>Review</title></sec></body></sub-article></article>`;

it('gives the whole record of a JATS article', async () => {
  const { body } = await api.post('/segment', Buffer.from(ARTICLE, 'latin1'), 'application/xml');
  expect(body).toMatchObject({
    title: 'Watering Poa annua in cafés',
    authors: ['Jane Doe', 'The Lawn Group'],
    authorDetails: [
      {
        given: 'Jane',
        affiliations: ['Example University, Utopia'],
        email: 'jane@example.org',
        orcid: '0000-0002-1825-0097',
      },
      { given: null, affiliations: [] },
    ],
    abstract: 'Aim: To save 10⁴ litres & more.',
    keywords: ['lawns'],
    identifiers: { doi: '10.5555/joe.1' },
    publication: { venue: 'Journal of Examples', year: 2020, volume: '3', issue: '1', pages: '1–9' },
    sections: [
      {
        number: '1',
        role: 'introduction',
        text: 'Lawns are dry [1–3].\n\nRain helps².',
        citations: [
          { start: 15, end: 18, references: [0, 1, 2] },
          { start: 32, end: 33, references: [1] },
        ],
      },
      { heading: 'Aims', level: 2 },
      { role: 'conclusion', text: 'Wait for rain.' },
    ],
    references: [
      'Roe J. Dry lawns. Sample Lett. 2001;4:11–15.',
      expect.stringMatching(/^Major/),
      'Doe J (2005) Grass.',
    ],
    parsedReferences: [
      { title: 'Dry lawns', venue: 'Sample Lett' },
      { title: 'Rain and gardens', year: 1999 },
      { title: 'Grass' },
    ],
    captions: [{ kind: 'figure', number: '1', text: 'A lawn. Dry.' }],
    footnotes: [{ text: 'In May.' }],
  });
});

it('expands no entity and reads no file', async () => {
  const laughs = Array.from({ length: 30 }, (_, i) => `<!ENTITY e${i + 1} "&e${i};&e${i};">`).join('');
  const xml = writeJats({ title: 'TITLE', abstract: 'Dry.' })
    .replace(
      '<article>',
      `<!DOCTYPE article [<!ENTITY e0 "ha">${laughs}<!ENTITY own SYSTEM "${import.meta.url}">]><article>`,
    )
    .replace('TITLE', '&e30; &own;');
  expect((await api.post('/segment', Buffer.from(xml))).body.title).toBe('&e30; &own;');
});

it.each([
  [ARTICLE.slice(0, 900), 400, 'invalid_request', /XML ends inside/],
  [`<article><front>${'<p>'.repeat(100_000)}`, 400, 'invalid_request', /nested/],
  ['<?xml version="1.0"?><feed></feed>', 415, 'unsupported_type', /no JATS/],
])('names the fault of XML %#', async (xml, ...problem) => {
  expectProblem(await api.post('/segment', Buffer.from(xml)), ...problem);
});

it('imports each article of a set', async () => {
  const articles = ['A', 'B'].map((title) => writeJats({ title, abstract: title }).replace(/.*\n/, ''));
  const { records } = await load(
    `<?xml version="1.0"?>\n<pmc-articleset>${articles.join('\n')}</pmc-articleset>`,
    'label=a',
  );
  expect(records.map(({ title }) => title).sort()).toEqual(['A', 'B']);
});

it.each([
  { bepress_citation_title: 'Café', bepress_citation_author: 'Doe, Jane; Roe, John', bepress_citation_date: '2020' },
  { 'eprints.title': 'Café', 'eprints.creators_name': 'Doe, Jane; Roe, John', 'eprints.date': '2020-05' },
  { 'prism.title': 'Café', citation_authors: 'Jane Doe, John Roe', 'prism.publicationDate': '2020-05-01' },
])('reads a landing page in its own charset from %j', async (tags) => {
  const cited = {
    citation_reference:
      'citation_title=Dry lawns; citation_author=M Major; citation_journal_title=Sample Lett; citation_year=2001;',
  };
  const meta = Object.entries({ ...tags, ...cited }).map(
    ([name, content]) => `<meta name="${name}" content="${content}">`,
  );
  const { body } = await api.post(
    '/segment',
    Buffer.from(`<html><meta charset="windows-1252">${meta.join('')}`, 'latin1'),
  );
  expect(body).toMatchObject({
    title: 'Café',
    authors: ['Jane Doe', 'John Roe'],
    publication: { year: 2020 },
    references: ['M Major. Dry lawns. Sample Lett. 2001'],
  });
});
