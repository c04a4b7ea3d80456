// PDFs drawn for the tests.
import { buffer } from 'node:stream/consumers';
import { deflateSync } from 'node:zlib';
import PDFDocument from 'pdfkit';
import { CONCLUSION, INTRODUCTION, METHOD, PARSING, REFERENCES } from './papers.js';

export function drawPdf(draw, options = {}) {
  const document = new PDFDocument({ size: 'LETTER', margin: 72, ...options });
  draw(document);
  document.end();
  return buffer(document);
}

export function drawPaper(options = {}) {
  return drawPdf((pdf) => {
    const heading = (text) =>
      pdf.moveDown().font('Times-Bold').fontSize(12).text(text).moveDown(0.4).font('Times-Roman').fontSize(10);
    pdf.font('Times-Roman').fontSize(8).text('Journal of Examples, Vol. 3 (2020)').moveDown(2);
    pdf.font('Times-Bold').fontSize(20).text(PARSING.title, { align: 'center' }).moveDown(0.5);
    pdf.font('Times-Roman').fontSize(12).text('Jane Doe and John Roe', { align: 'center' });
    pdf.font('Times-Italic').fontSize(10).text('Example University', { align: 'center' });
    heading('Abstract').text(PARSING.abstract);
    heading('1 Introduction').text(INTRODUCTION);
    pdf.addPage();
    heading('2 Method').text(METHOD);
    pdf.addPage();
    heading('3 Conclusion').text(CONCLUSION);
    heading('References');
    for (const [i, entry] of REFERENCES.entries()) pdf.text(`[${i + 1}] ${entry}`);
  }, options);
}

export const drawScan = () => drawPdf((pdf) => pdf.rect(72, 72, 400, 600).fill('grey'));

/** Writes a PDF that no library would, from raw objects. They are numbered from 1, and the first is the catalogue. */
function assemble(objects) {
  let file = '%PDF-1.4\n';
  const offsets = objects.map((object, i) => {
    const offset = file.length;
    file += `${i + 1} 0 obj\n${object}\nendobj\n`;
    return `${String(offset).padStart(10, '0')} 00000 n \n`;
  });
  const size = objects.length + 1;
  const end = `xref\n0 ${size}\n0000000000 65535 f \n${offsets.join('')}trailer\n<< /Size ${size} /Root 1 0 R >>\nstartxref\n${file.length}\n%%EOF\n`;
  return Buffer.from(file + end, 'latin1');
}

const stream = (entries, data) => `<< ${entries} /Length ${data.length} >>\nstream\n${data}\nendstream`;
const FONT = '/Font << /F << /Type /Font /Subtype /Type1 /BaseFont /Helvetica >> >>';
const withPage = (kids, resources, ...rest) =>
  assemble([
    '<< /Type /Catalog /Pages 2 0 R >>',
    `<< /Type /Pages /Kids [${kids.map((kid) => `${kid} 0 R`).join(' ')}] /Count ${kids.length} >>`,
    `<< /Type /Page /Parent 2 0 R /MediaBox [0 0 612 792] /Resources << ${FONT} ${resources} >> /Contents 4 0 R >>`,
    ...rest,
  ]);

/** A PDF whose second page points to a missing object. */
export const pdfWithBrokenPage = () =>
  withPage([3, 99], '', stream('', `BT /F 18 Tf 72 700 Td (${PARSING.title}) Tj ET`));

/** A PDF that hangs its reader without using memory: five nested forms each draw the next one ten times. */
export function hangingPdf() {
  const idle = deflateSync('q Q '.repeat(250_000)).toString('latin1');
  const form = (resources, data) => stream(`/Subtype /Form /BBox [0 0 9 9] ${resources}`, data);
  const forms = [6, 7, 8, 9, 10].map((next) =>
    form(`/Resources << /XObject << /X ${next} 0 R >> >>`, '/X Do '.repeat(10)),
  );
  return withPage([3], '/XObject << /X 5 0 R >>', stream('', '/X Do'), ...forms, form('/Filter /FlateDecode', idle));
}

/** A PDF of a few kilobytes whose content unpacks to 300 MB. */
export function swellingPdf() {
  const packed = deflateSync(deflateSync(Buffer.alloc(300e6, ' '), { level: 1 }));
  return withPage([3], '', stream('/Filter [/FlateDecode /FlateDecode]', packed.toString('latin1')));
}

export const drawSlides = (topic = 'Dependency Parsing') =>
  drawPdf(
    (pdf) => {
      pdf.font('Helvetica-Bold').fontSize(36).text(topic).font('Helvetica').fontSize(20).text('Jane Doe');
      for (const name of ['Why parse?', 'Neural networks', 'Treebanks']) {
        pdf
          .addPage()
          .fontSize(30)
          .text(name)
          .fontSize(20)
          .text('• Parsers learn from treebanks')
          .text('• Word embeddings help');
      }
    },
    { size: [720, 405], margin: 40 },
  );

/** One page with this content. `objects` are numbered from 5, and the font is /F. */
export function rawPdf(
  content,
  { catalogue = '', page = '/MediaBox [0 0 612 792]', resources = '', objects = [] } = {},
) {
  return assemble([
    `<< /Type /Catalog /Pages 2 0 R ${catalogue} >>`,
    '<< /Type /Pages /Kids [3 0 R] /Count 1 >>',
    `<< /Type /Page /Parent 2 0 R ${page} /Resources << ${FONT} ${resources} >> /Contents 4 0 R >>`,
    stream('', content),
    ...objects,
  ]);
}

export const rawForm = (entries, content) => stream(`/Subtype /Form /Resources << ${FONT} >> ${entries}`, content);
export const GREY_PIXEL = stream('/Subtype /Image /Width 1 /Height 1 /ColorSpace /DeviceGray /BitsPerComponent 8', 'x');

/** A PDF with one page for each greyscale image. */
export function imagesPdf(images) {
  const pages = images.flatMap(({ width, height, columns, rows, packed }, i) => [
    `<< /Type /Page /Parent 2 0 R /MediaBox [0 0 ${width} ${height}] /Resources << /XObject << /I ${5 + 3 * i} 0 R >> >> /Contents ${4 + 3 * i} 0 R >>`,
    stream('', `${width} 0 0 ${height} 0 0 cm /I Do`),
    stream(
      `/Subtype /Image /Width ${columns} /Height ${rows} /ColorSpace /DeviceGray /BitsPerComponent 8 /Filter /FlateDecode`,
      packed.toString('latin1'),
    ),
  ]);
  const kids = images.map((_, i) => `${3 + 3 * i} 0 R`).join(' ');
  return assemble([
    '<< /Type /Catalog /Pages 2 0 R >>',
    `<< /Type /Pages /Kids [${kids}] /Count ${images.length} >>`,
    ...pages,
  ]);
}
