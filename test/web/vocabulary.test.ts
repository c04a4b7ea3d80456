import { describe, expect, it } from 'vitest';
import { go, see, unlock, useBrowser } from '../support/browser.js';
import { catalogueRecords, subjectName, turtle, uri } from '../support/catalogue.js';
import { lacks } from '../support/command.js';

describe.skipIf(lacks('chromium'))('a large vocabulary in the page', () => {
  const session = useBrowser();
  const RECORDS = catalogueRecords(60);

  async function load(corpus) {
    await session.api.admin('PUT', `/corpora/${corpus}/labels`, turtle());
    await session.api.import(corpus, RECORDS);
  }

  it('finds a subject by any of its names, shows names for URIs, and stores the URIs', async () => {
    await load('shelf');
    const page = await session.open();
    await unlock(page, 'Review');
    await page.locator('#review select').selectOption('shelf');
    await go(page, 'Papers');
    await see(page, RECORDS[0].labels.map((label) => subjectName(Number(label.split('/').at(-1)))).join('; '));
    await page.getByText(RECORDS[0].title).click();
    const field = page.getByLabel('Labels, with ; between').first();
    await field.fill('viadu');
    await page.getByRole('button', { name: /^Bridges .*also called Viaducts$/ }).click();
    // The last subject is not among the 500 that the page is given.
    await field.fill(`${await field.inputValue()}; ${subjectName(596)}ung`);
    await page.getByRole('button', { name: 'Save' }).first().click();
    await see(page, `Now ${subjectName(596)}; Bridges`);
    const { decisions } = (await session.api.admin('GET', '/corpora/shelf/decisions')).body;
    expect(decisions).toMatchObject([{ id: RECORDS[0].id, labels: [uri(596), uri('bridges')] }]);
  });

  it("searches a model's labels on its card", async () => {
    await load('index');
    await session.api.retrain({ model: 'index' });
    const page = await session.open();
    await page.goto(`${session.api.url}/#models/index`);
    await see(page, '600 labels');
    await page.getByLabel('Find another by any of its names').fill('imker');
    await see(page, `Beekeeping (${uri('bees')})`);
  });
});
