import cron from "node-cron";
import { MINUTE_MS } from "../scheduling/day.js";

/** node-cron drops a beat that is later than this, and by default allows only a second. */
const OPTIONS = { missedExecutionTolerance: 59_000, suppressMissedWarning: true, timezone: "UTC" };
const LONGEST_SILENCE_MS = 2 * MINUTE_MS;
const WATCH_GAP_MS = 1_000;

/**
 * Calls `onBeat` at the start of each minute, and returns what stops it. After the clock jumps ahead, node-cron walks
 * every minute between, and stays silent if the clock comes back. So a watchdog restarts it after a jump or a silence.
 */
export function startBeat(onBeat: () => void): () => void {
  let [lastBeatAt, lastWallTime] = [performance.now(), Date.now()];
  const beat = (): void => {
    lastBeatAt = performance.now();
    onBeat();
  };
  const task = cron.schedule("* * * * *", beat, OPTIONS);
  const watchdog = setInterval(() => {
    const hasJumped = Math.abs(Date.now() - lastWallTime) > MINUTE_MS;
    lastWallTime = Date.now();
    if (!hasJumped && performance.now() - lastBeatAt < LONGEST_SILENCE_MS) return;
    task.stop();
    task.start();
    beat();
  }, WATCH_GAP_MS);
  return () => {
    clearInterval(watchdog);
    task.destroy();
  };
}
