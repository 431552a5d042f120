import { expect, test } from "vitest";
import { student } from "../support/world.js";

/** A Telegram student who has sent `text`, with ways to edit it. */
async function afterSending(text, before = "/topics add Moles; Acids") {
  const { world, me } = await student("telegram");
  await me.send(before);
  await me.send(text);
  const sent = me.lastUpdate.message;
  const edit = async (to) => (me.last = { ...(await me.deliver(me.editOf(sent, to))) });
  /** The reply to the next command shows that the edit has been handled, and is the only one. */
  const editInSilence = async (to) => {
    const count = me.inbox().length;
    world.telegram.push(me.editOf(sent, to));
    await me.send("/help");
    expect(me.inbox().length).toBe(count + 1);
  };
  const marks = () =>
    world.services.db.$client
      .prepare("select name || ' ' || value from history join topics on topics.id = topic_id order by history.id")
      .pluck()
      .all();
  return { world, me, edit, editInSilence, marks };
}

test("an edit corrects the mark once, with a receipt and one Undo", async () => {
  const { world, me, edit, editInSilence, marks } = await afterSending("moles 4/20");
  const receipt = await edit("moles 14/20");
  expect(receipt.text).toMatch(/^✏️ Corrected:\nMoles 14\/20 \(70%\) · next review tomorrow.$/);
  await editInSilence("moles 14/20");
  await editInSilence("Moles: 14/20 !");
  expect([marks(), world.topic(me, "Moles").total_reviews]).toEqual([["Moles 14/20"], 1]);
  await me.press("Undo", { on: receipt });
  await editInSilence("Moles: 14/20 !");
  expect(marks()).toEqual(["Moles 4/20"]);
  await edit("moles 15/20");
  await edit("moles 4/20");
  expect(marks()).toEqual(["Moles 4/20"]);
});

test("an edit can add, drop and move marks, and takes a misspelt new topic away", async () => {
  const { world, me, edit, marks } = await afterSending("/log optcs 9/10, acids 5/10");
  const points = world.services.db.$client.prepare("select total_points from study_days").pluck();
  const before = points.get();
  await edit("/log optics 9/10, acids 6/10");
  expect([marks(), world.count("topics"), points.get()]).toEqual([["optics 9/10", "Acids 6/10"], 3, before]);
  await edit("/log moles 1/2");
  expect([marks(), world.count("topics")]).toEqual([["Moles 1/2"], 2]);
  await me.send("/undo");
  await me.send("/undo");
  expect(marks()).toEqual(["optcs 9/10", "Acids 5/10"]);
});

test("a later edit keeps the day of the message, and leaves later marks alone", async () => {
  const { world, me, edit, marks } = await afterSending("moles 4/20 yesterday");
  await world.skipDays(2);
  await me.send("moles 18/20");
  await world.restart();
  expect((await edit("moles 14/20 yesterday")).text).toContain("Moles 14/20 (70%) on Sun 3 Jan");
  expect(marks()).toEqual(["Moles 14/20", "Moles 18/20"]);
});

test("an edit that is refused, or has no mark, loses nothing", async () => {
  const { edit, marks } = await afterSending("moles 4/20");
  expect((await edit("moles 4/0")).text).toContain("out of 0");
  expect((await edit("oops")).text).toContain("left it as it was");
  expect((await edit("/deletedata")).text).toContain("left it as it was");
  expect(marks()).toEqual(["Moles 4/20"]);
});

test("an edit answers for a question about the message, and may raise one", async () => {
  const { me, edit, marks } = await afterSending("moels 4/20");
  const question = me.last;
  await edit("moles 4/20");
  expect((await me.press("Yes", { on: question })).text).toContain("closed");
  await edit("moles 8");
  expect(marks()).toEqual(["Moles 4/20"]);
  expect((await me.press("8/10")).text).toContain("Corrected");
  expect(marks()).toEqual(["Moles 8/10"]);
});

test("an edit of a typed answer corrects its mark", async () => {
  const { edit, marks } = await afterSending("4/20", "revised optics");
  await edit("14/20");
  expect(marks()).toEqual(["optics 14/20"]);
});

