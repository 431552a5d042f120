import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { startDelivery } from "../../src/delivery/delivery.js";
import { DAY_MS, MINUTE_MS } from "../../src/scheduling/day.js";
import { onCleanup } from "../support/cleanup.js";

const START = Date.parse("2027-01-04T12:00:20Z");

beforeEach(() => void vi.useFakeTimers({ now: START }));
afterEach(() => void vi.useRealTimers());

/** The times at which a pass began. With no platform added, a pass touches no database. */
function watchPasses(passMs = 0) {
  const passes: string[] = [];
  const delivery = startDelivery({}, console, async () => {
    passes.push(new Date().toISOString().slice(0, 19));
    await new Promise((resolve) => setTimeout(resolve, passMs));
  });
  onCleanup(delivery.stop);
  return { passes, delivery };
}

test("the beat runs the pass each minute, even while an earlier one goes on, until it is stopped", async () => {
  const { passes, delivery } = watchPasses(10 * MINUTE_MS);
  await vi.advanceTimersByTimeAsync(2 * MINUTE_MS);
  await delivery.stop();
  await vi.advanceTimersByTimeAsync(5 * MINUTE_MS);
  expect(passes).toEqual(["2027-01-04T12:01:00", "2027-01-04T12:02:00"]);
});

test("a beat that comes half a minute late still runs the pass", async () => {
  const { passes } = watchPasses();
  vi.setSystemTime(START + 30_000);
  await vi.advanceTimersByTimeAsync(41_000);
  expect(passes).toEqual(["2027-01-04T12:01:30"]);
});

test.each([3, 365])("the beat goes on after the clock has been %i days ahead", async (days) => {
  const { passes } = watchPasses();
  vi.setSystemTime(START + days * DAY_MS);
  await vi.advanceTimersByTimeAsync(MINUTE_MS);
  vi.setSystemTime(START + MINUTE_MS);
  await vi.advanceTimersByTimeAsync(2 * MINUTE_MS);
  expect(passes.slice(-2)).toEqual(["2027-01-04T12:02:00", "2027-01-04T12:03:00"]);
});

test("the beat comes back within two minutes of a jump that only node-cron saw", async () => {
  vi.setSystemTime(START + 500);
  const { passes } = watchPasses();
  await vi.advanceTimersByTimeAsync(39_400);
  vi.setSystemTime(Date.now() + DAY_MS);
  await vi.advanceTimersByTimeAsync(100);
  vi.setSystemTime(Date.now() - DAY_MS);
  await vi.advanceTimersByTimeAsync(4 * MINUTE_MS);
  expect(passes.at(-1)).toBe("2027-01-04T12:05:00");
});
