import { describe, expect, test } from "vitest";
import { classroom } from "../support/classroom.js";
import { importFor, upload } from "../support/files.js";
import { labels, PLATFORMS, student } from "../support/world.js";

const HEADINGS = "Topic,Question,Option A,Option B,Option C,Option D,Answer,Explanation\n";
const WATER = `${HEADINGS}Water,Lone pairs on oxygen in water?,0,1,2,3,C,Four of its six electrons form no bond.`;
const AIKEN = "Which is a gas?\nA. Iron\nB. Neon\nANSWER: B";

const exported = async (me) => JSON.parse((await me.send("/export json")).file.bytes.toString());

describe.each(PLATFORMS)("on %s", (platform) => {
  test("a preview shows one question as it will be asked", async () => {
    const { me } = await student(platform);
    expect((await me.send("/import", upload(WATER))).text).toMatch(
      /Lone pairs.*○ 0\n○ 1\n○ 2\n○ 3\n✓ Right: 2\n💡 Four/s,
    );
  });

  test("an explanation is shown after a miss", async () => {
    const { world, me } = await student(platform);
    await importFor(world, me, WATER);
    expect(
      labels(await me.send("/quiz Water"))
        .slice(0, 5)
        .sort(),
    ).toEqual(["0", "1", "2", "3", "Show answer"]);
    expect((await me.press("3")).text).toContain("The answer was: 2\n💡 Four of its six");
  });

  test("after a right answer the explanation is behind a button, which leaves the next question open", async () => {
    const { me } = await student(platform);
    await me.send("/question add Acids -> What is pH 7? -> Neutral -> Acidic -> why: It is halfway");
    await me.send("/question add Acids -> What is pH 1? -> Acidic");
    await me.send("/quiz Acids");
    const next = await me.press("Neutral");
    expect(next.text).not.toContain("halfway");
    expect((await me.press("Why “Neutral”?")).text).toContain("💡 It is halfway");
    const typed = platform === "discord" ? me.press("Type answer", { on: next, answer: "acidic" }) : me.send("acidic");
    expect((await typed).text).toContain("Acids 2/2");
  });

  test("an answer that is nearly right records nothing until the student counts it", async () => {
    const { world, me } = await student(platform);
    await me.send("/topics add he spoke = habló");
    await me.send("/review");
    expect((await me.press("Type answer", { answer: "hablo" })).text).toContain(
      "Nearly. You said: hablo\nAnswer: habló",
    );
    expect(world.count("history")).toBe(0);
    await me.press("Count it");
    expect(world.topic(me, "he spoke").consecutive_correct).toBe(1);
  });
});

test("a missed question comes back each day until it is got right, and moves no schedule", async () => {
  const { world, me } = await student("telegram");
  await importFor(
    world,
    me,
    `Topic,Question,Answer\n${[1, 2, 3, 4, 5].map((n) => `Sums,What is ${n} ten?,${n}0`).join("\n")}`,
  );
  for (const text of ["/topics known Sums", "/remind at 18:00", "/quiz Sums", "10", "20", "30", "40", "55"])
    await me.send(text);
  await me.press("Next");
  const { due_date } = world.topic(me, "Sums");
  expect((await me.send("/due")).text).not.toContain("try again");

  await world.travelTo("2027-01-05T18:00:00Z");
  expect(me.inbox().at(-1).text).toMatch(/a question to try again.*What is 5 ten/s);
  await me.press("Show answer", { on: me.inbox().at(-1) });
  await me.press("I missed it");
  expect((await me.send("/review")).text).not.toContain("What is");

  await world.skipDays(1);
  await me.send("/review");
  expect((await me.send("50")).text).toContain("1 right that you’d missed before");
  await world.skipDays(1);
  expect((await me.send("/due")).text).not.toContain("try again");
  expect([world.count("history"), world.topic(me, "Sums").due_date]).toEqual([1, due_date]);
});

test("a right answer on the day of a miss does not stop the question coming back", async () => {
  const { world, me } = await student();
  await importFor(world, me, WATER);
  await me.send("/quiz Water");
  for (const label of ["3", "Again", "2"]) await me.press(label);
  expect((await exported(me)).topics[0].lastAsked).toMatchObject({ wasWrong: false, missedOn: "2027-01-04" });
});

