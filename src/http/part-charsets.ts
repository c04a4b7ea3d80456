// The multipart plugin gives a part's type without its charset, so the parts' headers are also read as they pass.

const LONGEST_HEADERS = 16_384;

/** Passes a form's bytes on, and adds to `charsets` that of each part, or undefined, before the part itself passes. */
export async function* notingCharsets(
  body: AsyncIterable<Uint8Array>,
  contentType: string,
  charsets: (string | undefined)[],
): AsyncGenerator<Uint8Array> {
  const boundary = /boundary=(?:"([^"]+)"|([^\s;]+))/i.exec(contentType);
  const delimiter = Buffer.from(`\r\n--${boundary?.[1] ?? boundary?.[2]}\r\n`);
  let held = Buffer.from('\r\n');
  for await (const chunk of body) {
    held = Buffer.concat([held, chunk]);
    let start = held.indexOf(delimiter);
    for (; start >= 0; start = held.indexOf(delimiter)) {
      const end = held.indexOf('\r\n\r\n', start + delimiter.length - 2);
      if (end < 0) break;
      const headers = held.toString('latin1', start, end);
      if (/^content-disposition: *form-data/im.test(headers))
        charsets.push(/^content-type:.*; *charset="?([\w-]+)/im.exec(headers)?.[1]);
      held = held.subarray(end + 2);
    }
    held = held.subarray(start >= 0 && held.length - start < LONGEST_HEADERS ? start : -delimiter.length);
    yield chunk;
  }
}
