import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { drawArticle } from '../support/article.js';
import { downloaded, file, go, press, see, unlock, useBrowser } from '../support/browser.js';
import { lacks } from '../support/command.js';
import { GALAXIES, GERMAN, PARSING, topicCorpus } from '../support/papers.js';
import { drawPaper, drawScan } from '../support/pdfs.js';
import { ndjson, scratchFolder } from '../support/service.js';

describe.skipIf(lacks('chromium'))('the web page', () => {
  const session = useBrowser();
  const { open } = session;

  it('shows a dropped PDF on a phone in dark mode, with its deciding words marked', async () => {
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
    expect((await page.locator('.verdict').boundingBox()).y).toBeLessThan(650);
    for (const part of [PARSING.title, 'Jane Doe', 'Computer science', 'Computation and Language', '1 Introduction'])
      expect(shown).toContain(part);
    expect((await page.locator('mark[title]').allInnerTexts()).join()).toMatch(/parser|treebank|languages/);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
    const background = await page.evaluate(() => getComputedStyle(document.body).backgroundColor);
    // Red, green and blue are each under 50, and there is no transparency.
    expect(background).toMatch(/^rgb\([1-4]?\d, [1-4]?\d, [1-4]?\d\)$/);
  });

  it("shows a paper's record, and copies its citation", async () => {
    const page = await open();
    await page.context().grantPermissions(['clipboard-read', 'clipboard-write']);
    await page.setInputFiles('#files', [file('a.pdf', await drawArticle())]);
    await page.getByText('Journal of Made-Up Examples, 12(3), 45–67, 2020').waitFor();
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
    await page.getByText('2 of 3 files read, 1 failed').waitFor();
    await press(page, 'CS');
    expect(await page.locator('tbody button.link').allInnerTexts()).toEqual(['c.pdf', 'b.json', 'a.pdf']);
    await press(page, 'c.pdf');
    expect(await page.locator('#paper').getByRole('alert').innerText()).toMatch(/again/);
    await press(page, 'b.json');
    expect([await page.locator('article h2').innerText(), await page.locator('main img').count()]).toEqual([title, 0]);

    const download = (kind) => downloaded(page, `Download ${kind}`);
    expect((await download('CSV')).split('\r\n')[1]).toContain(`b.json,,'${title},`);
    expect(JSON.parse(await download('JSON'))).toMatchObject([
      { title },
      { error: { code: 'pdf_damaged' } },
      { isCs: true },
    ]);
  });

  it('adds to its table, marks what is unusual, and offers no download of half a batch', async () => {
    const page = await open();
    await page.setInputFiles('#files', [
      file('a.json', JSON.stringify(GALAXIES)),
      file('b.json', JSON.stringify(GERMAN)),
    ]);
    await see(page, '2 of 2 files read');
    let release = null;
    const held = new Promise((resolve) => (release = resolve));
    await page.route('**/classify?*', (route) => held.then(() => route.continue()));
    await page.setInputFiles('#files', [file('c.pdf', await drawScan())]);
    expect(await page.getByRole('button', { name: 'Download CSV' }).isDisabled()).toBe(true);
    release();
    await see(page, '2 of 3 files read, 1 failed');
    const table = await page.locator('#results table').innerText();
    for (const part of [/no, (over )?\d+% sure/, /Physics[^\t]* \d+%/, /in German/, /Read with OCR/])
      expect(table).toMatch(part);
    expect(table).not.toContain('ocr=true');
    await page.route(/ocr=true/, async (route) => {
      await see(page, 'Reading, with OCR');
      await route.continue();
    });
    await page.locator('#results').getByRole('button', { name: 'Read with OCR' }).click();
    await see(page, 'Reading, with OCR');
    expect(await downloaded(page, 'Download CSV')).toMatch(
      /labelProbabilities,language,warnings\r\n.*b\.json.*,de,.*language/s,
    );
  });

  it('reads the files of a dropped folder', async () => {
    const page = await open();
    const folder = join(scratchFolder(), 'papers');
    mkdirSync(join(folder, 'more'), { recursive: true });
    for (const name of ['a.json', 'more/b.json', '.hidden'])
      writeFileSync(join(folder, name), JSON.stringify(GALAXIES));
    const tools = await page.context().newCDPSession(page);
    const { x, y } = await page.locator('#text').boundingBox();
    for (const type of ['dragEnter', 'dragOver', 'drop'])
      await tools.send('Input.dispatchDragEvent', {
        type,
        x: x + 5,
        y: y + 5,
        data: { items: [], files: [folder], dragOperationsMask: 1 },
      });
    await see(page, '2 of 2 files read');
    expect((await page.locator('tbody button').allInnerTexts()).sort()).toEqual([
      'papers/a.json',
      'papers/more/b.json',
    ]);
  });

  it("previews Excel's CSV, points at the form's fields, and undoes the import", async () => {
    const page = await open();
    await go(page, 'Train');
    await page.getByLabel('Token').fill('nope');
    await press(page, 'Unlock');
    await see(page, 'token is wrong');
    await unlock(page, 'Train');
    await page
      .getByLabel('Files', { exact: true })
      .setInputFiles(file('a.csv', Buffer.from('title,kind\nCaf\xe9,drinks', 'latin1')));
    await page.getByLabel('Into the corpus').fill('sheet');
    await press(page, 'Preview');
    await see(page, 'Choose its Encoding');
    await page.getByLabel('Encoding').selectOption('windows-1252');
    await press(page, 'Preview');
    await see(page, 'Fill in Column of labels');
    await page.locator('[name=labels]').selectOption('all');
    await page.getByLabel('The label', { exact: true }).fill('left over');
    await page.locator('[name=labels]').selectOption('column');
    await page.getByLabel('Column of labels').fill('kind');
    await press(page, 'Preview');
    await see(page, '1 label: drinks (1)');
    expect(await page.locator('#import tbody').innerText()).toMatch(/Café\s+drinks/);
    expect((await session.api.admin('GET', '/corpora/sheet')).status).toBe(404);
    await press(page, 'Import');
    await press(page, 'Undo the import');
    await see(page, 'The import is undone');
    expect((await session.api.admin('GET', '/corpora/sheet')).body.papers).toBe(0);
  });

  it('keeps its job and its token through a reload and a cut in the network, and cancels that job', async () => {
    const { api } = session;
    await api.import('slow', topicCorpus(['birds', 'rocks'], 10));
    const page = await open();
    await unlock(page, 'Train');
    // The job is shown as running, however soon it is done.
    await page.route('**/jobs', async (route) => {
      const { jobs } = await (await route.fetch()).json();
      await route.fulfill({ json: { jobs: jobs.map((job) => ({ ...job, state: 'running' })) } });
    });
    await page.locator('#retrain select').selectOption('slow');
    await press(page, 'Retrain');
    await see(page, 'Training…');
    await page.reload();
    await see(page, 'Training…');
    await page.route(/jobs$|corpora/, (route) => route.abort());
    await see(page, 'No connection');
    await go(page, 'Models');
    await see(page, 'papersift does not answer');
    await page.unroute(/jobs$|corpora/);
    await go(page, 'Train');
    // The job has ended by then, so cancelling it changes nothing.
    const [job] = (await api.admin('GET', '/jobs')).body.jobs;
    await api.finished(job.id);
    const [cancel] = await Promise.all([
      page.waitForRequest((request) => request.method() === 'DELETE'),
      press(page, 'Cancel'),
    ]);
    expect(cancel.url()).toContain(job.id);
    await page.unrouteAll({ behavior: 'ignoreErrors' });
    await see(page, 'slow@1 is active');
  });

  it('lets an admin retrain, correct a paper by the name of a label, compare versions and roll back', async () => {
    const { api } = session;
    await api.admin('PUT', '/corpora/nature/labels', {
      labels: [{ label: 'birds', name: 'Of birds' }, { label: 'rocks' }],
    });
    await api.admin('POST', '/corpora/nature/documents', ndjson(topicCorpus(['birds', 'rocks'], 10)));
    const page = await open();
    await unlock(page, 'Train');
    await page.locator('#retrain select').selectOption('nature');
    await page.locator('#retrain').getByLabel('Model').fill('topics');
    await press(page, 'Retrain');
    await see(page, 'topics@1 is active');

    await go(page, 'Read');
    const [{ abstract: text }] = topicCorpus(['rocks'], 1, 50);
    const verdict = async () => (await api.post('/categorize?model=topics', { text })).body.labels[0].label;
    await page.locator('#categories').selectOption('topics');
    await page.locator('#text').fill(text);
    await press(page, 'Read the text');
    await page.getByLabel('Right labels').fill('bird');
    await press(page, 'Save the correction');
    await see(page, 'There is no label "bird" yet');
    await page.getByLabel('Right labels').fill('of birds');
    await press(page, 'Save the correction');
    await go(page, 'Retrain');
    await expect.poll(() => page.locator('#retrain select').inputValue()).toBe('topics');
    await press(page, 'Retrain');
    await see(page, /topics@2 is/);
    expect((await api.admin('GET', '/corpora/topics/decisions')).body.decisions).toMatchObject([{ labels: ['birds'] }]);
    await api.admin('POST', '/models/topics/activate', { version: 2 });
    expect(await verdict()).toBe('birds');

    await go(page, 'Compare versions');
    await press(page, 'Compare with 1');
    await see(page, /They differ on \d+ of 21 papers/);
    expect(await page.locator('#card').innerText()).not.toContain('-0.000');
    expect(await page.locator('#card table').first().innerText()).not.toContain('Change');
    await press(page, 'Roll back to 1');
    await page.getByRole('heading', { name: 'topics@1' }).waitFor();
    expect(await verdict()).toBe('rocks');
    expect(await page.getByRole('row', { name: /^Of birds/ }).innerText()).toMatch(/1\.000\s+1\.000\s+1\.000\s+10/);
  });

  it('lists all files in the order given, lets a failed one be tried again or removed, and keeps the table on Back', async () => {
    const page = await open();
    const names = Array.from({ length: 30 }, (_, at) => `${at}.json`);
    let isDown = true;
    await page.route('**/classify?*', async (route) => {
      const isFirst = route.request().postData()?.includes('First');
      // The first file fails only after all the others have been answered.
      if (isFirst && isDown) return see(page, '28 of 30 files read, 1 failed').then(() => route.abort());
      return route.continue();
    });
    const contentAt = (at) => (at === 1 ? '' : JSON.stringify({ ...GALAXIES, id: at === 0 ? 'First' : at }));
    await page.setInputFiles(
      '#files',
      names.map((name, at) => file(name, contentAt(at))),
    );
    await see(page, '28 of 30 files read, 2 failed');
    const listed = () => page.locator('#results tbody button.link').allInnerTexts();
    expect(await listed()).toEqual(names);
    expect(await page.locator('#results .scroll').evaluate((node) => node.scrollHeight - node.clientHeight)).toBe(0);
    isDown = false;
    await page.getByRole('button', { name: 'Try again' }).first().click();
    await see(page, '29 of 30 files read, 1 failed');
    await press(page, 'Remove');
    await see(page, '29 of 29 files read.');

    await press(page, '5.json');
    await page.locator('#paper h2').waitFor();
    await page.goBack();
    await page.locator('#paper h2').waitFor({ state: 'detached' });
    await page.goto(`${session.api.url}/health`);
    await page.goBack();
    await see(page, '29 of 29 files read.');
    expect(await listed()).toEqual(names.toSpliced(1, 1));
  });

  async function previewed(corpus, table) {
    const page = await open();
    await unlock(page, 'Train');
    await page.getByLabel('Files', { exact: true }).setInputFiles(file('a.csv', table));
    await page.getByLabel('Into the corpus').fill(corpus);
    await press(page, 'Preview');
    await see(page, 'This would add');
    return page;
  }

  it('stores an import once though its answer was lost, and removes the corpus that its undo empties', async () => {
    const page = await previewed('retried', 'title,label\nFinches,a');
    await page.route('**/documents?*', (route) => route.fetch().then(() => route.abort()), { times: 1 });
    await press(page, 'Import');
    await see(page, 'papersift does not answer');
    await press(page, 'Import');
    await press(page, 'Undo the import');
    const listed = page.locator('#corpus-list .listed', { hasText: 'retried0 papers' });
    await listed.getByRole('button', { name: 'Remove' }).click();
    await press(page, 'Yes, remove');
    await listed.waitFor({ state: 'detached' });
    expect((await session.api.admin('GET', '/corpora/retried')).status).toBe(404);
  });

  it('says that a preview would replace labels, and imports nothing once the corpus or the form has changed', async () => {
    const { api } = session;
    await api.import('changed', [{ id: 'a', title: 'Finches', labels: ['old'] }]);
    const page = await previewed('changed', 'id,label\na,new');
    await see(page, 'It would replace the labels of 1 paper');
    await api.import('changed', [{ id: 'a', labels: ['theirs'] }]);
    await press(page, 'Import');
    await see(page, 'has changed since the preview');
    await page.route('**/documents?*', async (route) => {
      await page.getByLabel('Into the corpus').fill('other');
      await route.continue();
    });
    await press(page, 'Preview');
    await see(page, 'The form has changed');
    expect(await page.getByRole('button', { name: 'Import', exact: true }).count()).toBe(0);
    expect((await api.admin('GET', '/corpora/changed')).body.labelCounts).toEqual({ theirs: 1 });
  });

  it('shows a job that was started elsewhere, and words its errors for the page', async () => {
    const { api } = session;
    await api.import('elsewhere', topicCorpus(['birds', 'rocks'], 10));
    await api.admin('PUT', '/corpora/bare/labels', { labels: [{ label: 'a' }, { label: 'b' }] });
    const page = await open();
    await unlock(page, 'Train');
    await api.admin('POST', '/retrain', { model: 'elsewhere' });
    await see(page, 'elsewhere@1 is active');
    await page.locator('#retrain select').selectOption('bare');
    await press(page, 'Retrain');
    await see(page, 'There is no corpus "bare" with papers in it');
    expect(await page.locator('#retrain output').innerText()).not.toMatch(/POST|\/corpora|--|papersift import/);
  });
});
