import { escapeUTF8 } from 'entities';

/** Characters that XML 1.0 does not allow, even escaped. */
const FORBIDDEN = /(?![\t\n\r])[\p{Cc}\ufffe\uffff]/gu;

export function xmlText(text: string | number | null | undefined): string {
  return escapeUTF8(
    String(text ?? '')
      .toWellFormed()
      .replace(FORBIDDEN, ''),
  );
}

type XmlAttributes = Record<string, string | number | null | undefined>;

/** `children` are XML. Attributes with no value are left out. */
export function element(name: string, attributes: XmlAttributes, ...children: (string | readonly string[])[]): string {
  const written = Object.entries(attributes).flatMap(([key, value]) =>
    value === null || value === undefined ? [] : ` ${key}="${xmlText(value)}"`,
  );
  const content = children.flat().join('');
  return `<${name}${written.join('')}${content ? `>${content}</${name}>` : '/>'}`;
}

/** An element that holds some text, or an empty string if there is no text. */
export function textElement(name: string, attributes: XmlAttributes, text: string | number | null | undefined): string {
  return text ? element(name, attributes, xmlText(text)) : '';
}
