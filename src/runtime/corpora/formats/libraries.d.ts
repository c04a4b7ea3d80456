// Citation.js has no types. Its parsers are taken alone, since its entry point would also fetch what looks like a URL.
declare module '@citation-js/plugin-ris/lib/ris.js' {
  export function parse(text: string): Record<string, string | string[]>[];
}

declare module '@citation-js/plugin-bibtex/lib/input/file.js' {
  export function parse(text: string): { type: string; label: string; properties: Record<string, string | number> }[];
}

declare module '@citation-js/plugin-bibtex/lib/input/value.js' {
  export function parse(text: string, field: string): unknown;
}
