import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { ENGLISH } from "../../src/language/english.js";
import { languageNamed, translationFor, translatorFor } from "../../src/language/languages.js";
import { createTranslator } from "../../src/language/translator.js";
import { allElements, KIND, parseMessage } from "../support/icu.js";
import { APPLICATION_ID } from "../support/stand-ins/discord.js";
import { BOT_PLATFORMS, labels, student, World } from "../support/world.js";

const [es, ru] = [translatorFor("es"), translatorFor("ru")];
const CLASS = { id: "700" };

const wordsIn = (text: string) => text.toLowerCase().match(/\p{L}{2,}/gu) ?? [];
const vocabularyOf = (catalogue: Record<string, string>) =>
  new Set(
    Object.values(catalogue)
      .flatMap((source) => allElements(parseMessage(source)))
      .flatMap(({ type, value }) => (type === KIND.literal ? wordsIn(value) : [])),
  );

const SPEAKERS = [
  {
    locale: "es-419",
    language: "es",
    zone: "Bogotá",
    topics: "Química > Ácidos; Moles; Gases",
    log: "saqué 11 de 20 en moles",
    exam: "Química 25 de enero",
    receipt: /55\s?%/,
  },
  {
    locale: "pt-BR",
    language: "pt-BR",
    zone: "São Paulo",
    topics: "Química > Ácidos; Mols; Gases",
    log: "tirei 11 de 20 em mols ontem",
    exam: "Química 25 de janeiro",
    receipt: /55%/,
  },
  {
    locale: "ru",
    language: "ru",
    zone: "Москва",
    topics: "Химия > Кислоты; Моли; Газы",
    log: "моли 11 из 20 вчера",
    exam: "Химия 25 января",
    receipt: /55\s?%/,
  },
];

describe.each(BOT_PLATFORMS)("on %s", (platform) => {
  test.each(SPEAKERS)("three weeks in $language hold no English", async ({ locale, language, ...typed }) => {
    const world = await World.open(platform);
    const t = translatorFor(language);
    const me = world.speaker(locale, 1, { name: "Ana" });
    const inGroup = world.speaker(locale, 1, { name: "Ana", groupChat: { ...CLASS, isAdmin: true } });
    const opening = ["/start", "/help", `/settings timezone ${typed.zone}`, `/topics add ${typed.topics}`];
    for (const text of [...opening, "/remind at 14:00", `/exam add ${typed.exam}`]) await me.send(text);
    expect((await me.send(`/log ${typed.log}`)).text).toMatch(typed.receipt);
    expect((await world.plan(me)).exams).toMatchObject([{ date: "2027-01-25" }]);
    for (const text of [`/group language ${language}`, "/group join", "/group post daily"]) await inGroup.send(text);

    await world.travelTo("2027-01-04T20:00:00Z");
    for (let day = 0; day < 21; day++) {
      await world.skipDays(1);
      const rating = t.text("mark.rating", { quality: day % 3 ? 3 : 1 });
      const { buttons } = await me.send("/review");
      const button = buttons.find(({ label }) => label.includes(rating));
      if (button) await me.press(button.label);
      if (day === 9)
        for (const text of ["/due", "/stats", "/plan", "/undo", "/settings show", "/log 25/20"]) await me.send(text);
    }
    await inGroup.send("/leaderboard");
    expect(world.count("history")).toBeGreaterThan(10);

    const own = vocabularyOf(JSON.parse(readFileSync(`locales/${language}.json`, "utf8")));
    const english = [...vocabularyOf(ENGLISH)].filter((word) => !own.has(word));
    const shown = world[platform].messages.flatMap((message) => [message.text, ...labels(message)]).join("\n");
    expect(wordsIn(shown.replace(/\/\w+/g, "")).filter((word) => english.includes(word))).toEqual([]);
  });

  test("a student from before stays in English, is offered their language once, and is reminded in it", async () => {
    const { world, me } = await student(platform);
    for (const text of ["/log acids 8/20", "/remind at 18:00"]) await me.send(text);
    me.locale = "ru";
    const offered = await me.send("/due");
    expect(offered.text).toMatch(/^[^а-я]+\n\n[^a-z]+русск[^a-z]+$/i);
    expect((await me.send("/due")).text).not.toMatch(/[а-я]/i);

    expect((await me.press(ru.text("language.offer.accept"), { on: offered })).text).toContain("Русский");
    await world.restart("2027-01-05T18:00:00Z");
    expect(me.inbox().at(-1).text.replaceAll("acids", "")).toMatch(/^[^a-z]+$/i);
  });

  test("a choice outlasts the app's language, and an unknown one changes nothing", async () => {
    const world = await World.open(platform);
    const me = world.speaker("ru");
    expect(labels(await me.send("/settings language"))).toEqual([
      "English",
      "Español",
      "Português (Brasil)",
      "Русский",
    ]);
    await me.press("English");
    expect((await me.send("/settings language klingon")).text).toBe(
      "I don’t speak “klingon” yet. I speak English, Español, Português (Brasil) and Русский.",
    );
    expect((await me.send("/due")).text).not.toMatch(/[а-я]/i);
  });

  test("what everyone sees is in the group's language, and what one member sees in theirs", async () => {
    const world = await World.open(platform);
    const admin = world.speaker("en-GB", 1, { groupChat: { ...CLASS, isAdmin: true } });
    const member = world.speaker("ru", 2, { groupChat: CLASS });
    expect((await member.send("/group join")).text).toMatch(/[а-я]/);
    expect((await member.send("/leaderboard")).text).not.toMatch(/[а-я]/);
    expect((await member.send("/group language ru")).text).toBe(ru.text("group.adminsOnly"));

    expect((await admin.send("/group language spanish")).text).toBe(es.text("group.language.done"));
    expect((await member.send("/group setup")).text).toContain(es.text("group.setup.members"));
    expect((await admin.send("/course new Bio -> DNA; RNA")).text).toContain(es.text("course.howToFollow"));
    expect((await admin.send("/course test DNA -> 20")).text).toContain(es.text("course.test.terms"));
    expect((await member.send("/log ДНК 17,5/20")).text).toMatch(/17,5\/20.*[а-я]/s);
    expect((await admin.send("/log DNA 17,5/20")).text).toContain("17.5/20 (87%)");
  });

  test("a new group is welcomed in the language of its server, or of whoever added the bot, and keeps it", async () => {
    const world = await World.open(platform);
    const admin = world.speaker("es", 1, { groupChat: { ...CLASS, isAdmin: true } });
    if (platform === "discord")
      world.discord.dispatch("GUILD_CREATE", {
        ...CLASS,
        name: "Clase",
        preferred_locale: "es-ES",
        roles: [{ ...CLASS, name: "@everyone", permissions: "3072" }],
        members: [{ user: { id: APPLICATION_ID }, roles: [] }],
        channels: [{ id: "7001", type: 0, position: 1 }],
      });
    else {
      const [old_chat_member, new_chat_member] = [{ status: "left" }, { status: "member" }];
      world.telegram.push({ my_chat_member: { chat: admin.chat, from: admin.from, old_chat_member, new_chat_member } });
    }
    const welcome = await world[platform].until(() => world[platform].messages[0]);
    expect(welcome.text).toContain(es.text("group.setup.members"));
    const member = world.person(2, { groupChat: CLASS });
    await member.send("/group join");
    expect((await member.send("/group setup")).text).toBe(welcome.text);
  });
});

