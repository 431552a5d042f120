import { describe, expect, test } from "vitest";
import { classroom, marksOf, matched, NAMES } from "../support/classroom.js";
import { upload } from "../support/files.js";
import { inkOf } from "../support/pictures.js";
import { BOT_PLATFORMS, labels, logFor, World } from "../support/world.js";

const topicsOf = (world, person) =>
  world.services.db.$client
    .prepare("select name from topics where student_id = ? and not is_archived order by id")
    .pluck()
    .all(world.contextOf(person).student.id);

describe.each(BOT_PLATFORMS)("on %s", (platform) => {
  const inPublic = (world) =>
    world[platform].messages.filter(({ chatId, isEphemeral }) => chatId.includes("700") && !isEphemeral);
  /** On Telegram, a press in the group is answered in private. */
  async function pressed(student, on) {
    const reply = await student.inGroup.press(on.buttons[0].label, { on });
    student.last = platform === "discord" || reply.receiverId ? reply : student.inbox().at(-1);
    return student.last;
  }

  test("a term: follow, test, rename, move the exam and end the year, with no mark lost or shown", async () => {
    const { world, teacher, students } = await classroom(platform);
    const [ann, bo] = students;
    await teacher.inGroup.send("/course exam 14 May");
    expect((await ann.send("/due")).text).toMatch(
      /^📚 Chemistry has changed. Exam: Chemistry, on Friday 14 May 2027.\n/,
    );
    expect((await ann.send("/due")).text).not.toContain("📚");
    await bo.send("/exam add Mock 1 March");

    const post = await teacher.inGroup.send("/course test Moles -> 20");
    expect(labels(post)).toEqual(["Enter my mark"]);
    for (const [index, student] of [...students, ann].entries()) {
      const answer = String(3 + index);
      if (platform === "discord") await student.inGroup.press("Enter my mark", { on: post, answer });
      else await pressed(student, post).then(() => student.send(answer));
    }
    expect(marksOf(world, ann)).toEqual(["Moles 9/20"]);
    expect((await teacher.send("/course show")).text).toContain("6 took part");

    await world.skipDays(7);
    await bo.send("/topics rename Moles -> Amounts");
    await ann.send("/remind at 18:00");
    for (const command of ["rename Moles -> Stoichiometry", "exam 28 Jan", "remove Rates", "add Bonding"])
      await teacher.send(`/course ${command}`);
    await world.travelTo("2027-01-11T18:00:00Z");
    expect(ann.inbox().at(-1).text).toMatch(
      /^📚 .*Added: Bonding. Renamed: Moles → Stoichiometry. Removed: Rates.*in 17 days/s,
    );
    expect((await ann.send("/due")).text).not.toContain("📚");
    await bo.send("/due");
    expect([topicsOf(world, ann), topicsOf(world, bo)]).toEqual([
      ["Atoms", "Stoichiometry", "Bonding"],
      ["Atoms", "Amounts", "Bonding"],
    ]);
    expect((await world.plan(bo)).exams.map(({ date }) => date)).toEqual(["2027-01-28", "2027-03-01"]);

    const report = await teacher.send("/course report");
    expect(report.text).toMatch(/6 students · 1 test.*Low: Bo Chen 20%.*Stoichiometry: 32.5% \(1 test\)/s);
    expect((await inkOf(report)).coloured.size).toBeGreaterThan(500);
    await teacher.send("/course remove Stoichiometry");
    await teacher.press("Update it");
    await teacher.send("/course end");
    await teacher.press("End it");
    expect((await teacher.send("/course report")).text).toMatch(/ended.*32.5%/s);
    expect((await ann.send("/due")).text).toContain("It’s ended");
    expect([marksOf(world, ann), marksOf(world, bo)]).toEqual([["Stoichiometry 9/20"], ["Amounts 4/20"]]);
    expect(JSON.stringify(inPublic(world))).not.toMatch(/\d\/20|Ann|%/);
  });

  test("the command or press of a follower, an admin or a former teacher changes nothing", async () => {
    const {
      world,
      teacher,
      students: [ann],
      person,
    } = await classroom(platform, 1);
    await teacher.send("/course add Bonding");
    const preview = await teacher.send("/course update", upload("Atoms\nGases"));
    const rows = () => ["course_versions", "class_tests", "results"].map((table) => world.count(table));
    const monitor = person(2, "Monitor", true);
    const before = rows();
    const commands = [
      "add X",
      "rename Moles -> X",
      "remove Moles",
      "exam 14 May",
      "end",
      "link",
      "test Moles -> 20",
      "quiz Moles",
      "report",
    ];
    for (const command of commands) {
      await ann.inGroup.send(`/course ${command}`);
      await monitor.inGroup.send(`/course ${command}`);
      for (const other of [ann, monitor])
        expect((await other.send(`/course ${command}`)).text).toContain("You don’t teach a course");
    }
    expect(JSON.stringify(world[platform].messages)).not.toContain("📒");
    await teacher.send("/course teachers");
    for (const label of ["Add a teacher", /^Ann/, "Make them a teacher"]) await teacher.press(label);
    await ann.send("/course teachers");
    for (const label of [/^Remove Teacher/, "Remove"]) await ann.press(label);
    expect((await teacher.press("Update it", { on: preview })).text).toContain("isn’t open to you");
    expect((await teacher.send("/undo")).text).toContain("isn’t yours any more");
    expect(rows()).toEqual(before);
    expect((await ann.send("/course show")).text).toContain("Bonding");
  });

  test("a class quiz is taken once, in private, and the report names its hardest question", async () => {
    const { world, teacher, students } = await classroom(platform, 5);
    await teacher.send("/course quiz Moles");
    await world.pass();
    const post = inPublic(world).at(-1);
    for (const [index, student] of students.entries()) {
      await pressed(student, post);
      await student.press(index < 3 ? "Gram" : "Mole");
    }
    expect((await pressed(students[0], post)).text).toContain("You’ve taken this quiz");
    expect(marksOf(world, students[0])).toEqual(["Moles 0/1"]);
    expect((await teacher.inGroup.send("/course quiz Moles")).text).toContain("5 took part");
    await teacher.send("/course report");
    await teacher.press("Tests");
    expect((await teacher.press(/^Moles/)).text).toContain("What is the unit of amount? · 3 of 5");
  });

  test("a subject is published by a link that can be revoked, and carries no marks", async () => {
    const world = await World.open(platform);
    const [ann, bo, cy] = [1, 2, 3].map((id) => world.person(id));
    logFor(world, ann, "Latin > Verbs 3/20", "Secret > Diary 4/20");
    await ann.send("/question add Verbs -> amo? -> I love");
    const { text, raw } = await ann.send("/course link Latin");
    const [code] = /\w{4}-\w{4}-\w{4}/.exec(text);
    if (platform === "telegram") expect(raw).toContain(`?start=course_${code}`);
    await bo.send(platform === "telegram" ? `/start course_${code}` : `/course follow ${code.toLowerCase()}`);
    expect([topicsOf(world, bo), marksOf(world, bo)]).toEqual([["Verbs"], []]);
    await ann.press("Turn it off");
    expect((await cy.send(`/course follow ${code}`)).text).toContain("no longer works");
    await ann.send("/question edit Verbs -> 1 -> amo? -> I like");
    await ann.send("/course update");
    await ann.press("Update it");
    expect((await bo.send("/question list Verbs")).text).toContain("I like");
    await bo.send("/course leave");
    await ann.send("/course add Nouns");
    await bo.send("/due");
    expect(topicsOf(world, bo)).toEqual(["Verbs"]);
  });
});

