// Detects changes that a spreadsheet makes to cells that nobody edited: it drops a number's zeros, reads "1-2" as a
// date, and truncates long text.
import { isBlank } from '../fields.js';

const NUMBER = /^[+-]?(?:\d+[.,]?\d*|[.,]\d+)(?:e[+-]?\d+)?$/i;
const TIME = /^(\d{1,2}):(\d\d)(?::(\d\d))?( ?[AP]M)?$/i;
const DATE = /^\d{1,4}(?:[-/.]\d{1,4}){1,2}$/;
const MONTHS = 'jan feb mar apr may jun jul aug sep oct nov dec'.split(' ');
/** Excel keeps 32,767 characters of a cell, and 15 digits of a number. */
const EXCEL_LIMITS = { characters: 32_000, digits: 15 };

/** Parses a number as a spreadsheet does: "50%" is 0.5, and a time is a fraction of a day. NaN for any other text. */
function parseSpreadsheetNumber(text: string): number {
  const [, hours, minutes, seconds = '0', half] = TIME.exec(text) ?? [];
  if (hours) {
    const hour = half ? (Number(hours) % 12) + (/p/i.test(half) ? 12 : 0) : Number(hours);
    return (3600 * hour + 60 * Number(minutes) + Number(seconds)) / 86_400;
  }
  const digits = text.replace(/ ?%$/, '');
  return NUMBER.test(digits) ? Number(digits.replace(',', '.')) / (digits === text ? 1 : 100) : Number.NaN;
}

function isSameNumber(written: string, returned: string): boolean {
  const [before, after] = [written, returned].map(parseSpreadsheetNumber);
  if (Number.isNaN(before) || Number.isNaN(after)) return false;
  // A spreadsheet saves a long number as it displays it, as in 8.50123E+13.
  const shown = /^[+-]?(\d(?:[.,]\d+)?)e/i.exec(returned)?.[1].replace(/[.,]/, '').length ?? EXCEL_LIMITS.digits;
  const digits = Math.min(EXCEL_LIMITS.digits, shown);
  return before.toPrecision(digits) === after.toPrecision(digits);
}

/** A date's numbers in ascending order. A month's name becomes its number, and a year loses its century. */
function dateParts(text: string): number[] {
  const parts = text
    .toLowerCase()
    .split(/[-/. ]+/)
    .filter(Boolean);
  return parts.map((part) => (MONTHS.indexOf(part) + 1 || Number(part)) % 100).sort((a, b) => a - b);
}

/**
 * Whether `returned` is the date in another format. A spreadsheet may add the current year or the first of the month.
 */
function isSameDate(written: string, returned: string): boolean {
  const datePattern = (text: string): string => text.replace(/\d{4}/g, 'Y').replace(/\d+/g, 'N');
  if (!DATE.test(written) || datePattern(written) === datePattern(returned) || NUMBER.test(returned)) return false;
  const rest = dateParts(returned);
  if (rest.length > 3 || rest.some(Number.isNaN)) return false;
  return dateParts(written).every((part) => rest.includes(part) && rest.splice(rest.indexOf(part), 1));
}

/** Whether the re-imported cell is only a spreadsheet's rewriting of the exported cell. */
export function isRewritten(written: string, returned: string): boolean {
  if (!written) return false;
  if (isBlank(returned)) return isBlank(written);
  if (/^(?:true|false)$/i.test(written)) return written.toLowerCase() === returned.toLowerCase();
  if (returned.length >= EXCEL_LIMITS.characters && written.startsWith(returned)) return true;
  return isSameNumber(written, returned) || isSameDate(written, returned);
}
