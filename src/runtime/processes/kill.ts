/** Ends the programs that a child process has started. */
export function killPrograms(pids: Iterable<number>): void {
  for (const pid of pids) {
    try {
      process.kill(pid, 'SIGKILL');
    } catch {
      // The program has ended already.
    }
  }
}
