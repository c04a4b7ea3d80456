// Splits a file in which the exports of several databases were concatenated, so that its format changes between
// records.
import { bibtex } from './bibtex.js';
import type { FileLine, Format, Input } from './format.js';
import { TAGGED_FORMATS } from './tagged.js';

const JOINABLE: readonly Format[] = [...TAGGED_FORMATS, bibtex];
/** Finds the join inside a line, which happens when the first file had no final line break. */
const JOINT = /(?<=^ER {2}- ?)(?=@\w+\s*\{)|(?<=^\s*\})(?=\ufeff?(?:TY {2}- |PMID- \d|%0 \S))/;

/**
 * Splits a file into sections of one format each. Each section must be read to its end before the next is requested.
 */
export async function* splitByFormat(input: Input, first: Format): AsyncGenerator<{ format: Format; input: Input }> {
  if (!first.framing) return yield { format: first, input };
  const groups = input.lines()[Symbol.asyncIterator]();
  let next: { format: Format; held: FileLine[] } | undefined = { format: first, held: [] };

  async function* readSectionLines(format: Format, held: FileLine[]): AsyncGenerator<FileLine[]> {
    const { first: opens, last: closes } = format.framing ?? {};
    let isInRecord = false;
    for (let group: FileLine[] | undefined = held; group; group = (await groups.next()).value) {
      const lines = group.flatMap((it) =>
        it.text && JOINT.test(it.text.slice(0, 40))
          ? it.text.split(JOINT, 2).map((text) => ({ ...it, text: text.replace(/^\ufeff/, '') }))
          : it,
      );
      for (const [at, { text }] of lines.entries()) {
        if (!text?.trim()) continue;
        const other: Format | undefined = isInRecord ? undefined : JOINABLE.find((it) => it.framing?.first.test(text));
        if (other && other !== format) {
          next = { format: other, held: lines.slice(at) };
          return yield lines.slice(0, at);
        }
        if (closes) isInRecord = (isInRecord || Boolean(opens?.test(text))) && !closes.test(text);
      }
      yield lines;
    }
  }

  try {
    while (next) {
      const { format, held }: { format: Format; held: FileLine[] } = next;
      next = undefined;
      yield { format, input: { ...input, lines: () => readSectionLines(format, held) } };
    }
  } finally {
    await groups.return?.();
  }
}
