import { describe, expect, test } from "vitest";
import { classTestRows } from "../../src/store/class-tests.js";
import { gameRows } from "../../src/store/games.js";
import { skipWait } from "../../src/study/games/hosting.js";
import { marksOf, matched } from "../support/classroom.js";
import { upload } from "../support/files.js";
import { BANK, gameRoom } from "../support/games.js";
import { BOT, telegramError } from "../support/stand-ins/telegram.js";
import { BOT_PLATFORMS, labels } from "../support/world.js";

const promptIn = ({ text }) => /\w+ question \d/.exec(text)[0];

describe.each(BOT_PLATFORMS)("a live round on %s", (platform) => {
  test("becomes a follower's marks by topic, with one Undo, and what they missed comes back", async () => {
    const { world, teacher, followers, playOut } = await gameRoom(platform);
    const [ann] = followers;
    expect((await teacher.send("/course play")).text).toMatch(/10 questions.*markbook/s);
    let missed = "";
    const end = await playOut([ann], (_, position, question) => {
      if (position === 0) missed = promptIn(question);
      return position > 0;
    });
    const marks = marksOf(world, ann).map((mark) => mark.split(" ")[1].split("/").map(Number));
    expect(marks).toHaveLength(3);
    expect(marks.reduce(([a, b], [score, outOf]) => [a + score, b + outOf])).toEqual([9, 10]);

    await ann.press("My result", { on: end });
    const result = platform === "telegram" ? ann.inPrivate.inbox().at(-1) : ann.last;
    expect(result.text).toMatch(/9 of 10.*logged.*The one you missed/s);
    await (platform === "telegram" ? ann.inPrivate : ann).press("Undo these marks", { on: result });
    expect(marksOf(world, ann)).toEqual([]);
    await world.skipDays(1);
    expect((await ann.inPrivate.send(`/quiz ${missed.split(" ")[0]}`)).text).toContain(missed);
  });

  test("tells only the player how they did, and a second press changes nothing", async () => {
    const { world, teacher, followers, latest, wait, answer } = await gameRoom(platform);
    await teacher.send("/course play Moles 3");
    await wait(20);
    for (let position = 0; position < 3; position++) {
      const before = latest().raw;
      expect(await answer(followers[0], false)).toMatchObject({
        isEphemeral: true,
        text: expect.stringMatching(/Not this time/),
      });
      expect((await answer(followers[0], true)).text).toMatch(/first answer stands/);
      expect(latest().raw).toBe(before);
      const question = { ...latest() };
      await wait(30);
      expect(latest().text).toMatch(/✅ Right \d\n💡 Because of Moles \d\.$/);
      expect((await answer(followers[1], true, question)).text).toMatch(/has closed/);
      await wait(20);
    }
    expect([marksOf(world, followers[0]), marksOf(world, followers[1])]).toEqual([["Moles 0/3"], []]);
    expect(latest().text).not.toMatch(/Ann|Together|0/);
  });

  test("names the best who are on the board, shows how the choices fell, and keeps nothing of a guest", async () => {
    const { world, teacher, followers, person, posts, playOut } = await gameRoom(platform, { followerCount: 4 });
    for (const member of [followers[0], followers[1], followers[3]]) await member.send("/group join");
    const guest = person(987654321, "Guest");
    const studentCount = world.count("students");
    await teacher.send("/course play Moles");
    const end = await playOut([...followers, guest], (index, position) => position < [5, 4, 5, 1, 3][index]);
    expect(end.text).toMatch(
      /5 played\.\nThe best on the leaderboard:\n🥇 Ann · 5\/5\n🥈 Bo · 4\/5\nTogether you got 18 answers right\.$/,
    );
    expect(posts().at(-2).text).toMatch(/2 · Right \d ✅/);
    expect(posts().at(-2).text).toMatch(/3 · Wrong/);
    expect((await guest.press("My result", { on: end })).text).toMatch(/You got 3 of 5\. Press Follow/);
    expect([world.count("students"), world.count("players")]).toEqual([studentCount, 0]);
    expect(world.databaseBytes()).not.toContain("987654321");
    await guest.press("Follow", { on: end });
    expect(world.count("followers")).toBe(5);
  });

  test("gives the markbook each topic's own figure, and calls nobody absent", async () => {
    const { teacher, followers, playOut } = await gameRoom(platform, { followerCount: 3 });
    await teacher.send("/course play 6 questions");
    const asked = [];
    await playOut(followers, (index, position, question) => {
      asked[position] = promptIn(question).split(" ")[0];
      return index < 2 ? position < 3 : position === 0 ? true : undefined;
    });
    const { text } = await teacher.inPrivate.send("/course report");
    expect(text).toMatch(new RegExp(`${asked[5]}.* 0%.*\\n.*${asked[0]}.* 100%`));
    expect(text).toContain("Nobody is low, falling or absent.");
    await teacher.inPrivate.press("Tests");
    expect((await teacher.inPrivate.press(/🎲/)).text).toMatch(/Cy.*Ann 3\/6.*Bo 3\/6/s);
  });

  test("moves on for its teacher alone, and once for each press", async () => {
    const { world, teacher, followers, latest, answer } = await gameRoom(platform);
    const start = await teacher.send("/course play Moles");
    expect((await followers[0].press("Start now", { on: start })).text).toMatch(/teacher/);
    expect((await teacher.send("/course play")).text).toMatch(/already on/);
    const press = async (label, on) => {
      const { text } = await teacher.press(label, { on });
      await world.pass();
      return text;
    };
    await press("Start now", start);
    for (let position = 1; position <= 3; position++) {
      const question = { ...latest() };
      expect(question.text).toContain(`Question ${position} of 5`);
      await answer(followers[0], true);
      if (position === 3) break;
      await press("Next", question);
      expect(await press("Next", question)).toMatch(/moved on already/);
      expect(latest().text).toContain("✅");
      await press("Next", latest());
    }
    await press("End round", latest());
    expect(latest().text).toMatch(/that’s the round/);
    expect(marksOf(world, followers[0])).toEqual(["Moles 3/3"]);
  });

  test("a question that is on its way as the round is ended loses its buttons too", async () => {
    const { world, teacher, posts, latest, wait } = await gameRoom(platform);
    await teacher.send("/course play Moles");
    world[platform].fault = ({ body }) => {
      if (JSON.stringify(body ?? "").includes("Question 1 of")) {
        world[platform].fault = undefined;
        skipWait(world.contextOf(teacher), gameRows.find(world.services.db, {}), "all");
      }
    };
    await wait(20);
    expect(latest().text).toMatch(/round/);
    expect(posts().map(({ text }) => text)).toContain("That question has closed.");
    expect(gameRows.find(world.services.db, {}).questions).toEqual([]);
    expect(
      posts()
        .flatMap(labels)
        .filter((label) => /^(Right|Wrong)/.test(label)),
    ).toEqual([]);
  });

  test.each([
    ["goes on after a short restart", 1, "Moles 5/5"],
    ["ends after a long one, with its answers recorded once", 120, "Moles 3/3"],
  ])("%s", async (_, minutes, mark) => {
    const { world, teacher, followers, latest, wait, answer, playOut } = await gameRoom(platform);
    await teacher.send("/course play Moles");
    for (let position = 0; position < 3; position++) {
      if (position > 0) await wait(30);
      await wait(20);
      await answer(followers[0], true);
    }
    await world.restart(new Date(world.now + minutes * 60_000).toISOString());
    await playOut([followers[0]], () => true);
    await world.restart();
    expect(latest().text).toMatch(/that’s the round/);
    expect([marksOf(world, followers[0]), world.count("results")]).toEqual([[mark], 1]);
  });

  test("in two groups at once keeps each to itself", async () => {
    const one = await gameRoom(platform, { followerCount: 1 });
    const other = await gameRoom(one.world, { followerCount: 1, chat: "800", firstId: 101 });
    await one.teacher.send("/course play Moles");
    await other.teacher.send("/course play Rates");
    for (let position = 0; position < 5; position++) {
      await one.wait(20);
      expect((await one.answer(other.followers[0], true)).text).toMatch(/has closed/);
      await Promise.all([one.answer(one.followers[0], true), other.answer(other.followers[0], position < 2)]);
      await one.wait(30);
    }
    await one.wait(20);
    expect([one, other].map(({ world, followers }) => marksOf(world, followers[0]))).toEqual([
      ["Moles 5/5"],
      ["Rates 2/5"],
    ]);
  });

  test("draws a formula, and keeps the picture when the answer is shown", async () => {
    const bank = String.raw`Topic,Question,Answer,Wrong 1
Sums,What is \(\int_0^1 \frac{x^2}{\sqrt{1+x}} dx\) near?,Right,Wrong`;
    const { teacher, latest, wait } = await gameRoom(platform, { bank, followerCount: 0 });
    await teacher.send("/course play");
    await wait(20);
    const { id, file } = latest();
    expect(file.bytes.length).toBeGreaterThan(1_000);
    await wait(30);
    expect(latest()).toMatchObject({
      id,
      text: expect.stringContaining("✅ Right"),
      file: { name: file.name },
      buttons: [],
    });
  });

  test("as a question of the day comes with yesterday's answer, until it is turned off", async () => {
    const { world, teacher, followers, posts, latest, answer } = await gameRoom(platform);
    expect((await teacher.send("/course play daily 8am")).text).toMatch(/every day at 08:00.*Tue 5 Jan/s);
    await world.travelTo("2027-01-05T08:00:00Z");
    const first = latest();
    const prompt = promptIn(first);
    expect((await answer(followers[0], false)).text).toMatch(/The answer: Right/);
    const asked = new Set([prompt]);
    await world.skipDays(1);
    expect(latest().text).toContain(`Yesterday: ${prompt}? ✅ Right`);
    expect(first.buttons).toEqual([]);
    for (let day = 0; day < 6; day++) {
      asked.add(promptIn({ text: latest().text.split("\n\n")[1] }));
      await world.skipDays(1);
    }
    expect([asked.size, world.count("class_tests"), marksOf(world, followers[0])]).toEqual([7, 0, []]);
    expect((await followers[0].inPrivate.send(`/quiz ${prompt.split(" ")[0]}`)).text).toContain(prompt);
    await teacher.inPrivate.send("/course play daily off");
    const count = posts().length;
    await world.skipDays(1);
    expect([posts().length, latest().buttons]).toEqual([count, []]);
  });

  test("can be booked for each week, by the group's clock", async () => {
    const { world, teacher, latest, wait } = await gameRoom(platform);
    expect((await teacher.send("/course play weekly fri 4:30 Moles 3")).text).toMatch(/3 questions.*Fri.* at 16:30/);
    await teacher.send("/group timezone Karachi");
    for (const day of ["08", "15"]) {
      await world.travelTo(`2027-01-${day}T11:30:00Z`);
      expect(latest().text).toMatch(/live round! 3 questions/);
      await wait(60);
      expect(latest().text).toMatch(/Question 1 of 3\nMoles/);
      await wait(3_600);
    }
  });
});

