// Converts a record to the form that the comparison of papers takes.
import { Comparison, type Description } from '../match/comparison.js';
import { doiOf, type Fields, stringsOf, textIn } from './fields.js';
import { publicationOf } from './publication.js';

export function describeRecord(fields: Fields): Description {
  const body = textIn(fields, 'text') || `${textIn(fields, 'introduction')} ${textIn(fields, 'conclusion')}`.trim();
  return {
    title: textIn(fields, 'title') || null,
    authors: stringsOf(fields.authors),
    doi: doiOf(fields),
    // A getter, because few comparisons need the year, and finding it examines every field's name.
    get year(): number | null {
      return publicationOf(fields).year;
    },
    abstract: textIn(fields, 'abstract'),
    // A landing page's text is only its title, which does not count as a body.
    body: body === fields.title ? '' : body,
  };
}

export function compareRecords(one: Fields, other: Fields): Comparison {
  return new Comparison(describeRecord(one), describeRecord(other));
}
