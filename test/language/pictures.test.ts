import { expect, test } from "vitest";
import { allLanguages } from "../../src/language/languages.js";
import { watchLettering } from "../support/pictures.js";
import { student, World } from "../support/world.js";

test.each(allLanguages())("no word in a picture is cut off or overlaps in %s", async (language) => {
  const world = await World.open("telegram");
  await world.travelTo("2027-08-20T12:00:00Z");
  const me = world.speaker(language, 1);
  const inGroup = world.speaker(language, 1, { groupChat: { id: "7", isAdmin: true } });
  for (const text of ["/topics add Bio > DNA; RNA; ATP", "/topics add Geo > GPS", "/settings weekend 12"])
    await me.send(text);
  for (const text of [`/group language ${language}`, "/group join"]) await inGroup.send(text);
  for (const mark of [8, 12, 15, 17]) {
    await me.send(`/log DNA ${mark}/20, RNA ${mark - 5}/20`);
    await me.send(`/paper add Bio > Mock ${4 * mark}/100`);
    await world.skipDays(3);
  }
  const lettering = watchLettering();
  const pictures = [await me.send("/plan"), await inGroup.send("/leaderboard card")];
  await me.send("/exam add Bio 2027-09-28");
  for (const text of ["/topic DNA", "/stats", "/stats workload", "/stats calendar", "/stats grades", "/plan"])
    pictures.push(await me.send(text));
  const files = world.telegram.messages.flatMap(({ file }) => file ?? []);
  expect(files).toHaveLength(pictures.length);
  expect(lettering.faults()).toEqual([]);
});

test("Hindi, Urdu and Bengali names are drawn, and a Chinese one is numbered", async () => {
  const { me } = await student();
  const names = ["प्रकाश संश्लेषण", "ہائیڈروجن کے مرکبات 2", "সালোকসংশ্লেষণ"];
  await me.send(`/topics add ${names.join("; ")}; 光合作用`);
  await me.send("/log 光合作用 17/20");
  const lettering = watchLettering();
  const { text } = await me.send("/stats");
  expect(lettering.drawn()).toEqual(
    expect.arrayContaining([...names.map((name) => expect.stringContaining(name)), "[1]"]),
  );
  expect(text).toMatch(/In the picture: \[1\] 光合作用$/m);
});