test("no button gives the answer away", async () => {
  const { teacher, followers, playOut } = await gameRoom("discord");
  await teacher.send("/course play 20");
  const places = new Set();
  await playOut([followers[0]], (_, position, { buttons }) => {
    const choices = buttons.slice(0, 3);
    expect(choices.map(({ data }) => data.slice(2))).toEqual(
      [0, 1, 2].map((choice) => `*|.p-pick|1|${position}|${choice}`),
    );
    places.add(choices.findIndex(({ label }) => label.startsWith("Right")));
    return true;
  });
  expect(places.size).toBeGreaterThan(1);
});

test("a round favours what the class missed, and leaves out what is untaught, private or in an open quiz", async () => {
  const { teacher, followers, playOut, wait, latest } = await gameRoom("discord", {
    bank: BANK.replace("Topic,", "Taught,Topic,")
      .replace(/^(?=(Atoms|Moles|Rates),)/gm, "2026-12-01,")
      .replace(/^Acids/gm, "2027-06-01,Acids"),
  });
  await teacher.send("/course quiz Rates");
  await followers[0].inPrivate.send("/log Atoms 0/20");
  await teacher.send("/course play 50");
  const asked = [];
  await playOut(
    [followers[0]],
    (_, __, question) => asked.push(promptIn(question)) && !/Moles question [135]/.test(question.text),
  );
  expect(asked.map((prompt) => prompt.split(" ")[0]).sort()).toEqual([
    ...Array(5).fill("Atoms"),
    ...Array(5).fill("Moles"),
  ]);
  await teacher.send("/course play 3");
  const again = [];
  await playOut([followers[0]], (_, __, question) => again.push(promptIn(question)) > 0);
  expect(again.sort()).toEqual([1, 3, 5].map((n) => `Moles question ${n}`));
  expect((await teacher.send("/course play Rates")).text).toMatch(/quiz that’s still open/);

  await teacher.send("/course play");
  await playOut([], () => true);
  await wait(60);
  expect(latest().text).toMatch(/no answers/);
});

