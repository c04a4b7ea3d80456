import { gzipSync } from 'node:zlib';
import { afterAll, expect, it } from 'vitest';
import { PARSING } from '../support/papers.js';
import { drawPaper, drawScan } from '../support/pdfs.js';
import { expectProblem, startService } from '../support/service.js';
import { sendThenRead } from '../support/socket.js';

const api = await startService({ maxPdfBytes: 100_000, maxTextBytes: 20_000, requestTimeout: 3 });
afterAll(api.stop);
const pdf = await drawPaper();
const PNG = Buffer.from(
  '89504e470d0a1a0a0000000d49484452000000010000000108060000001f15c4890000000a49444154789c63000100000500010d0a2db40000000049454e44ae426082',
  'hex',
);
const WORD = Buffer.concat([Buffer.from('d0cf11e0a1b11ae1', 'hex'), Buffer.alloc(600)]);
const bigPdf = Buffer.concat([pdf, Buffer.alloc(200_000)]);

function form(...files) {
  const body = new FormData();
  for (const file of files) body.append('file', typeof file === 'string' ? file : new Blob([file]));
  return body;
}

it.each([
  ['no body', undefined, undefined, 400, 'empty_document', /empty/],
  ['an empty JSON body', '', 'application/json', 400, 'empty_document', /empty/],
  ['an empty file', form(Buffer.alloc(0)), undefined, 400, 'empty_document', /empty/],
  ['white space', ' \n\u200b\t', 'text/plain', 400, 'empty_document', /no text/],
  ['fields with no text', { title: ' ', summary: 'words' }, undefined, 400, 'empty_document', /title, abstract/],
  ['an empty batch', '\n\n', 'application/x-ndjson', 400, 'empty_document', /no lines/],
  ['broken JSON', '{"title": ', 'application/json', 400, 'invalid_request', /JSON is broken/],
  ['a batch sent as JSON', '{"title":"a"}\n{"title":"b"}', 'application/json', 400, 'invalid_request', /x-ndjson/],
  [
    'JSON in a code fence',
    Buffer.from('```json\n{"title": "a"}\n```'),
    undefined,
    400,
    'invalid_request',
    /JSON is broken/,
  ],
  ['binary data', Buffer.from([1, 0, 2, 0, 3, 0, 4, 5]), undefined, 415, 'unsupported_type', /binary data/],
  ['a JSON array', [PARSING], undefined, 400, 'invalid_request', /object/],
  ['a number for a title', { title: 5 }, undefined, 400, 'invalid_request', /"title".*string/],
  [
    'an id that JSON cannot hold exactly',
    '{"id": 12345678901234567890, "title": "a"}',
    'application/json',
    400,
    'invalid_request',
    /"id"/,
  ],
  [
    'bytes that are not UTF-8',
    Buffer.from('na\xefve', 'latin1'),
    'text/plain',
    400,
    'invalid_request',
    /option: encoding/,
  ],
  ['an unknown charset', 'words', 'text/plain; charset=runic', 400, 'invalid_request', /runic/],
  ['two files', form(pdf, pdf), undefined, 400, 'invalid_request', /2 files/],
  ['a form with no file', form('paper.pdf'), undefined, 400, 'invalid_request', /no file/],
  ['a form with no boundary', 'words', 'multipart/form-data', 400, 'invalid_request', /multipart/],
  [
    'a form that is cut off',
    '--b\r\nContent-Disposition: form-data; name="f"; filename="f"\r\n\r\nsome words',
    'multipart/form-data; boundary=b',
    400,
    'invalid_request',
    /multipart/,
  ],
  [
    "a web server's error page",
    form(Buffer.from('<html><title>404 Not Found</title></html>')),
    undefined,
    415,
    'unsupported_type',
    /web page with no paper/,
  ],
  ['an image', PNG, 'application/pdf', 415, 'unsupported_type', /an image/],
  ['a Word file', WORD, 'application/msword', 415, 'unsupported_type', /Word/],
  ['PostScript', Buffer.from('%!PS-Adobe-3.0\n'), undefined, 415, 'unsupported_type', /PostScript/],
  [
    'an XML error',
    Buffer.from('<?xml version="1.0"?><Error>Denied</Error>'),
    'application/pdf',
    415,
    'unsupported_type',
    /XML/,
  ],
  ['gzip that is not declared', gzipSync(pdf), undefined, 415, 'unsupported_type', /gzip as its content encoding/],
  ['a malformed content type', 'words', 'nonsense', 415, 'unsupported_type', /Content-Type|Media Type/],
  ['a cut-off PDF', pdf.subarray(0, -40), undefined, 422, 'pdf_damaged', /cut off/],
  [
    'a PDF cut off in a later revision',
    Buffer.concat([pdf, Buffer.from('30 0 obj\n<< /Ty')]),
    undefined,
    422,
    'pdf_damaged',
    /cut off/,
  ],
  ['a PDF of rubbish', Buffer.from('%PDF-1.4\nrubbish\n%%EOF'), undefined, 422, 'pdf_damaged', /damaged/],
  ['a password', await drawPaper({ userPassword: 'secret' }), undefined, 422, 'pdf_encrypted', /password/],
  ['a scan', await drawScan(), undefined, 422, 'pdf_no_text', /scan/],
  ['an oversize PDF', bigPdf, undefined, 413, 'too_large', /option: maxPdfBytes/],
  ['an oversize PDF in a form', form(bigPdf.subarray(0, 100_001)), undefined, 413, 'too_large', /option: maxPdfBytes/],
  ['an oversize text', Buffer.from('word '.repeat(5000)), undefined, 413, 'too_large', /option: maxTextBytes/],
])('refuses %s', async (_, body, type, status, code, detail) => {
  expectProblem(await api.post('/classify', body, type), status, code, detail);
});

