import { describe, expect, it } from 'vitest';
import { drawArticle } from '../support/article.js';
import { downloaded, file, press, see, useBrowser } from '../support/browser.js';
import { lacks } from '../support/command.js';
import { METHOD, PARSING } from '../support/papers.js';
import { FRONT, heading, prose, typesetPdf } from '../support/typeset.js';

const WIDE = { viewport: { width: 1400, height: 800 } };
const ARTICLE = await drawArticle();
/** Twelve pages. The last section is on the last of them. */
const LONG = await typesetPdf(
  [
    ...FRONT,
    ...Array.from({ length: 12 }, (_, i) => [
      heading(`${i + 1} Trial ${'ABCDEFGHIJKL'[i]} of the Parser`, { space: i && 900 }),
      prose(`${'Again. '.repeat(i)}${METHOD}`),
    ]).flat(),
  ],
  { frames: Array.from({ length: 12 }, (_, page) => ({ page, x: 72, y: 100, width: 468 })) },
);

/** Measures the highlights on the shown pages, as boxes in PDF points. The pages are 612 points wide. */
const marksOn = (page) =>
  page.locator('.place').evaluateAll((marks) =>
    marks.map((mark) => {
      const [sheet, { x, y, width, height }] = [mark.parentElement, mark.getBoundingClientRect()];
      const origin = sheet.firstChild.getBoundingClientRect();
      const scale = 612 / origin.width;
      const number = [...sheet.parentElement.children].indexOf(sheet) + 1;
      return {
        page: number,
        x: scale * (x - origin.x),
        y: scale * (y - origin.y),
        width: scale * width,
        height: scale * height,
      };
    }),
  );

function boxesNear(blocks) {
  expect(blocks.length).toBeGreaterThan(0);
  return blocks
    .flatMap(({ boxes }) => boxes)
    .map((box) => Object.fromEntries(Object.entries(box).map(([name, value]) => [name, expect.closeTo(value, 0)])));
}

/** Whether the first mark's top lies within both the window and the part of the pages that is shown. */
async function isMarkInView(page) {
  const [mark, frame] = await Promise.all(['.place', '.sheets'].map((it) => page.locator(it).first().boundingBox()));
  return mark.y >= Math.max(0, frame.y) && mark.y < Math.min(page.viewportSize().height, frame.y + frame.height);
}

describe.skipIf(lacks('chromium'))('a whole paper in the web page', () => {
  const session = useBrowser();
  async function openWith(name, content, options = WIDE) {
    const page = await session.open(options);
    await page.setInputFiles('#files', [file(name, content)]);
    await page.locator('.block').first().waitFor();
    return page;
  }

  it('marks the place of a block, of what a citation cites, and of a keyphrase', async () => {
    const { blocks } = (await session.api.post('/segment?blocks=true', ARTICLE)).body;
    const page = await openWith('a.pdf', ARTICLE);
    await page.getByAltText('Page 1').waitFor();
    const [text, pages] = await Promise.all(['.record', '.pages'].map((it) => page.locator(it).boundingBox()));
    expect(pages.x).toBeGreaterThan(text.x + text.width);

    await page.locator('.body').getByText(METHOD).click();
    expect(await marksOn(page)).toEqual(boxesNear(blocks.filter(({ text }) => text === METHOD)));
    await press(page, '[2]');
    expect(await marksOn(page)).toEqual(
      boxesNear(blocks.filter(({ text }) => text.includes('Counting trees with care'))),
    );
    await page.locator('.chips').getByRole('button', { name: 'grammatical relations' }).click();
    expect(await marksOn(page)).toEqual(boxesNear(blocks.filter(({ text }) => text.includes('grammatical relations'))));
    await see(page, /1 of \d+ passages?/);
  });

  it('fetches only the pages that are near, and scrolls to a far one by keyboard', async () => {
    const page = await openWith('long.pdf', LONG);
    await page.getByAltText('Page 1').waitFor();
    await page.getByRole('button', { name: 'Show the heading on page 12' }).press('Enter');
    await page.getByAltText('Page 12').waitFor();
    expect(await isMarkInView(page)).toBe(true);
    expect(await page.getByAltText('Page 6').count()).toBe(0);
  });

  it('opens the pages over the text on a phone, and closes them', async () => {
    const page = await openWith('long.pdf', LONG, { viewport: { width: 360, height: 700 } });
    expect(await page.locator('.pages').isVisible()).toBe(false);
    await press(page, 'Show the heading on page 5');
    await page.getByAltText('Page 5').waitFor();
    expect([await isMarkInView(page), await page.evaluate(() => document.documentElement.scrollWidth)]).toEqual([
      true,
      360,
    ]);
    await press(page, 'Close the pages');
    expect(await page.locator('.pages').isVisible()).toBe(false);
  });

  it('says why a page could not be drawn, and tries again', async () => {
    const page = await session.open(WIDE);
    const json = { code: 'busy', detail: 'All workers are busy.' };
    await page.route('**/render?*', (route) => route.fulfill({ status: 503, json }), { times: 1 });
    await page.setInputFiles('#files', [file('a.pdf', ARTICLE)]);
    await see(page, json.detail);
    await press(page, 'Try again');
    await page.getByAltText('Page 1').waitFor();
  });

  it('shows how sure the record is, and downloads Markdown', async () => {
    const page = await openWith('a.pdf', ARTICLE);
    await see(page, /Chance of being right: title (over )?\d+%.*DOI/);
    expect(await downloaded(page, 'Download Markdown')).toContain(`\n# ${PARSING.title}\n`);
  });

  it("shows the tables and translations of JATS, with no pages, and keeps the paper's markup as text", async () => {
    const markup = '&lt;img src=x&gt;';
    const page = await openWith(
      'a.xml',
      `<article><front><article-meta><title-group><article-title>Counting trees</article-title>
      <trans-title-group xml:lang="de"><trans-title>Bäume zählen</trans-title></trans-title-group></title-group></article-meta></front>
      <body><sec><title>Results</title><p>See ${markup}</p><table-wrap><table><thead><tr><th>Tree</th><th>Height</th></tr></thead>
      <tbody><tr><td>${markup}</td><td>12</td></tr></tbody></table></table-wrap></sec></body></article>`,
    );
    const cells = (tag) => page.locator(`.body ${tag}`).allInnerTexts();
    expect([await cells('th'), await cells('td')]).toEqual([
      ['Tree', 'Height'],
      ['<img src=x>', '12'],
    ]);
    expect(await page.locator('h3:text("In German") + [lang=de]').innerText()).toBe('Bäume zählen');
    expect(await page.locator('main img, .pages').count()).toBe(0);
  });
});
