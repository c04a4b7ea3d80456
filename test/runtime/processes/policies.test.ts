import { subscribe, unsubscribe } from 'node:diagnostics_channel';
import { totalmem } from 'node:os';
import { expect, it, onTestFinished, vi } from 'vitest';
import { createTrainers } from '../../../src/runtime/jobs/retrain.js';
import { jobPolicy } from '../../../src/runtime/processes/policies.js';
import { runNode } from '../../support/command.js';

const MIB = 2 ** 20;

function mockContainerLimit(bytes) {
  const spy = vi.spyOn(process, 'constrainedMemory').mockReturnValue(bytes);
  onTestFinished(() => spy.mockRestore());
}

it("starts a trainer with a heap that is sized to the container's memory limit", async () => {
  mockContainerLimit(700 * MIB);
  const children = [];
  const noteChild = ({ process }) => children.push(process);
  subscribe('child_process', noteChild);
  onTestFinished(() => void unsubscribe('child_process', noteChild));
  const trainers = createTrainers();
  onTestFinished(() => trainers.close());
  await trainers.run('text.paper', { kind: 'json', bytes: Buffer.from('{"title": "Ferns"}') });

  // Another Node with the trainer's flags reports the heap that they give. V8 adds its young generation to the limit.
  const flags = children[0].spawnargs.filter((argument) => argument.startsWith('--'));
  const { stdout } = await runNode([...flags, '-p', 'v8.getHeapStatistics().heap_size_limit']);
  expect(Number(stdout) / MIB).toBeGreaterThanOrEqual(700);
  expect(Number(stdout) / MIB).toBeLessThan(1000);
});

it.each([0, undefined, 2 ** 64])("gives a job the machine's memory where Node reports a limit of %s", (limit) => {
  mockContainerLimit(limit);
  expect(jobPolicy(1, () => new Error('unused')).memoryBytes).toBe(totalmem());
});
