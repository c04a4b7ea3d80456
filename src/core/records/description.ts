// A record as the comparison of papers takes it.
import { Comparison, type Description } from '../match/comparison.js';
import { doiOf, type Fields, stringsOf, textIn } from './fields.js';
import { publicationOf } from './publication.js';

export function describeRecord(fields: Fields): Description {
  const body = textIn(fields, 'text') || `${textIn(fields, 'introduction')} ${textIn(fields, 'conclusion')}`.trim();
  return {
    title: textIn(fields, 'title') || null,
    authors: stringsOf(fields.authors),
    doi: doiOf(fields),
    // Few comparisons come to the year, and finding it reads every field's name.
    get year(): number | null {
      return publicationOf(fields).year;
    },
    abstract: textIn(fields, 'abstract'),
    // The text of a landing page is no more than its title.
    body: body === fields.title ? '' : body,
  };
}

export function compareRecords(one: Fields, other: Fields): Comparison {
  return new Comparison(describeRecord(one), describeRecord(other));
}
