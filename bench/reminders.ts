import { setTimeout as sleep } from "node:timers/promises";
import Sqlite from "better-sqlite3";
import { grouped, percentile, type Result, underMs } from "./measure.js";
import { NOW } from "./population.js";
import { served, waitsDuring } from "./served.js";

export async function reminderRush(databasePath: string, studentCount: number): Promise<Result[]> {
  const [reminders, firstStudent] = [studentCount / 50, studentCount / 5 + 1];
  const { discord, telegram, start, person } = await served(databasePath);
  const client = new Sqlite(databasePath);
  const chosen = `between ${firstStudent} and ${firstStudent + 2 * reminders - 1}`;
  client.exec(`
    update students set reminder_minute = 719 where id ${chosen};
    update accounts set next_reminder_at = ${NOW}, private_chat_id = iif(platform = 'discord', user_id + 500000000000000000, null) where student_id ${chosen}`);
  client.close();
  const people = Array.from({ length: 2 * reminders }, (_, index) => person(firstStudent + index));
  for (const standIn of [discord, telegram]) Object.assign(standIn, { latencyMs: 100, enforcesRates: true });

  const isReminder = ({ text }: { text: string }): boolean => text.includes("Today:");
  const rates = [discord, telegram].map(async (standIn) => {
    await standIn.until(() => standIn.messages.some(isReminder), 60_000);
    const first = performance.now();
    while (standIn.messages.filter(isReminder).length < reminders && performance.now() - first < 200_000)
      await sleep(100);
    return (1000 * reminders) / (performance.now() - first);
  });
  const run = await start();
  const waits = await waitsDuring(Promise.all(rates), person, firstStudent + studentCount / 10, 250);
  await sleep(3_000);
  run.child.kill("SIGTERM");
  await run.exited;

  const wrong = people.filter((each) => each.inbox().length !== 1 || !each.inbox().every(isReminder)).length;
  const results = (await Promise.all(rates)).map((rate, index) => {
    const [name, allowed] = index === 0 ? ["Discord", 50] : ["Telegram", 30];
    const figure = `${rate.toFixed(1)} a second (${Math.round((100 * rate) / allowed)}%)`;
    return {
      work: `${grouped(reminders)} reminders at once on ${name}`,
      figure,
      floor: `${allowed} a second allowed`,
      target: "85%",
      isMet: rate >= 0.85 * allowed,
    };
  });
  const refusals = discord.rateLimitedCount + telegram.rateLimitedCount;
  return [
    ...results,
    {
      work: "Of those, lost or doubled",
      figure: `${wrong}, with ${refusals} rate-limit refusals`,
      floor: "",
      target: "none",
      isMet: wrong === 0,
    },
    underMs(`Commands meanwhile, p99 of ${waits.length}`, percentile(waits, 0.99), "100 ms latency", 250),
  ];
}
