// The log of a server or a worker, on standard output.
import { fstatSync, writeSync } from 'node:fs';
import { isatty } from 'node:tty';
import { type DestinationStream, type Logger, pino } from 'pino';

const STDOUT = 1;
const FLUSH_DELAY_MS = 5;

/** A log destination that drops lines when the disk is full. pino's stream would keep retrying, and then throw. */
function lossyFileDestination(): DestinationStream {
  let endsMidLine = false;
  return {
    write(line): void {
      const bytes = Buffer.from(endsMidLine ? `\n${line}` : line);
      try {
        endsMidLine = writeSync(STDOUT, bytes) < bytes.length;
      } catch {
        // The log itself has failed, so the error cannot be reported.
      }
    },
  };
}

/** Buffers log lines for a few milliseconds. A write for each line would add a third to the time of a verdict. */
function buffered(destination: DestinationStream): DestinationStream {
  let lines = '';
  const flush = (): void => {
    if (lines) destination.write(lines);
    lines = '';
  };
  process.on('exit', flush);
  return {
    write(line): void {
      if (!lines) setTimeout(flush, FLUSH_DELAY_MS);
      lines += line;
    },
  };
}

export function createLog(level: string): Logger {
  const output = fstatSync(STDOUT);
  const isStream = output.isFIFO() || output.isSocket() || isatty(STDOUT);
  return pino({ level }, buffered(isStream ? pino.destination({ dest: STDOUT, sync: true }) : lossyFileDestination()));
}
