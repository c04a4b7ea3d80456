import { describe, expect, it } from 'vitest';
import { downloaded, go, press, see, unlock, useBrowser } from '../support/browser.js';
import { lacks } from '../support/command.js';
import { topicCorpus } from '../support/papers.js';

describe.skipIf(lacks('chromium'))('the Review tab', () => {
  const session = useBrowser();
  const PAPERS = topicCorpus(['birds', 'rocks'], 12);
  const decisions = async (corpus) =>
    (await session.api.admin('GET', `/corpora/${corpus}/decisions`)).body.decisions
      .map(({ labels, not, note }) => [...labels, ...not.map((it) => `not ${it}`), note ?? ''].join(''))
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
    await page.route('**/corpora/*/decisions*', async (route) => {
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
    expect(await decisions('sift')).toEqual(['relevantwhy not', 'not relevant', 'relevant']);

    await page.keyboard.press('u');
    await see(page, '2 read, 1 found');
    expect([await shown(), await page.getByRole('img', { name: '1 found in 2 read' }).count()]).toEqual([third, 1]);
    expect(await downloaded(page, 'CSV')).toMatch(/rank,score,papersiftState\r\nbirds-.*relevant,,why not,1,/);
  });

  it('labels by a whole scheme, searches, relabels a doubted paper and undoes it in the history', async () => {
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
    await page
      .locator('.listed', { hasText: `${PAPERS[2].title}: birds` })
      .getByRole('button', { name: 'Undo' })
      .click();
    await see(page, 'Undone');
    expect(await decisions('mend')).toEqual(['rocks']);
  });

  const unread = (papers) => papers.map((paper) => ({ ...paper, labels: [] }));
  const shownOn = (page) => page.locator('#view article').innerText();
  async function sift(corpus, papers, label = '') {
    const page = await openOn(corpus, papers);
    await page.getByLabel('Look for the label').fill(label);
    await press(page, 'Start');
    await page.locator('#view article h2').waitFor();
    return page;
  }
  const firstOffer = async (corpus, label) =>
    (await session.api.admin('GET', `/corpora/${corpus}/next?label=${label}`)).body.papers[0];

  it('stores for N only that the label is lacking, and decides once for a double click', async () => {
    const page = await sift('no', [PAPERS[0], PAPERS[23], ...unread(PAPERS.slice(1, 23))], 'birds');
    await page.getByRole('button', { name: 'N not birds' }).dblclick();
    await see(page, '3 read, 1 found');
    await page.keyboard.press('y');
    await see(page, '4 read, 2 found');
    expect(await decisions('no')).toEqual(['not birds', 'birds']);
  });

  it('keeps the number keys of its labels through a reload, takes no lone semicolon, and asks again about each new label', async () => {
    const page = await sift('digits', [PAPERS[23], ...unread(PAPERS.slice(0, 23))]);
    const give = async (text) => {
      await page.getByLabel('Other labels').fill(text);
      await press(page, 'Give');
    };
    await give(';');
    await see(page, 'Type at least one label');
    await give('acorns');
    await page.getByLabel('It is a new label').check();
    await press(page, 'Give');
    // The page empties the field once the label is taken, so the next one must not be typed before that.
    await see(page, '2 read');
    await give('akorns');
    await see(page, 'There is no label "akorns" yet');
    await page.reload();
    for (const name of ['1 rocks', '2 acorns']) await page.getByRole('button', { name }).waitFor();
    expect(await decisions('digits')).toEqual(['acorns']);
  });

  it('gives the note back with an undo, and downloads the decisions that were still on their way', async () => {
    const page = await sift('remarks', unread(PAPERS), 'keep');
    await page.getByLabel('Note').fill('Read twice.');
    for (const key of ['Enter', 'y', 'u']) await page.keyboard.press(key);
    expect(await page.getByLabel('Note').inputValue()).toBe('Read twice.');
    await expect.poll(() => page.evaluate(() => Object.keys(localStorage).join())).not.toContain('decision ');
    // The delay keeps the decision on its way while the download is asked for.
    await page.route('**/decisions', (route) =>
      new Promise((resolve) => setTimeout(resolve, 500)).then(() => route.continue()),
    );
    await page.keyboard.press('y');
    expect(await downloaded(page, 'CSV')).toContain('keep,Read twice.');
  });

  it('tells a person that somebody else decided on the same paper, before them or after', async () => {
    const page = await sift('shared', unread(PAPERS), 'keep');
    const { id, abstract } = await firstOffer('shared', 'keep');
    expect(await shownOn(page)).toContain(abstract);
    await session.api.decide('shared', { id, labels: ['theirs'] });
    await page.keyboard.press('y');
    await see(page, /Somebody else had just decided on .*: theirs/);
    await session.api.decide('shared', { id, labels: ['later'] });
    await page.keyboard.press('u');
    await see(page, /undone, but another on .* still counts: later/);
    expect(await decisions('shared')).toEqual(['theirs', 'later']);
  });

  it('shows a relabelled doubt with its new label and no Keep, and lists every other doubt', async () => {
    const papers = topicCorpus(['birds', 'rocks'], 150).map((paper, at) =>
      at % 10 === 0 ? { ...paper, labels: [paper.labels[0] === 'birds' ? 'rocks' : 'birds'] } : paper,
    );
    const page = await openOn('doubts', papers);
    await go(page, 'Doubts');
    await see(page, 'for 30 papers');
    const rows = page.locator('#view .listed');
    for (const at of [0, 1, 2]) {
      const change = rows.nth(at).getByRole('button', { name: /Change to/ });
      const label = (await change.innerText()).replace('Change to ', '');
      await change.click();
      await expect
        .poll(() => rows.nth(at).locator('.row.quiet').innerText())
        .toMatch(new RegExp(`^Now ${label}\\s+Undo$`));
    }
    await press(page, 'More');
    await expect.poll(() => rows.count()).toBe(30);
    expect(new Set(await rows.locator('details p.quiet').allTextContents()).size).toBe(30);
  });

  it('asks before it undoes an import in the history', async () => {
    const page = await openOn('asked', PAPERS);
    const size = async () => (await session.api.admin('GET', '/corpora/asked')).body.papers;
    await go(page, 'History');
    await page.getByRole('button', { name: 'Undo', exact: true }).dblclick();
    await see(page, 'Undo this import? It added 24 papers');
    await press(page, 'Keep it');
    expect(await size()).toBe(24);
    await press(page, 'Undo');
    await press(page, 'Yes, undo');
    await see(page, 'Undone.');
    expect(await size()).toBe(0);
  });
});
