// A spreadsheet rewrites cells that nobody touched: it drops a number's zeros, reads "1-2" as a date, and cuts long text.
import { isBlank } from '../fields.js';

const NUMBER = /^[+-]?(?:\d+[.,]?\d*|[.,]\d+)(?:e[+-]?\d+)?$/i;
const TIME = /^(\d{1,2}):(\d\d)(?::(\d\d))?( ?[AP]M)?$/i;
const DATE = /^\d{1,4}(?:[-/.]\d{1,4}){1,2}$/;
const MONTHS = 'jan feb mar apr may jun jul aug sep oct nov dec'.split(' ');
/** Excel keeps 32,767 characters of a cell, and 15 digits of a number. */
const KEPT = { characters: 32_000, digits: 15 };

/** A percentage is a share, and a time of day the share of the day that has passed. NaN for any other text. */
function numberIn(text: string): number {
  const [, hours, minutes, seconds = '0', half] = TIME.exec(text) ?? [];
  if (hours) {
    const hour = half ? (Number(hours) % 12) + (/p/i.test(half) ? 12 : 0) : Number(hours);
    return (3600 * hour + 60 * Number(minutes) + Number(seconds)) / 86_400;
  }
  const digits = text.replace(/ ?%$/, '');
  return NUMBER.test(digits) ? Number(digits.replace(',', '.')) / (digits === text ? 1 : 100) : Number.NaN;
}

function isSameNumber(written: string, returned: string): boolean {
  const [before, after] = [written, returned].map(numberIn);
  if (Number.isNaN(before) || Number.isNaN(after)) return false;
  // A long number is saved as it is shown, as in 8.50123E+13.
  const shown = /^[+-]?(\d(?:[.,]\d+)?)e/i.exec(returned)?.[1].replace(/[.,]/, '').length ?? KEPT.digits;
  const digits = Math.min(KEPT.digits, shown);
  return before.toPrecision(digits) === after.toPrecision(digits);
}

/** The numbers in a date, with its month's name as one and its year without the century, in order of size. */
function dateParts(text: string): number[] {
  const parts = text
    .toLowerCase()
    .split(/[-/. ]+/)
    .filter(Boolean);
  return parts.map((part) => (MONTHS.indexOf(part) + 1 || Number(part)) % 100).sort((a, b) => a - b);
}

/** The spreadsheet writes the date in another form, and may add the present year or the first of the month. */
function isSameDate(written: string, returned: string): boolean {
  const formOf = (text: string): string => text.replace(/\d{4}/g, 'Y').replace(/\d+/g, 'N');
  if (!DATE.test(written) || formOf(written) === formOf(returned) || NUMBER.test(returned)) return false;
  const rest = dateParts(returned);
  if (rest.length > 3 || rest.some(Number.isNaN)) return false;
  return dateParts(written).every((part) => rest.includes(part) && rest.splice(rest.indexOf(part), 1));
}

/** Whether a cell that came back is what a spreadsheet makes of the one that was written. */
export function isRewritten(written: string, returned: string): boolean {
  if (!written) return false;
  if (isBlank(returned)) return isBlank(written);
  if (/^(?:true|false)$/i.test(written)) return written.toLowerCase() === returned.toLowerCase();
  if (returned.length >= KEPT.characters && written.startsWith(returned)) return true;
  return isSameNumber(written, returned) || isSameDate(written, returned);
}
