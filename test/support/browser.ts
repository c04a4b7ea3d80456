import { execFileSync } from 'node:child_process';
import { text as readText } from 'node:stream/consumers';
import { chromium } from 'playwright-core';
import { afterAll, beforeAll, expect, onTestFinished } from 'vitest';
import { startService, TOKEN } from './service.js';

export const file = (name, content, mimeType = 'application/octet-stream') => ({
  name,
  mimeType,
  buffer: Buffer.from(content),
});
export const press = (page, name) => page.getByRole('button', { name, exact: true }).click();
export const go = (page, name) => page.getByRole('link', { name, exact: true }).first().click();
export const see = (page, text) => page.getByText(text).first().waitFor({ timeout: 90_000 });

export async function downloaded(page, name) {
  const [download] = await Promise.all([page.waitForEvent('download'), press(page, name)]);
  return readText(await download.createReadStream());
}

export async function unlock(page, tab) {
  await go(page, tab);
  await page.getByLabel('Token').fill(TOKEN);
  await press(page, 'Unlock');
  await page.getByRole('button', { name: 'Lock', exact: true }).waitFor();
}

/** Starts a service and a browser for the tests of one `describe`. `api` is null until the tests run. */
export function useBrowser() {
  let browser = null;
  const session = {
    api: null,
    /** Opens the page. The test fails on a script error, a breach of the security policy or a call to another host. */
    async open(options = {}) {
      const page = await browser.newPage(options);
      const faults = [];
      page.on('pageerror', (error) => faults.push(error.message));
      page.on('console', (message) => /Content Security|Trusted/.test(message.text()) && faults.push(message.text()));
      page.on('request', (request) => request.url().includes(session.api.url) || faults.push(request.url()));
      onTestFinished(async () => {
        await page.close();
        expect(faults).toEqual([]);
      });
      expect((await page.goto(session.api.url)).headers()['content-security-policy']).toContain("default-src 'none'");
      return page;
    },
  };
  beforeAll(async () => {
    session.api = await startService();
    browser = await chromium.launch({ executablePath: execFileSync('which', ['chromium']).toString().trim() });
  });
  afterAll(() => Promise.all([browser.close(), session.api.stop()]));
  return session;
}
