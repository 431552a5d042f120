import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { HOUR_MS } from "../src/scheduling/day.js";
import { closeDatabase, type Db, openDatabase } from "../src/store/connection.js";
import { contextFor } from "../src/study/core/context.js";
import { transact } from "../src/study/core/transact.js";
import { createServices } from "../src/study/start.js";
import { exploreTour, type Visit } from "../test/support/explorer.js";
import { wordsOf } from "../test/support/snapshot.js";
import { World } from "../test/support/world.js";
import { addTopics } from "./population.js";
import { type Timing, timeRequest } from "./stopwatch.js";

const sizeOf = ({ reply }: Visit): number => wordsOf(reply).length + 100 * (reply.buttons?.flat().length ?? 0);

/** For each handler, this finds the tour's first press with the fullest reply, which is least likely to be a refusal. */
export async function findVisits(platform): Promise<Visit[]> {
  const fullest = new Map<string, Visit>();
  await exploreTour(platform, (visit) => {
    const { handler = "", request } = visit;
    // Discord delivers no plain message to the bot.
    if (request.input.kind !== "press" && (platform === "discord" || !handler.startsWith("."))) return;
    if (handler && !visit.isRepeat && sizeOf(visit) >= sizeOf(fullest.get(handler) ?? visit))
      fullest.set(handler, visit);
  });
  return [...fullest.values()];
}

function enlarge(db: Db, { state, request }: Visit, topicCount: number): void {
  const context = contextFor(
    createServices(db, () => state.now, "UTC"),
    request.caller,
  );
  // A change that does nothing still makes a student of someone who is new.
  const { id } = transact(context, () => context.student);
  addTopics(db, [id, id], topicCount, 10, context.today);
}

/** Puts the bot's database back to how it was before the visit, with `topicCount` more topics for its caller. */
async function restore(world: World, visit: Visit, topicCount: number): Promise<void> {
  const { state } = visit;
  const path = join(world.folder, "visit.db");
  writeFileSync(path, state.bytes);
  const db = openDatabase(path);
  db.$client.pragma("synchronous = off");
  // Fresh stand-ins number their events from the start, and those of the tour would make them seem repeats.
  db.$client.exec("delete from events");
  if (topicCount > 0) enlarge(db, visit, topicCount);
  await db.$client.backup(world.services.db.$client.name, { progress: () => 2 ** 30 });
  closeDatabase(db);
  world.services.db.$client.pragma("wal_checkpoint(truncate)");
  world.now = state.now;
}

/** Repeats the tour's requests through an adapter. They need a state that a crawl from the commands never gets into. */
export async function timeVisits(visits: Visit[], topicCount: number): Promise<Timing[]> {
  const world = await World.open(["telegram", "discord"]);
  world.discord.longestWaitMs = world.telegram.longestWaitMs = 120_000;
  const timings: Timing[] = [];
  for (const visit of visits) {
    const { caller, groupChat, input, file } = visit.request;
    const { platform } = caller;
    const me = world.person(Number(BigInt(caller.userId) % 1000n), {
      platform,
      groupChat: groupChat && { id: groupChat.chatId.replace("-", ""), isAdmin: true },
    });
    const sent = file && { name: file.name, bytes: readFileSync(new URL(await file.locate())) };
    // The clock goes back with each visit, so this keeps them from sharing one minute's limit.
    world.now += HOUR_MS;
    // A button has to stand on a message that the stand-in knows, and on Discord its data begins with its place there.
    const on = {
      ...(await me.send(groupChat ? "/group show" : "/privacy")),
      buttons: [{ label: "", data: `${platform === "discord" ? "00" : ""}${input.data}` }],
    };
    await restore(world, visit, topicCount);
    const act = () =>
      input.kind === "press" ? me.press("", { on, answer: sent ?? input.answer }) : me.send(input.text ?? "", sent);
    const { reply, ...timing } = await timeRequest(visit.handler, visit.handler, act);
    timings.push(timing);
  }
  await world.stop();
  return timings;
}
