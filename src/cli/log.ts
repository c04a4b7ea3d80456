// The log of a server or a worker, on standard output.
import { fstatSync, writeSync } from 'node:fs';
import { isatty } from 'node:tty';
import { type DestinationStream, type Logger, pino } from 'pino';

const STDOUT = 1;
const GATHERING_MS = 5;

/** pino's own stream retries a full disk without end, and then throws. This one drops the lines that do not fit. */
function fileThatMayFill(): DestinationStream {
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

/** Writing each line by itself would take a third as long as a verdict. */
function gathered(destination: DestinationStream): DestinationStream {
  let lines = '';
  const flush = (): void => {
    if (lines) destination.write(lines);
    lines = '';
  };
  process.on('exit', flush);
  return {
    write(line): void {
      if (!lines) setTimeout(flush, GATHERING_MS);
      lines += line;
    },
  };
}

export function createLog(level: string): Logger {
  const output = fstatSync(STDOUT);
  const isStream = output.isFIFO() || output.isSocket() || isatty(STDOUT);
  return pino({ level }, gathered(isStream ? pino.destination({ dest: STDOUT, sync: true }) : fileThatMayFill()));
}
