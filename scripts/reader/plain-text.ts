// Papers as plain text, in the forms that people paste and that programs extract.
import type { Random } from '#src/core/metrics/random.js';
import type { LineLabel } from '#src/core/segment/labels/labels.js';
import { createFlows } from '#src/core/segment/layout/flow.js';
import type { Layout } from '#src/core/segment/layout/line.js';
import type { Gold } from './gold.js';
import type { Manuscript } from './manuscript.js';
import { imprint } from './tex-notices.js';

/** A PDF's text: line by line or a paragraph to a line, with or without blank lines, page breaks and running heads. */
export function asText(layout: Layout, random: Random): string {
  const { blocks, furniture, join } = createFlows(layout, () => false)(layout.pageCount);
  const [isWrapped, hasBlankLines, isPaged] = [random() < 0.7, random() < 0.6, random() < 0.6];
  const pages = Array.from({ length: layout.pageCount }, (_, i) => {
    const onPage = ({ page }: { page: number }): boolean => page === i + 1;
    const margins = isPaged ? furniture.filter(onPage) : [];
    const [head, foot] = [true, false].map((isHead) =>
      margins.filter(({ baseline }) => baseline < 200 === isHead).map(({ text }) => text),
    );
    const texts = blocks.filter(onPage).map(({ lines }) => lines.map(({ text }) => text));
    return [...head, ...texts.map((lines) => (isWrapped ? lines.join('\n') : join(lines))), ...foot].join(
      hasBlankLines ? '\n\n' : '\n',
    );
  });
  return pages.join(isPaged ? '\n\f' : '\n');
}

const OUTLINES = [
  ['Introduction', 'Methods', 'Results', 'Discussion'],
  ['Introduction', '', 'Conclusion'],
  ['Background', 'Method', 'Discussion'],
  ['Einleitung', 'Fazit'],
  ['Introduction'],
  ['', '', ''],
  [],
];
const HAN = [
  ...'王李张刘陈杨黄赵周吴徐孙马朱胡林郭何高明华伟芳敏静丽强磊军洋勇艳杰涛的一是在有方法研究分析数据系统模型基于应用结果问题',
];
const HAN_FAMILY_NAMES = 19;

/** A short made-up paper, or a fragment of one, as plain text. Any part may be missing. */
export function inPlainText(paper: Manuscript): [string, Gold] {
  // Text that has lost its layout, with a break after each word, has no front matter to find.
  if (paper.chance(0.03)) {
    const text = `${paper.title} ${paper.sentences(2, 6)}`;
    const gold = { ...paper.gold, title: '', authors: [], groups: [], parts: [{ label: 'body' as const, text }] };
    return [text.replaceAll(' ', paper.pick(['\n', '\n\n'])), gold];
  }
  const parts: NonNullable<Gold['parts']> = [];
  const pieces: string[] = [];
  const [isMarkdown, width, gap] = [
    paper.chance(0.35),
    paper.pick([0, 0, 70, 80, 100]),
    paper.pick(['\n\n', '\n\n', '\n']),
  ];
  const write = (text: string, after = isMarkdown ? '\n\n' : gap): void =>
    void pieces.push(
      (width && text[0] !== '#' ? text.replace(new RegExp(`(.{1,${width}})(?: |$)`, 'g'), '$1\n').trimEnd() : text) +
        after,
    );
  const emit = (label: LineLabel, text: string, lead = '', after?: string): void => {
    parts.push({ label, text });
    write(lead + text, after);
  };
  const underHeading = paper.pick(['\n', gap]);
  const heading = (label: LineLabel, text: string, number = ''): void =>
    emit(label, text, (isMarkdown ? (label === 'subheading' ? '### ' : '## ') : '') + number, underHeading);
  const isChinese = paper.chance(0.06);
  const han = (length: number): string => paper.repeat(length, () => paper.pick(HAN.slice(HAN_FAMILY_NAMES))).join('');
  const sentences = (least: number, most: number): string =>
    isChinese
      ? paper.repeat(paper.between(least, most), () => `${han(paper.between(15, 40))}。`).join('')
      : paper.sentences(least, most);

  const hasFront = paper.chance(0.8);
  const title = !hasFront
    ? ''
    : isChinese
      ? han(paper.between(8, 20))
      : paper.chance(0.05)
        ? paper.title.toLowerCase()
        : paper.title;
  const people = paper.authors.map((name) =>
    isChinese ? paper.pick(HAN.slice(0, HAN_FAMILY_NAMES)) + han(paper.between(1, 2)) : name,
  );
  const authors = hasFront && paper.chance(0.75) ? people : [];
  if (hasFront && paper.chance(0.2))
    emit(
      'note',
      paper.chance(0.5) ? imprint(paper) : `${paper.phrase(1, 1).slice(0, 4).toUpperCase()} ${paper.publication.year}`,
    );
  if (title) write((isMarkdown ? '# ' : '') + title);
  if (authors.length > 0)
    write(
      isChinese
        ? authors.join(paper.pick(['，', '、', ', ']))
        : authors.join(', ').replace(/, (?!.*,)/, paper.pick([' and ', ', '])),
    );
  if (authors.length > 0 && !isChinese && paper.chance(0.4)) emit('affiliation', paper.affiliation());
  const outline = isChinese ? ['引言', '结论'] : paper.pick(hasFront ? OUTLINES : [[], [], ...OUTLINES.slice(0, 3)]);
  const isLabelled = paper.chance(hasFront ? 0.6 : 0.15);
  if (isLabelled || (hasFront && outline.length > 0 && paper.chance(0.5)) || (hasFront && outline.length === 0)) {
    const label = isChinese ? '摘要' : paper.pick(['Abstract', 'Abstract', 'ABSTRACT', 'Zusammenfassung']);
    const isRunIn = paper.chance(0.3);
    if (isLabelled && !isRunIn) heading('abstract', label);
    emit('abstract', sentences(2, 7), isLabelled && isRunIn ? `${label}${paper.pick([': ', '. ', '—'])}` : '');
    if (paper.chance(0.3) && !isChinese)
      emit('keywords', `Keywords: ${paper.repeat(4, () => paper.phrase(1, 2).toLowerCase()).join(', ')}`);
  } else if (outline.length === 0) paper.repeat(paper.pick([1, 1, 1, 2, 4]), () => emit('body', sentences(1, 8)));
  const numbering = paper.pick(['', ' ', '. ']);
  for (const [i, name] of outline.entries()) {
    heading('heading', name || paper.phrase(1, paper.pick([1, 4])), numbering && `${i + 1}${numbering}`);
    paper.repeat(paper.between(1, 2), () => emit('body', sentences(1, 5)));
    if (!((isMarkdown || numbering) && paper.chance(0.35))) continue;
    heading('subheading', paper.phrase(1, 4), numbering && `${i + 1}.1 `);
    emit('body', sentences(1, 4));
  }
  if (outline.length > 0 && paper.chance(0.6)) {
    heading('heading', 'References');
    const mark = paper.pick([(n: number) => `[${n}] `, (n: number) => `${n}. `, () => '', () => '- ']);
    paper.repeat(paper.between(1, 8), (i) => emit('reference', paper.reference(), mark(i + 1), underHeading));
  }
  return [pieces.join(''), { ...paper.gold, title, authors, groups: [], parts }];
}