test("a second subject is a second course, which is asked for, and no file or stray word wipes the first", async () => {
  const {
    teacher,
    students: [ann],
  } = await classroom("telegram", 1);
  const { inGroup } = teacher;
  expect((await inGroup.send("/course lsit")).text).toContain("“lsit”");
  expect((await inGroup.send("/course update", upload("Question 1\nQuestion 2"))).text).toContain(
    "Removed: Atoms, Moles, Rates",
  );
  await inGroup.press("Cancel");
  await inGroup.send("/course new Physics", upload("Physics\n  Waves\n  Forces"));
  expect(labels(await inGroup.send("/course add Heat"))).toEqual(["Chemistry", "Physics"]);
  expect((await inGroup.press("Physics")).text).toContain("Updated Physics. Added: Heat.");
  expect((await inGroup.send("/course list")).text).toMatch(/Chemistry · 3 topics.*Physics · 3 topics/s);
  const oldAdopt = { ...inGroup.last, buttons: [{ label: "Adopt", data: "*|group adopt" }] };
  expect((await ann.inGroup.press("Adopt", { on: oldAdopt })).text).toContain("out of date");
});

test("an update is previewed, keeps a renamed topic's marks and a student's own edits, and is one undo", async () => {
  const {
    world,
    teacher,
    students: [ann, bo],
  } = await classroom("telegram", 2);
  logFor(world, ann, "Moles 5/20");
  await bo.send("/question edit Atoms -> 1 -> Where are protons? -> In the middle");
  await bo.send("/topics delete Rates");
  const file = "Topic,Question,Answer\nAtoms,Where are protons?,The nucleus\nStoichiometry,,\nRates,,\nGases,,";
  expect((await teacher.send("/course update", upload(file))).text).toMatch(
    /Added: Gases.\nRenamed: Moles → Stoichiometry/,
  );
  await teacher.press("Update it");
  expect((await ann.send("/question list Atoms")).text).toContain("The nucleus");
  expect((await bo.send("/question list Atoms")).text).toContain("In the middle");
  expect([marksOf(world, ann), topicsOf(world, bo)]).toEqual([
    ["Stoichiometry 5/20"],
    ["Atoms", "Stoichiometry", "Gases"],
  ]);
  await teacher.send("/undo");
  await ann.send("/due");
  expect([marksOf(world, ann), topicsOf(world, ann)]).toEqual([["Moles 5/20"], ["Atoms", "Moles", "Rates"]]);
});

