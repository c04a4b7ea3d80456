// Reads PubMed's XML, from E-utilities or the baseline files. Fields are named by the tags of PubMed's text format.
import { Parser } from 'htmlparser2';
import { decodeChunks } from '../../../core/input/decode.js';
import { asScript } from '../../../core/text/scripts.js';
import { badRow, type Format, overLimit, type RawRow } from './format.js';
import { PUBMED } from './tag-tables.js';
import { tagsToCells } from './tagged.js';

export const PUBMED_XML_OPENING = /^\s*(?:<[?!][^<>]*>\s*){0,9}<Pubmed(?:Book)?Article(?:Set)?[\s>]/;
const RECORD = /^Pubmed(?:Book)?Article$/;

/**
 * Maps "parent/element" to a tag. The parent distinguishes a record's ids from those of the works that it refers to.
 */
const TAGS = new Map(
  Object.entries({
    'MedlineCitation/PMID': 'PMID',
    'BookDocument/PMID': 'PMID',
    'Article/ArticleTitle': 'TI',
    'BookDocument/ArticleTitle': 'TI',
    'Article/VernacularTitle': 'TT',
    'Book/BookTitle': 'BTI',
    'Abstract/AbstractText': 'AB',
    'OtherAbstract/AbstractText': 'OAB',
    'Author/CollectiveName': 'FAU',
    'AffiliationInfo/Affiliation': 'AD',
    'Journal/Title': 'JT',
    'Journal/ISOAbbreviation': 'TA',
    'Journal/ISSN': 'IS',
    'JournalIssue/Volume': 'VI',
    'JournalIssue/Issue': 'IP',
    'PubDate/Year': 'DP',
    'PubDate/MedlineDate': 'DP',
    'Pagination/MedlinePgn': 'PG',
    'Article/Language': 'LA',
    'PublicationTypeList/PublicationType': 'PT',
    'MeshHeading/DescriptorName': 'MH',
    'KeywordList/Keyword': 'OT',
    'Article/ELocationID': 'LID',
    'ArticleIdList/ArticleId': 'AID',
    'Author/LastName': 'LastName',
    'Author/ForeName': 'ForeName',
  }),
);

type PubmedAttributes = Record<string, string | undefined>;

/** Gathers the elements of one record. */
class RecordReader {
  readonly line: number;
  readonly values = new Map<string, string[]>();
  size = 0;
  /** The stack of open elements, each with the offset at which its text begins. */
  readonly #open: { name: string; attributes: PubmedAttributes; start: number }[] = [];
  #text = '';

  constructor(line: number) {
    this.line = line;
  }

  open(name: string, attributes: PubmedAttributes): void {
    this.#open.push({ name, attributes, start: this.#text.length });
  }

  write(text: string): void {
    this.size += text.length;
    this.#text += text;
  }

  close(): void {
    const { name, attributes, start } = this.#open.pop() ?? { name: '', attributes: {}, start: 0 };
    if (name === 'sup' || name === 'sub')
      this.#text = this.#text.slice(0, start) + asScript(this.#text.slice(start), name);
    const tag = TAGS.get(`${this.#open.at(-1)?.name}/${name}`);
    if (!tag) return;
    const text = this.#text.slice(start).replace(/\s+/g, ' ').trim();
    this.#text = this.#text.slice(0, start);
    const isAboutOthers = this.#open.some(
      (it) => /^(?:Reference|Investigator)List$/.test(it.name) || it.attributes.Type === 'editors',
    );
    if (text && !isAboutOthers) this.#add(tag, text, attributes);
  }

  #add(tag: string, text: string, { Label, IdType, EIdType }: PubmedAttributes): void {
    const name = tag === 'LastName' || tag === 'ForeName' ? 'FAU' : tag;
    const list = this.values.get(name) ?? [];
    this.values.set(name, list);
    const value =
      Label && Label !== 'UNLABELLED'
        ? `${Label}: ${text}`
        : (IdType ?? EIdType)
          ? `${text} [${IdType ?? EIdType}]`
          : text;
    // A forename is appended to the last name, and the parts of a structured abstract are joined into one text.
    const continues = list.length > 0 && (tag === 'ForeName' || (tag === 'OAB' && Label !== undefined));
    if (continues) list.push(`${list.pop()}${tag === 'OAB' ? ' ' : ', '}${value}`);
    else if (tag !== 'AD' || !list.includes(value)) list.push(value);
  }
}

export const pubmedXml: Format = {
  isExport: true,
  keywords: PUBMED.keywords,
  async *rows({ bytes, charset, maxRowBytes }) {
    const rows: RawRow[] = [];
    let line = 1;
    let record: RecordReader | undefined;
    const end = (isWhole: boolean): void => {
      const done = record;
      record = undefined;
      if (!done) return;
      if (done.size > maxRowBytes) rows.push(badRow(done.line, overLimit(maxRowBytes)));
      else if (!isWhole) rows.push(badRow(done.line, 'The record is not closed, so it may be cut short.'));
      else rows.push({ line: done.line, read: () => tagsToCells(done.values, PUBMED) });
    };
    const parser = new Parser(
      {
        onopentag(name, attributes): void {
          if (RECORD.test(name)) end(false);
          if (RECORD.test(name)) record = new RecordReader(line);
          if (name === 'DeleteCitation')
            rows.push(badRow(line, 'It lists records that PubMed has deleted. The corpus keeps any that it has.'));
          if (record && record.size <= maxRowBytes) record.open(name, attributes);
        },
        ontext(text): void {
          if (record && record.size <= maxRowBytes) record.write(text);
        },
        onclosetag(name, isImplied): void {
          if (RECORD.test(name)) end(!isImplied);
          else if (record && record.size <= maxRowBytes) record.close();
        },
      },
      { xmlMode: true },
    );
    for await (const text of decodeChunks(bytes, charset)) {
      for (const piece of text.split(/(?<=\n)/)) {
        parser.write(piece);
        if (piece.endsWith('\n')) line++;
      }
      yield rows.splice(0);
    }
    parser.end();
    yield rows;
  },
};