test("a choice that takes in the others stays last, and choices that name letters keep them", async () => {
  const { world, me } = await student();
  await importFor(
    world,
    me,
    `${HEADINGS}Metals,Which conduct?,All of the above,Copper,Iron,Zinc,A,\nGases,Which are noble?,Neon,Argon,Both A and B,None of the above,C,`,
  );
  const firsts = new Set();
  for (let count = 0; count < 25; count++) {
    const shown = labels(await me.send("/quiz Metals"));
    firsts.add(shown[0]);
    expect(shown[3]).toBe("All of the above");
  }
  expect(firsts.size).toBeGreaterThan(1);
  expect((await me.send("/quiz Gases")).text).toContain("A. Neon\nB. Argon\nC. Both A and B\nD. None of the above");
  expect((await me.send("c")).text).toContain("Gases 1/1");
});

test("a note takes nothing from a topic's question or from a card", async () => {
  const { me } = await student();
  for (const text of ["/topics add Acids", "/topics add gato = cat", "/topics note Acids -> What is pH 7? -> Neutral"])
    await me.send(text);
  for (const name of ["Acids", "gato"]) await me.send(`/topics note ${name} -> see page 4`);
  expect(labels(await me.send("/topics note gato -> Plural? -> gatos"))).toEqual([
    "One topic with both",
    "A topic of its own",
  ]);
  expect((await exported(me)).topics).toMatchObject([
    { prompt: "see page 4", answer: null, questions: [{ prompt: "What is pH 7?", answer: "Neutral" }], cardKey: null },
    { prompt: "see page 4", answer: null, questions: [{ prompt: "gato", answer: "cat" }], cardKey: "word:gato#0" },
  ]);
});

test("a question keeps its choices and its record through an edit, and its explanation can be set and cleared", async () => {
  const { world, me } = await student();
  await importFor(world, me, WATER);
  await me.send("/quiz Water");
  await me.press("3");
  await me.send("/question edit Water -> 1 -> How many lone pairs has water? -> 3");
  await me.press("Change the explanation", { answer: "Count them" });
  const edited = {
    answer: "3",
    wrongChoices: ["2", "0", "1"],
    explanation: "Count them",
    lastAsked: { wasWrong: true },
  };
  expect((await exported(me)).topics[0]).toMatchObject(edited);
  await me.send("/question edit Water -> 1 -> why: none");
  expect((await exported(me)).topics[0].explanation).toBeUndefined();
});

test("an export brings back explanations, the order of choices, notes and records", async () => {
  const { world, me } = await student();
  await importFor(
    world,
    me,
    `${WATER}\nWater,Which are ices?,Snow,Both A and C,Hail,Fog,B,\nWater,Which are ices?,Mist,Frost,Dew,Rain,B,`,
  );
  for (const text of ["/topics note Water -> see page 4", "/quiz Water"]) await me.send(text);
  await me.press("3");
  const file = await exported(me);
  const other = world.person(2);
  await importFor(world, other, file);
  expect([file.version, file.topics[0].questions.length]).toEqual([4, 3]);
  expect((await exported(other)).topics).toEqual(file.topics);
});

test("importing a bank again corrects a key or a typo, keeps the record, and spares another bank's question", async () => {
  const { world, me } = await student();
  const bank = (key, word) =>
    `${HEADINGS}Words,Pick the right one,rythm,rhythm,ritm,rithm,${key},\nWords,Pick the ${word} of mouse,mice,mouses,,,A,`;
  await importFor(world, me, bank("A", "plurul"));
  await me.send("/quiz Words");
  for (const label of ["ritm", "mouses"]) await me.press(label);
  await importFor(world, me, `${HEADINGS}Words,Pick the right one,until,untill,untel,ontil,A,`);
  expect((await me.send("/import", upload(bank("B", "plural")))).text).toMatch(
    /updates 2 questions.*“rythm” becomes “rhythm”/,
  );
  await me.press("Import");
  const [topic] = (await exported(me)).topics;
  expect(
    [topic, ...topic.questions].map(({ prompt, answer, lastAsked }) => [prompt, answer, lastAsked?.wasWrong]),
  ).toEqual([
    ["Pick the right one", "rhythm", true],
    ["Pick the plural of mouse", "mice", true],
    ["Pick the right one", "until", undefined],
  ]);
});

test("a teacher's correction reaches a follower, who keeps the question's record", async () => {
  const {
    teacher,
    students: [ann],
  } = await classroom("telegram", 1);
  await ann.send("/quiz Atoms");
  await ann.press("Shell");
  await teacher.send(
    "/course add",
    upload("Topic,Question,Answer,Wrong 1,Explanation\nAtoms,Where are the protons?,Nucleus,Shell,They are heavy"),
  );
  await teacher.press("Update it");
  await ann.send("/due");
  expect((await exported(ann)).topics[0]).toMatchObject({
    prompt: "Where are the protons?",
    explanation: "They are heavy",
    lastAsked: { wasWrong: true },
  });
});