test("a quiz that is set during a round has none of the round's questions", async () => {
  const { world, teacher, playOut } = await gameRoom("discord");
  const quizzes = () => classTestRows.all(world.services.db, { kind: "quiz" });
  await teacher.send("/course play Moles 1");
  await teacher.send("/course quiz Moles");
  const prompts = [gameRows.find(world.services.db, {}), ...quizzes()].flatMap(({ questions }) =>
    questions.map(({ prompt }) => prompt),
  );
  expect(prompts.sort()).toEqual([1, 2, 3, 4, 5].map((n) => `Moles question ${n}?`));
  await playOut([], () => true);

  await teacher.send("/course play Rates 2");
  expect((await teacher.send("/course quiz Rates")).text).toMatch(/being played right now/);
  await teacher.send("/course play stop");
  await playOut([], () => true);
  await teacher.send("/course quiz Rates");
  expect(quizzes().map(({ questions }) => questions.length)).toEqual([4, 5]);
});

test("a round that is ended early does not renumber its open question", async () => {
  const { teacher, posts, latest, wait } = await gameRoom("discord");
  await teacher.send("/course play");
  await wait(20);
  expect(latest().text).toContain("Question 1 of 10");
  await teacher.press("End round", { on: latest() });
  await wait(1);
  expect(posts().find(({ text }) => text.includes("✅")).text).toMatch(/Question 1\W*\n/);
});

