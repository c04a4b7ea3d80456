import { describe, expect, it } from 'vitest';
import { fixed, signed } from '../../web/wording.js';
import { downloaded, go, press, see, unlock, useBrowser } from '../support/browser.js';
import { lacks } from '../support/command.js';
import { topicCorpus } from '../support/papers.js';

it('shows no minus before a zero', () => {
  expect([fixed(-0.0001), signed(0.0001), signed(0.01), signed(-0.01)]).toEqual(['0.000', '0.000', '+0.010', '-0.010']);
});

describe.skipIf(lacks('chromium'))('the Review tab', () => {
  const session = useBrowser();
  const PAPERS = topicCorpus(['birds', 'rocks'], 12);
  const decisions = async (corpus) =>
    (await session.api.admin('GET', `/corpora/${corpus}/decisions`)).body.decisions
      .map(({ labels, note }) => [...labels, note ?? ''].join(''))
      .reverse();

  async function openOn(corpus, papers) {
    await session.api.import(corpus, papers);
    const page = await session.open();
    await unlock(page, 'Review');
    await page.locator('#review select').selectOption(corpus);
    await page.waitForURL(new RegExp(`corpus=${corpus}`));
    await see(page, 'Name the label');
    return page;
  }

  it('decides and undoes by a key, and loses nothing to a reload or a dropped connection', async () => {
    const page = await openOn(
      'sift',
      PAPERS.map((paper) => ({ ...paper, labels: [] })),
    );
    await page.getByLabel('Look for the label').fill('relevant');
    await page.getByLabel('Words to start from').fill(PAPERS[0].title);
    await press(page, 'Start');
    await page.locator('#view mark').first().waitFor();
    const shown = () => page.locator('#view article').innerText();
    expect(await shown()).toContain('birds-');
    await page.getByLabel('Note').fill(' why not');
    for (const key of ['Enter', 'y']) await page.keyboard.press(key);
    await see(page, '1 read, 1 found');

    // The service stores the next decision, and its answer is lost.
    await page.route('**/decisions*', async (route) => {
      if (route.request().method() === 'POST') await route.fetch();
      await route.abort();
    });
    const second = await shown();
    await page.keyboard.press('n');
    const third = await shown();
    for (const key of ['n', 'u']) await page.keyboard.press(key);
    expect([third === second, await shown()]).toEqual([false, third]);
    await page.keyboard.press('y');
    await see(page, 'This browser keeps 2 decisions');
    await page.reload();
    await see(page, 'This browser keeps 2 decisions');
    await page.unrouteAll();
    await see(page, '3 read, 2 found');
    expect(await decisions('sift')).toEqual(['relevantwhy not', 'irrelevant', 'relevant']);

    await page.keyboard.press('u');
    await see(page, '2 read, 1 found');
    expect([await shown(), await page.getByRole('img', { name: '1 found in 2 read' }).count()]).toEqual([third, 1]);
    expect(await downloaded(page, 'CSV')).toMatch(/rank,score\r\nbirds-.*relevant,why not,1,/);
  });

  it('labels by a whole scheme, searches, mends a doubt and undoes it in the history', async () => {
    const page = await openOn(
      'mend',
      PAPERS.map((paper, i) => ({ ...paper, labels: i === 2 ? ['rocks'] : i === 20 ? [] : paper.labels })),
    );
    await press(page, 'Start');
    await page.getByRole('button', { name: 'Y rocks' }).waitFor();
    await page.keyboard.press('2');
    await see(page, 'No unlabelled paper is left');

    await go(page, 'Papers');
    await page.getByLabel('With the label').selectOption('birds');
    await see(page, '11 papers');
    await page.getByRole('button', { name: 'More like this' }).first().click();
    await see(page, `first those most like "${PAPERS[0].title}"`);
    await go(page, 'Doubts');
    await press(page, 'Change to birds');
    await see(page, 'Now birds');
    await go(page, 'History');
    await page.locator('.listed', { hasText: 'birds-2: birds' }).getByRole('button', { name: 'Undo' }).click();
    await see(page, 'Undone');
    expect(await decisions('mend')).toEqual(['rocks']);
  });
});