test.each(["", "/import ", "/topics add "])("a bank that is pasted after “%s” is previewed", async (command) => {
  const { world, me } = await student("telegram");
  expect((await me.send(command + AIKEN)).text).toContain("✓ Right: Neon");
  expect(world.count("topics")).toBe(0);
});

test("a doubtful key is settled by tapping the right answer", async () => {
  const { me } = await student("discord");
  await me.send("/import", upload([{ question: "A gas?", options: ["Iron", "Neon", "Zinc"], answer: 1 }]));
  expect(labels(me.last)).toEqual(["Iron", "Neon"]);
  await me.press("Neon");
  await me.press("Import");
  expect((await exported(me)).topics[0].answer).toBe("Neon");
});

test("where many rows are bad, importing the rest is not the first button", async () => {
  const { me } = await student();
  const sheet = (good) =>
    `${HEADINGS}T,Bad?,a1,b1,c1,d1,F,\n${Array.from({ length: good }, (_, n) => `T,Good ${n}?,a1,b1,c1,d1,A,`).join("\n")}`;
  expect(labels(await me.send("/import", upload(sheet(2)))).slice(0, 3)).toEqual([
    "Change columns",
    "Cancel",
    "Import the rest",
  ]);
  expect(labels(await me.send("/import", upload(sheet(20))))[0]).toBe("Import the rest");
});

test("text that is no list of names is asked about", async () => {
  const { world, me } = await student();
  expect(labels(await me.send("/import", upload("Why did the League fail?\nWho began the Cold War?")))).toEqual([
    "Cancel",
    "They’re topics",
  ]);
  await me.press("They’re topics");
  await me.press("Import");
  expect(world.count("topics")).toBe(2);
});

test("a bank that overlaps another takes the place of no question that is only similar", async () => {
  const { world, me } = await student();
  const bank = (metal) =>
    `Topic,Question,Answer,Wrong 1\nMetals,${metal} is a metal.,True,False\nMetals,Neon is a metal.,False,True`;
  for (const metal of ["Sodium", "Iron"]) await importFor(world, me, bank(metal));
  expect(world.count("questions")).toBe(3);
});

test("a question with the prompt of another, and other choices, is added beside it, and merged cards keep both", async () => {
  const { world, me } = await student();
  await me.send("/question add Gas -> Which is true? -> Neon is inert -> Neon burns");
  await me.send("/topics note Gas -> Which is true? -> Air is a mixture");
  await importFor(world, me, "Question,A,B,Answer\nPick one,rhythm,rythm,A\nPick one,until,untill,A");
  await me.send("/topics merge rhythm -> until");
  expect([world.count("topics"), world.count("questions")]).toEqual([2, 4]);
});

test("a teacher's correction to the front of a card reaches a follower", async () => {
  const {
    teacher,
    students: [ann],
  } = await classroom("telegram", 1);
  for (const front of ["gatto", "gato"]) {
    await teacher.send("/course add", upload(`#separator:tab\n#guid column:1\ng1\t${front}\tcat`));
    await teacher.press("Update it");
    await ann.send("/due");
  }
  expect((await exported(ann)).topics.at(-1)).toMatchObject({ name: "gato", prompt: "gato", answer: "cat" });
});

test("adding to a course removes no question, and followers are told of a corrected answer", async () => {
  const {
    teacher,
    students: [ann],
  } = await classroom("telegram", 1);
  await teacher.send("/course add", upload("Topic,Question,Answer\nAtoms,What has no charge?,A proton"));
  await teacher.press("Update it");
  await ann.send("/due");
  await teacher.send("/course add", upload("Topic,Question,Answer\nAtoms,What has no charge?,A neutron"));
  await teacher.press("Update it");
  expect((await ann.send("/due")).text).toContain("“What has no charge?” is “A neutron”");
  expect((await ann.send("/question list Atoms")).text).toContain("2 questions");
});

test("a key that is corrected while its quiz is open is the one that counts", async () => {
  const { world, me } = await student("telegram");
  await importFor(world, me, WATER);
  const asked = await me.send("/quiz Water");
  await me.send("/question edit Water -> 1 -> -> 3");
  expect((await me.press("3", { on: asked })).text).toContain("Water 1/1");
});