test("both platforms are given each language's command descriptions", async () => {
  const { discord, telegram } = await World.open([...BOT_PLATFORMS]);
  const undo = discord.commands.find(({ name }) => name === "undo");
  expect(Object.keys(undo.description_localizations).sort()).toEqual(["es-419", "es-ES", "pt-BR", "ru"]);
  expect(undo.description_localizations["es-419"]).toBe(es.text("undo.description"));
  for (const code of ["es", "pt", "ru"])
    for (const scope of ["default", "all_group_chats"])
      expect(telegram.menus.get(`${scope} ${code}`).find(({ command }) => command === "due").description).toBe(
        translatorFor(code).text("due.description"),
      );
});

test("the terminal is English until set, and a JSON export carries the choice", async () => {
  const { world, me } = await student();
  await me.send("/log acids 17/20");
  expect(JSON.parse((await me.send("/export json")).file.bytes).settings).not.toHaveProperty("language");
  await me.send("/settings language русский");
  await me.send("/export json");
  const path = /\S+\.json$/m.exec(me.last.text)[0];
  const other = world.person(2);
  await other.send(`/import ${path}`);
  await other.press(/^Import/);
  expect((await other.send("/due")).text).toMatch(/[а-я]/);
});

test.each([
  ["pt", "pt-BR"],
  ["pt-br", "pt-BR"],
  ["es-ES", "es"],
  ["en-US", undefined],
  ["uk", undefined],
  ["../ru", undefined],
])("the platform's %s is served by %s", (tag, language) => expect(translationFor(tag)).toBe(language));

test.each([
  ["espanol", "es"],
  ["Portuguese", "pt-BR"],
  ["Português (Brasil)", "pt-BR"],
  ["inglés", "en"],
  ["английский", "en"],
  ["RU", "ru"],
  ["pt", "pt-BR"],
  ["russ", undefined],
])("%s names %s", (text, language) => expect(languageNamed(text)).toBe(language));

test("a message that is missing, empty or broken is given in English, with English's plurals", () => {
  const t = createTranslator("ru", { "common.yes": "Да", "common.no": "", "common.andMore": "{сколько" });
  expect([t.text("common.yes"), t.text("common.no"), t.text("common.andMore", { count: 2 })]).toEqual([
    "Да",
    "No",
    "…and 2 more.",
  ]);
  expect(t.text("common.topicCount", { count: 21 })).toBe("21 topics");
});

test.each(["en", "es", "pt-BR", "ru"])("a list in %s is parted by commas alone", (language) => {
  expect(translatorFor(language).list(["a", "b", "c"]).join("")).toBe("a, b, c");
});
