import { execFileSync } from 'node:child_process';
import { text as readText } from 'node:stream/consumers';
import { type Browser, chromium } from 'playwright-core';
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { drawArticle } from './support/article.js';
import { lacks } from './support/command.js';
import { GALAXIES, PARSING, topicCorpus } from './support/papers.js';
import { drawPaper } from './support/pdfs.js';
import { ndjson, startService, TOKEN } from './support/service.js';

const file = (name, content, mimeType = 'application/octet-stream') => ({
  name,
  mimeType,
  buffer: Buffer.from(content),
});

describe.skipIf(lacks('chromium'))('the web page', () => {
  let api: Awaited<ReturnType<typeof startService>>;
  let browser: Browser;
  beforeAll(async () => {
    api = await startService();
    browser = await chromium.launch({ executablePath: execFileSync('which', ['chromium']).toString().trim() });
  });
  afterAll(() => Promise.all([browser.close(), api.stop()]));

  /** No test may meet a script error, a breach of the security policy or another host. */
  async function open(options = {}) {
    const page = await browser.newPage(options);
    const faults = [];
    page.on('pageerror', (error) => faults.push(error.message));
    page.on('console', (message) => /Content Security|Trusted/.test(message.text()) && faults.push(message.text()));
    page.on('request', (request) => request.url().includes(api.url) || faults.push(request.url()));
    onTestFinished(async () => {
      await page.close();
      expect(faults).toEqual([]);
    });
    expect((await page.goto(api.url)).headers()['content-security-policy']).toContain("default-src 'none'");
    return page;
  }
  const press = (page, name) => page.getByRole('button', { name, exact: true }).click();
  const go = (page, name) => page.getByRole('link', { name, exact: true }).first().click();

  it('shows a dropped PDF on a phone in the dark, with its deciding words marked', async () => {
    const page = await open({ viewport: { width: 360, height: 700 }, colorScheme: 'dark' });
    const dataTransfer = await page.evaluateHandle(
      (bytes) => {
        const transfer = new DataTransfer();
        transfer.items.add(new File([new Uint8Array(bytes)], 'paper.pdf'));
        return transfer;
      },
      [...(await drawPaper())],
    );
    await page.dispatchEvent('#drop', 'drop', { dataTransfer });
    const shown = await page.locator('article').innerText();
    for (const part of [PARSING.title, 'Jane Doe', 'Computer science', 'Computation and Language', '1 Introduction'])
      expect(shown).toContain(part);
    expect((await page.locator('mark[title]').allInnerTexts()).join()).toMatch(/parser|treebank|languages/);
    expect(
      await page.evaluate(() => [
        document.documentElement.scrollWidth,
        getComputedStyle(document.body).backgroundColor,
      ]),
    ).toEqual([360, 'rgb(18, 21, 26)']);
  });

  it("shows a paper's record, and copies its citation", async () => {
    const page = await open();
    await page.context().grantPermissions(['clipboard-read', 'clipboard-write']);
    await page.setInputFiles('#files', [file('a.pdf', await drawArticle())]);
    await page.getByText('Journal of Made-Up Examples, 12(3), 45–67, 2020').waitFor();
    await page.getByText('Affiliations, captions and references').click();
    expect(await page.locator('cite').first().innerText()).toBe('A first made-up paper on parsing');
    await press(page, 'Copy the citation as BibTeX');
    await page.getByText('Copied.').waitFor();
    expect(await page.evaluate(() => navigator.clipboard.readText())).toMatch(/^@article\{doe2020,/);
  });

  it('takes pasted text by keyboard alone', async () => {
    const page = await open();
    while (!(await page.evaluate(() => document.activeElement.id === 'text'))) await page.keyboard.press('Tab');
    await page.keyboard.insertText(GALAXIES.abstract);
    for (const key of ['Tab', 'Enter']) await page.keyboard.press(key);
    expect(await page.locator('.verdict').innerText()).toBe('Not computer science');
  });

  it("sorts and downloads many files, names a bad one's fault, and keeps a paper's text as text", async () => {
    const page = await open();
    const title = '=1+1 <img src=x onerror=alert(1)>';
    await page.setInputFiles('#files', [
      file('b.json', JSON.stringify({ ...GALAXIES, title })),
      file('c.pdf', '%PDF-1.4 cut'),
      file('a.pdf', await drawPaper()),
    ]);
    await page.getByText('3 of 3 files read').waitFor();
    await press(page, 'CS');
    expect(await page.locator('tbody button').allInnerTexts()).toEqual(['c.pdf', 'b.json', 'a.pdf']);
    await press(page, 'c.pdf');
    expect(await page.getByRole('alert').innerText()).toMatch(/again/);
    await press(page, 'b.json');
    expect([await page.locator('article h2').innerText(), await page.locator('main img').count()]).toEqual([title, 0]);

    const download = async (kind) =>
      readText(
        await (
          await Promise.all([page.waitForEvent('download'), press(page, `Download ${kind}`)])
        )[0].createReadStream(),
      );
    expect((await download('CSV')).split('\r\n')[1]).toContain(`b.json,,'${title},`);
    expect(JSON.parse(await download('JSON'))).toMatchObject([
      { title },
      { error: { code: 'pdf_damaged' } },
      { isCs: true },
    ]);
  });

  it('lets an admin import, retrain, correct a paper, compare versions and roll back', async () => {
    const page = await open();
    await go(page, 'Train');
    for (const [token, answer] of [
      ['nope', 'token is wrong'],
      [TOKEN, 'Unlocked'],
    ]) {
      await page.getByLabel('Token').fill(token);
      await press(page, 'Unlock');
      await page.getByText(answer).waitFor();
    }
    await page
      .getByLabel('Files', { exact: true })
      .setInputFiles(file('topics.ndjson', ndjson(topicCorpus(['birds', 'rocks'], 10))));
    await page.getByLabel('Into the corpus').fill('topics');
    await press(page, 'Import');
    await page.getByText('20 added').waitFor();
    await press(page, 'Retrain');
    await page.getByRole('progressbar', { name: 'Training' }).waitFor();
    await page.getByText('topics@1 is active').waitFor();

    await go(page, 'Read');
    await page.locator('#text').fill(GALAXIES.abstract);
    await press(page, 'Read the text');
    await page.getByLabel('Right labels').fill('cs');
    await press(page, 'Save the correction');
    await go(page, 'Retrain');
    await page.locator('#retrain select').selectOption('is-cs');
    await press(page, 'Retrain');
    await page.getByText('is-cs@2 is active').waitFor({ timeout: 90_000 });
    expect((await api.post('/is-cs', { text: GALAXIES.abstract })).body.isCs).toBe(true);
    expect((await api.admin('GET', '/corpora/is-cs/decisions')).body.decisions).toMatchObject([{ labels: ['cs'] }]);

    await go(page, 'Compare versions');
    await press(page, 'Roll back to 1');
    await page.getByRole('heading', { name: 'is-cs@1' }).waitFor();
    expect((await api.post('/is-cs', GALAXIES)).body.isCs).toBe(false);
    await go(page, 'topics');
    expect(await page.getByRole('row', { name: /^birds/ }).innerText()).toMatch(/1\.000\s+1\.000\s+1\.000\s+10/);
  });
});
