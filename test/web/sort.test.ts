import { describe, expect, it } from 'vitest';
import { downloaded, file, press, see, unlock, useBrowser } from '../support/browser.js';
import { lacks } from '../support/command.js';
import { subjectPapers } from '../support/subject-papers.js';

describe.skipIf(lacks('chromium'))('the Sort tab', () => {
  const session = useBrowser();
  const rows = subjectPapers(['Astronomy', 'Botany'], 15).map(
    ({ id, title, abstract }) => `${id},${title},${abstract},unread`,
  );

  async function fillIn(page, name, categories) {
    await page
      .locator('#sort input[type=file]')
      .setInputFiles(file('pile.csv', `id,title,abstract,label\n${rows.join('\n')}`));
    await page.getByLabel('Your categories').fill(categories);
    await page.getByLabel('Name for the papers').fill(name);
    await press(page, 'Sort');
  }

  it('sorts a file by typed categories, and learns from a correction', async () => {
    const page = await session.open();
    await unlock(page, 'Sort');
    await fillIn(page, 'pile', 'Astronomy\n<b>Plants</b>: flowers and trees');
    await see(page, 'pile@1 learned from the categories and 0 labelled papers.');
    await see(page, 'own labels were left out');
    await page.getByText('<b>Plants</b> (15)').click();
    await page.locator('#categories-sorted').getByText('likely').first().waitFor();

    const asked = page.locator('#asked .listed');
    await asked
      .first()
      .getByRole('button', { name: /^Yes, / })
      .click();
    await asked.nth(1).getByLabel('Category').selectOption('Astronomy');
    await asked.nth(1).getByText('Now Astronomy').waitFor();
    await asked.nth(2).getByLabel('Category').selectOption('None of these');
    await asked.nth(2).getByText('Now under no label').waitFor();
    await asked.first().getByText('Now ').waitFor();
    await page.locator('#asked').getByRole('button', { name: 'Retrain' }).click();
    await see(page, 'pile@2 learned from the categories and 2 labelled papers.');

    await page.reload();
    await see(page, 'pile@2 learned');
    expect(await page.getByLabel('Your categories').inputValue()).toBe('Astronomy\n<b>Plants</b>: flowers and trees');
    const lines = (await downloaded(page, 'Download CSV')).trim().split('\n');
    expect([lines.length, lines.filter((line) => line.includes(',person,')).length]).toEqual([31, 3]);
  });

  it('refuses one category, and the name of a shipped model, before it stores anything', async () => {
    const page = await session.open();
    await unlock(page, 'Sort');
    await fillIn(page, 'one', 'Astronomy');
    await see(page, 'Type at least two categories');
    await fillIn(page, 'fields', 'Astronomy\nBotany');
    await see(page, 'There is a model named fields already.');
    expect(session.api.service.corpora.names()).not.toEqual(
      expect.arrayContaining([expect.stringMatching(/^(one|fields)$/)]),
    );
  });
});