test("a follower who links their accounts keeps the course, and is corrected once", async () => {
  const world = await World.open(["telegram", "discord"]);
  const [teacher, ann] = [world.person(1), world.person(2, { name: NAMES[0] })];
  const onDiscord = world.person(3, { platform: "discord" });
  await teacher.send("/course new Chemistry -> Atoms; Moles");
  await ann.send(/\/course follow \S+/.exec((await teacher.press("Get a link")).text)[0]);
  await matched(teacher, "Name,Moles /20\nAnn Lee,7");
  await teacher.press("Send 1 mark");
  await ann.send(/\/link \S+/.exec((await onDiscord.send("/link")).text)[0]);
  await ann.press(labels(ann.last)[0]);
  await teacher.send("/course rename Moles -> Amounts");
  await matched(teacher, "Name,Moles /20\nAnn Lee,17");
  for (const label of ["Correction", "Send 1 mark"]) await teacher.press(label);
  await onDiscord.send("/due");
  expect(marksOf(world, onDiscord)).toEqual(["Amounts 17/20"]);
});

test("commands are read as teachers type them, and a topic that is added again comes back", async () => {
  const {
    world,
    teacher,
    students: [ann],
  } = await classroom("telegram", 1);
  for (const command of ["rename Moles to Amounts", "exam 14 May", "exam move to 20 May", "remove Rates"])
    await teacher.send(`/course ${command}`);
  expect((await teacher.send("/course test Atoms out of 20")).text).toContain("Atoms, out of 20");
  await ann.send("/due");
  await teacher.send("/course add Rates");
  await ann.send("/due");
  expect(topicsOf(world, ann)).toEqual(["Atoms", "Amounts", "Rates"]);
  expect((await world.plan(ann)).exams).toMatchObject([{ name: "Chemistry", date: "2027-05-20" }]);
  expect((await teacher.send("/course new Physics: Forces, Waves")).text).toContain("Physics has 2 topics");
});
