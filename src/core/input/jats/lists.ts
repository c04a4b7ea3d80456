// The item markers of a JATS list, which most files leave to the publisher's style sheet.
import { readLabelText } from './text.js';
import type { XmlElement } from './xml.js';

const ROMAN_UNITS = ['', 'i', 'ii', 'iii', 'iv', 'v', 'vi', 'vii', 'viii', 'ix'];
const ROMAN_TENS = ['', 'x', 'xx', 'xxx', 'xl', 'l', 'lx', 'lxx', 'lxxx', 'xc'];

/** Writes a number in a list's style. Past "z", or past 99 in Roman numerals, digits are used. */
function numeral(type: string, number: number): string {
  if (type.startsWith('alpha') && number <= 26) return (number + 9).toString(36);
  if (type.startsWith('roman') && number < 100) return ROMAN_TENS[Math.floor(number / 10)] + ROMAN_UNITS[number % 10];
  return `${number}`;
}

/** An item's marker, such as "•" or "b.". Empty in a list with no markers. `index` counts from 0. */
export function itemMarker(list: XmlElement, item: XmlElement, index: number): string {
  const [label, type = 'bullet'] = [readLabelText(item), list.attributes['list-type']];
  if (label || type === 'simple') return label ?? '';
  if (!/^(?:order|alpha|roman)/.test(type)) return '•';
  const marker = `${numeral(type, index + 1)}.`;
  return type.endsWith('upper') ? marker.toUpperCase() : marker;
}
