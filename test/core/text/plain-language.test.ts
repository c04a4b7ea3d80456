import { expect, it } from 'vitest';
import { identifyLanguage, UNDETERMINED } from '../../../src/core/text/language.js';
import { detectObviousLanguage } from '../../../src/core/text/plain-language.js';
import { OTHER_LANGUAGES, UNTAUGHT_LANGUAGES } from '../../support/other-languages.js';

it('names only the right language, and most papers of those that it knows', () => {
  const named = OTHER_LANGUAGES.map(({ title, abstract }) => detectObviousLanguage(`${title} ${abstract}`));
  expect(OTHER_LANGUAGES.filter(({ language }, at) => named[at] && named[at] !== language)).toEqual([]);
  expect(new Set(named)).toEqual(new Set(['de', 'es', 'fr', 'it', 'ja', 'ko', 'nl', 'pt', undefined]));
  expect(Object.values(UNTAUGHT_LANGUAGES).flatMap((text) => detectObviousLanguage(text) ?? [])).toEqual([]);
});

it.each([
  ['TiO2/SiO2 复合薄膜的 XRD 和 SEM 表征 采用 sol-gel 法制备了 Fe3O4@SiO2 纳米颗粒', 'zh'],
  ['羰基钌卟啉配合物的噻吩甲醛缩合', 'zh'],
  ['量子計算機の誤り訂正符号', 'ja'],
  ['The meaning of 仁 and 礼 in the Analects', 'en'],
  ['Бұл зерттеуде CNN және LSTM желілерінің бидай өніміне әсері қарастырылады', UNDETERMINED],
])('tells the language of %s', (text, language) => {
  expect(identifyLanguage(text)).toBe(language);
});
