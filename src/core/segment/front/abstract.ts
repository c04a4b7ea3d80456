import type { Flow } from '../layout/flow.js';
import type { Line } from '../layout/line.js';
import { withoutMarks } from '../layout/scripted-text.js';
import { ABSTRACT_LABEL, SUMMARY_LABEL } from '../wording.js';

/** The start of a publisher's notice or of keywords that directly follow the abstract's last sentence. */
const TRAILER =
  /(?<=[.)!?])\s(?:(?:Copyright |Crown Copyright )?(?:©|c\s?⃝|\(c\) \d{4})|Copyright \d{4}|Published by |(?:Key\s?words?|KEY\s?WORDS?|Index Terms)\s?[:—–])/;

/** The text of the abstract's lines, without the label before it and a notice after it. */
export function abstractText(lines: readonly Line[], { join }: Flow): string | null {
  const joined = join(lines.map(withoutMarks));
  const label = (ABSTRACT_LABEL.exec(joined) ?? SUMMARY_LABEL.exec(joined))?.[0] ?? '';
  // In "Abstract interpretation is", the first word is part of the sentence and not a label.
  const isWord =
    /^\p{Ll}/u.test(joined.slice(label.length)) && !/[:.—–]/.test(label) && lines[0].text.length > label.length;
  const text = isWord ? joined : joined.slice(label.length);
  const cut = text.search(TRAILER);
  return (cut < 0 ? text : text.slice(0, cut)) || null;
}
