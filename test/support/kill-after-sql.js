// Crashes this process at an exact point of its work on the database, so that no test depends on timing.
import Sqlite from 'better-sqlite3';

/**
 * Sends this process SIGKILL as soon as it has run the listed SQL, in order. Each step is a piece of a statement's text
 * and how often that statement must run. `[['INTO edits', 5], ['COMMIT', 1]]` dies at the first commit after the fifth
 * edit.
 */
export function killAfterSql(steps) {
  const awaited = steps.flatMap(([text, times]) => Array(times).fill(text));
  const probe = new Sqlite(':memory:');
  const statementPrototype = Object.getPrototypeOf(probe.prepare('SELECT 1'));
  probe.close();
  for (const [prototype, name] of [
    [statementPrototype, 'run'],
    [statementPrototype, 'all'],
    [Sqlite.prototype, 'exec'],
  ]) {
    const original = prototype[name];
    prototype[name] = function (...args) {
      const result = original.apply(this, args);
      const sql = name === 'exec' ? args[0] : this.source;
      if (sql.includes(awaited[0])) awaited.shift();
      if (awaited.length === 0) process.kill(process.pid, 'SIGKILL');
      return result;
    };
  }
}
