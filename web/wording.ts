// Formats numbers, labels and hints for the page.
import type { ShownLabelling } from './state.js';

/** For each option that an error can name, a hint that points to its field in the import form. */
const IMPORT_FIELDS: Record<string, string> = {
  encoding: 'Choose its Encoding.',
  labelField: 'Fill in Column of labels, or choose another way under Labels.',
  label: 'Choose another way under Labels.',
  unlabelled: 'Choose "Keep papers with none" under Labels.',
  map: 'Fill in Column of titles or Column of abstracts.',
  ocr: 'Tick Read scans.',
};

/** Appends to an import's message the hint for the form field that would fix it. */
export function withField(message: string, option: string | undefined): string {
  return `${message} ${IMPORT_FIELDS[option ?? ''] ?? ''}`.trim();
}

export function labellingText(
  { labels = [], not = [] }: Partial<ShownLabelling>,
  labelName: (label: string) => string = String,
): string {
  return [...labels.map(labelName), ...not.map((label) => `not ${labelName(label)}`)].join('; ') || 'unlabelled';
}

export function percent(share: number): string {
  return share > 0.995 ? 'over 99%' : share < 0.005 ? 'under 1%' : `${Math.round(100 * share)}%`;
}

/** Formats a number with a fixed count of decimals, and never as "-0.000". */
export function fixed(value: number, digits = 3): string {
  return (Number(value.toFixed(digits)) || 0).toFixed(digits);
}

export function signed(change: number): string {
  return Number(fixed(change)) > 0 ? `+${fixed(change)}` : fixed(change);
}

/** A count with its noun, as in "1 paper" or "1,200 papers". */
export function counted(count: number, noun: string): string {
  return `${count.toLocaleString('en')} ${noun}${count === 1 ? '' : 's'}`;
}

export function languageName(code: string | null): string {
  return (code && code !== 'und' && new Intl.DisplayNames('en', { type: 'language' }).of(code)) || 'another language';
}