it.each([
  ['/is-cs?treshold=0.3', 400, 'invalid_request', /"treshold".*threshold/],
  ['/is-cs?threshold=2', 400, 'invalid_request', /"threshold"/],
  ['/is-cs?threshold=', 400, 'invalid_request', /"threshold"/],
  ['/is-cs?__proto__=1', 400, 'invalid_request', /__proto__/],
  ['/is-cs?model=nlp', 400, 'invalid_request', /no label "cs"/],
  ['/keyphrases?method=toString', 400, 'invalid_request', /singlerank/],
  ['/categorize?model=constructor', 404, 'not_found', /no model "constructor".*arxiv/],
  ['/categorize?model=arxiv@9', 404, 'not_found', /no version 9/],
  ['/nowhere', 404, 'not_found', /docs/],
  ['/models/%zz', 400, 'invalid_request', /url/i],
])('refuses %s', async (path, status, code, detail) => {
  expectProblem(await api.post(path, PARSING), status, code, detail);
});

it('holds gzip to its unpacked size, and to being whole', async () => {
  const send = (bytes, encoding = 'gzip') => api.send('POST', '/is-cs', bytes, { 'content-encoding': encoding });
  expectProblem(await send(gzipSync(Buffer.alloc(5e6, 'a'))), 413, 'too_large', /limit/);
  expectProblem(await send(gzipSync(PARSING.abstract).subarray(0, -5)), 400, 'invalid_request', /gzip/);
  expectProblem(await send('words', 'zstd'), 415, 'unsupported_type', /zstd/);
});

it('accepts a PDF that has only an owner password', async () => {
  expect((await api.post('/segment', await drawPaper({ ownerPassword: 'secret' }))).body.title).toBe(PARSING.title);
});

it('lets a client that sends everything first see its refusal', async () => {
  const reply = await sendThenRead(api.url, '/classify', Buffer.alloc(30e6), { connection: 'close' });
  expect(JSON.parse(reply.text)).toMatchObject({ status: 413, code: 'too_large' });
});

it('gives up on a body that stalls', async () => {
  const reply = await sendThenRead(api.url, '/classify', Buffer.from('some'), { 'content-length': 100 });
  expect(JSON.parse(reply.text)).toMatchObject({ status: 408, code: 'request_timeout', retryable: true });
});
