// Converts a record to the form that the comparison of papers takes.
import { type ComparablePaper, PaperComparison } from '../match/comparison.js';
import { type Fields, fieldText, findRecordDoi, toStringList } from './fields.js';
import { publicationFromFields } from './publication.js';

export function describeRecord(fields: Fields): ComparablePaper {
  const body =
    fieldText(fields, 'text') || `${fieldText(fields, 'introduction')} ${fieldText(fields, 'conclusion')}`.trim();
  return {
    title: fieldText(fields, 'title') || null,
    authors: toStringList(fields.authors),
    doi: findRecordDoi(fields),
    // A getter, because few comparisons need the year, and finding it examines every field's name.
    get year(): number | null {
      return publicationFromFields(fields).year;
    },
    abstract: fieldText(fields, 'abstract'),
    // A landing page's text is only its title, which does not count as a body.
    body: body === fields.title ? '' : body,
  };
}

export function compareRecords(one: Fields, other: Fields): PaperComparison {
  return new PaperComparison(describeRecord(one), describeRecord(other));
}
