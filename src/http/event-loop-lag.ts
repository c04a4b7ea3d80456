import { monitorEventLoopDelay } from 'node:perf_hooks';
import { Gauge, type Registry } from 'prom-client';

export const LAG_PERIOD_MS = 100;

/**
 * Replaces prom-client's gauges of event loop lag. Node measures the time between two ticks of a timer, and prom-client
 * reports that as the lag without subtracting the timer's period. `update` sets the gauges from the ticks since its
 * last call.
 */
export function addLagGauges(register: Registry): { update(): void; stop(): void } {
  const ticks = monitorEventLoopDelay({ resolution: LAG_PERIOD_MS });
  const figures: Record<string, () => number> = {
    min: () => ticks.min,
    max: () => ticks.max,
    mean: () => ticks.mean,
    p50: () => ticks.percentile(50),
    p90: () => ticks.percentile(90),
    p99: () => ticks.percentile(99),
  };
  const gauges = Object.entries(figures).map(([figure, nanoseconds]) => {
    const name = `nodejs_eventloop_lag_${figure}_seconds`;
    register.removeSingleMetric(name);
    const help = `How late a timer was, since the last scrape: ${figure}.`;
    return { gauge: new Gauge({ name, help, registers: [register] }), nanoseconds };
  });
  ticks.enable();
  return {
    update(): void {
      for (const { gauge, nanoseconds } of gauges)
        gauge.set(ticks.count === 0 ? 0 : Math.max(0, nanoseconds() / 1e9 - LAG_PERIOD_MS / 1000));
      ticks.reset();
    },
    stop: () => void ticks.disable(),
  };
}