test("an edit mends a refused line, but never logs again what was undone or erased", async () => {
  const { world, me, edit, editInSilence, marks } = await afterSending("moles 4/0");
  await edit("moles 4/20");
  await me.send("/undo");
  await editInSilence("moles 4/20");
  await me.send("/deletedata");
  await me.press("Delete everything");
  await world.skipDays(1);
  expect((await edit("moles 4/20")).text).toContain("too late");
  expect([marks(), world.count("students"), world.count("logged_messages")]).toEqual([[], 0, 0]);
});

test("an edit corrects a paper with its breakdown", async () => {
  const { world, me, edit, marks } = await afterSending("/paper add Chemistry > Mock 26/105 -> Moles 1/4");
  await edit("/paper add Chemistry > Mock 63/105 -> Moles 3/4");
  expect([world.report(me).papers.map(({ percent }) => percent), marks()]).toEqual([[60], ["Moles 3/4"]]);
});

test("a photo's caption is logged, and a voice note, a sticker or an album gets one short answer", async () => {
  const { world, me } = await student("telegram");
  const without = (content) => ({ message: { ...me.message(""), text: undefined, ...content } });
  const photo = [{ file_id: "photo" }];
  expect((await me.deliver(without({ photo, caption: "moles 15/20" }))).text).toContain("moles (new) 15/20");
  for (const content of [{ voice: {} }, { sticker: {} }])
    expect((await me.deliver(without(content))).text).toContain("I can’t read that one");
  expect((await me.deliver(without({ photo, media_group_id: "1" }))).text).toContain("That isn’t a picture");
  world.telegram.push(without({ photo, media_group_id: "1" }));
  world.telegram.push(without({ pinned_message: {} }));
  await me.send("/help");
  expect(me.inbox().length).toBe(5);
});

test.each([
  ["added up", async (me) => (await me.send("moles 9/10")) && me.press(/Add up/), ["Moles 14/16"]],
  ["undone", (me) => me.send("/undo"), []],
])("an edit of a mark that has been %s changes nothing, and says so", async (_, change, stored) => {
  const { me, edit, marks } = await afterSending("moles 5/6");
  await change(me);
  expect((await edit("moles 4/6")).text).toContain("too late");
  expect(marks()).toEqual(stored);
});

test("an edit finds a topic that has been renamed since", async () => {
  const { me, edit, marks } = await afterSending("light 9/10");
  await me.send("/topics rename light -> Optics");
  await edit("light 8/10");
  expect(marks()).toEqual(["Optics 8/10"]);
});

test("an edit of a paper's typed mark corrects the paper", async () => {
  const { world, me, edit } = await afterSending("50/100", "/paper add Chemistry > Paper 1");
  await edit("60/100");
  expect(world.report(me).papers).toMatchObject([{ subject: "Chemistry", name: "Paper 1", percent: 60 }]);
});

test("a corrected mark says that the day's lowest still counts", async () => {
  const { me, edit } = await afterSending("moles 4/20", "/log moles 9/20");
  expect((await edit("moles 19/20")).text).toMatch(/also logged 9\/20.*lowest mark/);
  await me.send("/topic moles");
  await me.press("Edit marks");
  await me.press(/19\/20/);
  expect((await me.press("Change the mark", { answer: "18/20" })).text).toMatch(/also logged 9\/20.*lowest mark/);
});

test("so does the day's first mark, which names the lowest of the others", async () => {
  const { me, edit } = await afterSending("moles 8/20");
  for (const mark of ["4/20", "1/20", "3/20"]) await me.send(`/log moles ${mark}`);
  expect((await edit("moles 19/20")).text).toMatch(/also logged 1\/20.*lowest mark/);
});

test("restoring a name finds the archived topic, and not its active namesake", async () => {
  const { me } = await student("telegram");
  expect((await me.send("/topics add Physics > Energy; Biology > Energy")).text).toContain(
    "Physics > Energy, Biology > Energy",
  );
  await me.send("/topics archive Biology > Energy");
  expect((await me.send("/topics restore energy")).text).toContain("Biology > Energy");
  expect((await me.send("/plan")).text).toMatch(/Physics > Energy.*Biology > Energy/);
});

test.each(["/topics archive", "/topics later", "/topics known", "/topics delete"])(
  "%s and its undo name the subject of a topic that has a namesake",
  async (command) => {
    const { me } = await student("telegram");
    await me.send("/topics add Physics > Energy; Biology > Energy");
    expect((await me.send(`${command} Biology > Energy`)).text).toContain("Biology > Energy");
    expect((await me.send("/undo")).text).toContain("Biology > Energy");
  },
);
