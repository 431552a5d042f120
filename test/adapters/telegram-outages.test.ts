import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { TelegramPerson } from "../support/people.js";
import { deployment } from "../support/served.js";
import { BAD_GATEWAY_PAGE } from "../support/stand-ins/server.js";
import { telegramError } from "../support/stand-ins/telegram.js";
import { student, World } from "../support/world.js";

const groupChat = { id: "100", isAdmin: true };
const MARKS = { name: "marks.csv", bytes: Buffer.from("Topic,Mark\nacids,17/20") };
const inTurn = (route, faults) => (call) => (call.route === route ? faults.shift() : undefined);

test("marks typed during an outage keep their day, and none counts as a flood", async () => {
  const { world, me } = await student("telegram");
  await world.stop();
  for (let index = 0; index < 70; index++) {
    world.now += 20_000;
    world.telegram.push({ message: me.message(`/log unit${index} 17/20`) });
  }
  await world.restart("2027-01-05T09:00:00Z");
  await world.telegram.until(() => me.inbox().length === 70);
  expect(me.inbox().at(-1).text).toMatch(/unit69.*dated it Mon 4 Jan/s);
  const days = world.services.db.$client.prepare(
    "select count(*), date(day * 86400, 'unixepoch') from history group by 2",
  );
  expect(days.raw().all()).toEqual([[70, "2027-01-04"]]);
});

test("a late mark keeps its day after a newer one, and one from the future is today's", async () => {
  const { world, me } = await student("telegram");
  const late = me.message("moles 14/20");
  await world.skipDays(1);
  await me.deliver({ message: { ...me.message("acids 17/20"), date: world.now / 1000 + 9 * 86_400 } });
  await me.deliver({ message: late });
  const days = world.services.db.$client.prepare("select date(day * 86400, 'unixepoch') from history order by id");
  expect(days.pluck().all()).toEqual(["2027-01-05", "2027-01-04"]);
});

test("a command that waits on the platform survives a crash, and acts once", async () => {
  const { telegram, serve } = await deployment(["telegram"]);
  const [me, admin] = [new TelegramPerson(telegram, 1), new TelegramPerson(telegram, 2, "Ada", groupChat)];
  const first = await serve();
  telegram.fault = ({ route }) => (route === "getFile" || route === "getChatMember" ? "hang" : undefined);
  for (const message of [me.message("", MARKS), me.message("moles 14/20"), admin.message("/group post here")])
    telegram.push({ message });
  await telegram.drained();
  first.child.kill("SIGKILL");
  await first.exited;

  telegram.fault = undefined;
  const second = await serve();
  await telegram.until(() => telegram.messages.length === 3);
  expect(me.inbox().map(({ text }) => text)).toEqual([
    expect.stringContaining("1 mark"),
    expect.stringContaining("moles (new)"),
  ]);
  expect(telegram.latest.get("-100:2").message.text).toContain("on Mondays");
  second.child.kill("SIGTERM");
  await second.exited;
  await serve();
  await me.send("/due");
  expect(telegram.messages).toHaveLength(4);
});

test.each(["sendMessage", "getFile", "download"])(
  "a reset and a proxy's page during %s lose nothing",
  async (route) => {
    const { world, me } = await student("telegram");
    const faults = ["reset", BAD_GATEWAY_PAGE];
    world.telegram.fault = inTurn(route, faults);
    expect((await me.send("", MARKS)).text).toContain("1 mark");
    expect([faults, me.inbox().length]).toEqual([[], 1]);
  },
);

test("polling goes on after a 409, whose cause is logged", async () => {
  const { world, me } = await student("telegram");
  await me.send("/help");
  const faults = [telegramError(409, "Conflict: terminated by other getUpdates request"), BAD_GATEWAY_PAGE];
  world.telegram.fault = inTurn("getUpdates", faults);
  for (const text of ["/help", "acids 17/20"]) await me.send(text);
  expect([faults, world.count("history")]).toEqual([[], 1]);
  expect(world.logs.map(({ cause, msg }) => cause ?? msg).join("\n")).toMatch(
    /Another program.*No answer.*outage is over/s,
  );
});

test("a class that adopts at once is answered within the group's limit, and holds up no private chat", async () => {
  const world = await World.open("telegram");
  const { telegram } = world;
  const admin = world.person(1, { groupChat });
  const [{ data }] = (await admin.send("/course new Chemistry -> Acids; Moles")).buttons;
  const post = { message_id: Number(admin.last.id), date: 1, chat: admin.chat, text: "" };
  const ids = Array.from({ length: 60 }, (_, index) => 100 + index);
  // The first half have opened a private chat.
  const inPrivate = ids.slice(0, 30).map((id) => world.person(id));
  Object.assign(telegram, { enforcesRates: true, ephemerals: "are refused" });
  for (const id of ids) {
    const member = world.person(id, { groupChat: { id: groupChat.id } });
    if (id % 3 === 0) telegram.push({ callback_query: { id: `q${id}`, from: member.from, data, message: post } });
    else telegram.push({ message: member.message(id % 3 === 1 ? "/course follow" : "/group join") });
  }
  expect((await world.person(2).send("/due")).text).toContain("/log");
  expect(telegram.messages.length).toBeLessThan(ids.length);

  const inGroup = () => telegram.messages.filter(({ chatId }) => chatId === "-100");
  const merged = await telegram.until(() => inGroup().find(({ text }) => text.includes("If your answer hasn’t come")));
  await telegram.until(
    () => telegram.pressAnswers.size === 20 && inPrivate.every((person) => person.inbox().length === 1),
  );
  expect(inGroup()).toHaveLength(2);
  expect([world.count("topics"), world.count("members")]).toEqual([80, 20]);
  const start = `/start ${new URL(merged.buttons[0].url).searchParams.get("start")}`;
  expect((await world.person(157).send(start)).text).toContain("2 topics");
});

test("a file over Telegram's limit is refused by name, and a self-hosted server's path is read", async () => {
  const { world, me } = await student("telegram");
  expect((await me.send("", { name: "ebbing.json", bytes: Buffer.alloc(21 * 2 ** 20) })).text).toContain("over 20 MB");
  const file_path = join(world.folder, "file 7.csv");
  writeFileSync(file_path, "Topic,Mark\nacids,17/20\nmoles,3/20");
  world.telegram.fault = inTurn("getFile", [{ status: 200, json: { ok: true, result: { file_path } } }]);
  expect((await me.send("", MARKS)).text).toContain("2 marks");
});