test.each([
  ["0", /from 1 to 50 questions/],
  ["Moles 3s", /from 10 to 300 seconds/],
  ["Moels", /Moles/],
  ["weekly 16:00", /a day of the week/],
  ["stop", /No round is on/],
  ["daily 08:00 @nowhere", /can’t find that Telegram channel/],
])("/course play %s is told why not", async (text, why) => {
  const { world, teacher } = await gameRoom("telegram", { followerCount: 0 });
  expect((await teacher.send(`/course play ${text}`)).text).toMatch(why);
  expect([world.count("games"), world.count("bookings")]).toEqual([0, 0]);
});

test("a question that Telegram fails to take at first gets its full time", async () => {
  const { world, teacher, latest, wait } = await gameRoom("telegram", { followerCount: 0 });
  await teacher.send("/course play");
  world.telegram.fault = ({ route }) => (route === "sendMessage" ? telegramError(502, "Bad Gateway") : undefined);
  await wait(20);
  world.telegram.fault = undefined;
  await wait(25);
  await wait(29);
  expect(labels(latest())).toContain("End round");
});

test("a Telegram channel is set up in private by its admin, and its readers get toasts", async () => {
  const { world, teacher } = await gameRoom("telegram", { followerCount: 0 });
  const { telegram } = world;
  const channel = { id: -1009, type: "channel", title: "Chem daily", username: "chemdaily" };
  telegram.channels.push(channel);
  const ask = async () => (await teacher.inPrivate.send("/course play daily 08:00 @chemdaily")).text;
  expect(await ask()).toMatch(/can’t post in that channel/);
  telegram.statuses.set(`-1009:${BOT.id}`, "administrator");
  expect(await ask()).toMatch(/Only that channel’s admins/);
  telegram.statuses.set("-1009:1", "creator");
  const [before, after] = ["left", "administrator"].map((status) => ({ status, user: BOT }));
  const offer = await teacher.inPrivate.deliver({
    my_chat_member: { chat: channel, from: teacher.from, date: 1, old_chat_member: before, new_chat_member: after },
  });
  expect((await teacher.inPrivate.press("08:00", { on: offer })).text).toMatch(/every day at 08:00.*Chem daily/);

  await world.travelTo("2027-01-05T08:00:00Z");
  const posts = () => telegram.messages.filter(({ chatId }) => chatId === "-1009");
  const reader = world.person(55, { groupChat: { id: "1009" } });
  expect((await reader.press(/^Right/, { on: posts()[0] })).text).toMatch(/Right! Press Follow/);
  expect((await reader.press("Follow", { on: posts()[0] })).text).toMatch(/^https:\/\/t\.me\/ebbing_bot\?start=/);
  expect([posts().length, world.count("followers")]).toEqual([1, 1]);
});

test("questions that were added just before the round still come back to those who missed them", async () => {
  const { world, teacher, followers, playOut } = await gameRoom("discord");
  await teacher.send("/course add", upload("Topic,Question,Answer,Wrong 1\nSalts,Salts question 1?,Right,Wrong"));
  await teacher.press("Update it");
  await teacher.send("/course play Salts");
  await playOut([followers[0]], () => false);
  expect(
    world.services.db.$client.prepare("select prompt from questions where missed_day is not null").pluck().all(),
  ).toEqual(["Salts question 1?"]);
  expect((await followers[0].inPrivate.send("/due")).text).toMatch(/0 of 1 in the live round/);
});

test.each([
  ["no score can be worked out from the total", [5, 4, 0, 0], /Ann · 5\/5\n🥈 Bo · 4\/5$/],
  ["a larger class gets its total in place of the scores", [5, 4, 0, 0, 1], /Ann\n🥈 Bo\nTogether you got 10 answers/],
  ["a poor round has no total", [1, 0, 0], /3 played\.$/],
])("at the end, %s", async (_, scores, expected) => {
  const { teacher, followers, playOut } = await gameRoom("discord", { followerCount: scores.length });
  for (const follower of followers) await follower.send("/group join");
  await teacher.send("/course play Moles");
  expect((await playOut(followers, (index, position) => position < scores[index])).text).toMatch(expected);
});

test("a follower who does not ask is sent their result, and one who undoes it hears no more of it", async () => {
  const { teacher, followers, playOut, wait } = await gameRoom("discord");
  const [ann, bo] = followers;
  await teacher.send("/course play Moles");
  const end = await playOut(followers, () => true);
  expect((await bo.send("/undo")).text).toBe("Undone: your marks from the live round.");
  await wait(180);
  expect([ann, bo].map((one) => one.inbox().map(({ text }) => text))).toEqual([
    [expect.stringContaining("logged Moles 5/5")],
    [],
  ]);
  expect(await bo.press("My result", { on: end })).toMatchObject({
    text: expect.not.stringContaining("logged"),
    buttons: [],
  });
});

test("the markbook's own file brings nobody a round's marks again", async () => {
  const { world, teacher, followers, playOut } = await gameRoom("discord");
  await teacher.send("/course play 6");
  await playOut(followers, (_, position) => position < 3);
  const { file } = await teacher.inPrivate.send("/course report csv");
  await matched(teacher.inPrivate, file.bytes);
  if (labels(teacher.inPrivate.last).some((label) => label.startsWith("Send"))) await teacher.inPrivate.press(/^Send/);
  await followers[0].inPrivate.send("/due");
  expect([world.count("class_tests"), marksOf(world, followers[0]).length]).toEqual([1, 2]);
});

test("a course that is taken out of its group stops posting there, and cannot be followed from an old post", async () => {
  const { world, teacher, person, posts, latest } = await gameRoom("discord", { followerCount: 0 });
  await teacher.send("/course play daily 08:00");
  await world.travelTo("2027-01-05T08:00:00Z");
  const question = { ...latest() };
  await teacher.send("/course detach");
  await teacher.press("Take it out");
  const count = posts().length;
  await world.skipDays(1);
  await person(50, "Late").press("Follow", { on: question });
  expect([posts().length, world.count("bookings"), world.count("followers")]).toEqual([count, 0, 0]);
});

test("a post whose fate is unknown is sent only once more", async () => {
  const { world, teacher, wait } = await gameRoom("telegram", { followerCount: 0 });
  await teacher.send("/course play daily 13:00");
  const before = world.telegram.calls.length;
  world.telegram.fault = ({ route }) => (route === "sendMessage" ? "reset" : undefined);
  for (const seconds of [3_600, 10, 10, 600]) await wait(seconds);
  expect(world.telegram.calls.slice(before).filter(({ route }) => route === "sendMessage")).toHaveLength(2);
});

test("stop offers what is booked when no round is on, and a question of the day can keep to weekdays", async () => {
  const { world, teacher, posts, latest } = await gameRoom("telegram", { followerCount: 0 });
  await teacher.send("/course play every weekday 8am");
  const count = posts().length;
  for (let day = 0; day < 7; day++) await world.skipDays(1);
  expect([posts().length - count, latest().text]).toEqual([5, expect.stringMatching(/^Last time: /)]);
  expect((await teacher.send("/course play stop")).text).toMatch(/Which should I turn off\?\n1\. ☀️/);
  await teacher.press("1");
  expect(world.count("bookings")).toBe(0);
});
