import { describe, expect, test } from "vitest";
import { classroom, marksOf, matched } from "../support/classroom.js";
import { labels, World } from "../support/world.js";

async function pressAll(person, ...wanted: (string | RegExp)[]) {
  for (const label of wanted) await person.press(label);
}

async function enterMark(student, answer: string) {
  await student.send("/course show");
  return student.press(/^Enter/, { answer });
}

async function markbookOf(teacher) {
  return (await teacher.send("/course report csv")).file.bytes.toString();
}

async function oneStudent() {
  const room = await classroom("telegram", 1);
  return { ...room, ann: room.students[0] };
}

describe("shared practice", () => {
  test("is not shown once the course has ended, when sharing cannot be turned off", async () => {
    const { world, teacher, ann } = await oneStudent();
    await ann.send("/course share on");
    await teacher.send("/course end");
    await teacher.press(/^End/);
    await ann.send("/due");
    await world.skipDays(1);
    await ann.send("/log Moles 3/20");
    expect((await teacher.send("/course report")).text).not.toContain("15%");
    await teacher.send("/undo");
    expect((await teacher.send("/course report")).text).not.toContain("15%");
  });

  test("does not reach back into a private topic that takes the place of a deleted copy", async () => {
    const { world, teacher, ann } = await oneStudent();
    await ann.send("/course share on");
    await ann.send("/topics delete Rates");
    await world.skipDays(1);
    await ann.send("/log Driving theory 3/50");
    await world.skipDays(1);
    await teacher.send("/course rename Rates -> Driving theory");
    await matched(teacher, "Name,Driving theory /20\nAnn Lee,10");
    await teacher.press("Send 1 mark");
    await ann.send("/due");
    expect(marksOf(world, ann)).toEqual(["Driving theory 3/50", "Driving theory 10/20"]);
    expect((await teacher.send("/course report")).text).not.toContain("3/50");
  });
});

describe("the questions of an open quiz", () => {
  async function withQuiz() {
    const room = await oneStudent();
    await room.teacher.send("/course quiz Moles");
    await room.ann.send("/due");
    return { ...room, listed: async () => (await room.ann.send("/question list Moles")).text };
  }

  test("come back to someone who has left, once it has closed", async () => {
    const { world, teacher, ann, listed } = await withQuiz();
    await ann.send("/course leave");
    await teacher.send("/course add Bonding");
    expect(await listed()).not.toContain("unit of amount");
    await world.skipDays(8);
    expect(await listed()).toContain("unit of amount");
    expect((await ann.send("/topics list")).text).not.toContain("Bonding");
  });

  test("come back when the course goes with its teacher's data", async () => {
    const { teacher, listed } = await withQuiz();
    await teacher.send("/deletedata");
    await teacher.press("Delete everything");
    expect(await listed()).toContain("unit of amount");
  });

  test("come back to a topic that the course has dropped", async () => {
    const { world, teacher, ann, listed } = await withQuiz();
    await ann.send("/log Moles 10/20");
    await teacher.send("/course remove Moles");
    await teacher.press("Update it");
    await world.skipDays(8);
    expect(await listed()).toContain("unit of amount");
  });

  test("are not brought back early by an undo", async () => {
    const { world, teacher, ann } = await oneStudent();
    await ann.send("/question remove Moles 1");
    await teacher.send("/course quiz Moles");
    await ann.send("/due");
    await ann.send("/undo");
    expect((await ann.send("/question list Moles")).text).not.toContain("unit of amount");
    await world.skipDays(8);
    expect((await ann.send("/question list Moles")).text).toContain("unit of amount");
  });
});

describe("undo", () => {
  test("of a teacher's mark gives back the student's own that it replaced", async () => {
    const { world, teacher, ann } = await oneStudent();
    await teacher.send("/course test Moles -> 20");
    await enterMark(ann, "12");
    await matched(teacher, "Name,Moles /20\nAnn Lee,15");
    for (const label of ["Correction", "Send 1 mark"]) await teacher.press(label);
    await ann.send("/due");
    await teacher.send("/undo");
    await ann.send("/due");
    expect(marksOf(world, ann)).toEqual(["Moles 12/20"]);
  });

  test("of a sheet is refused once another teacher has corrected it", async () => {
    const {
      teacher,
      students: [ann],
    } = await classroom("telegram", 3);
    await teacher.send("/course teachers");
    await pressAll(teacher, "Add a teacher", /^Ann/, "Make them a teacher");
    await matched(teacher, "Name,Moles /20\nBo Chen,10\nCy Diaz,12");
    await teacher.press("Send 2 marks");
    await matched(ann, "Name,Moles /20\nBo Chen,10\nCy Diaz,14");
    await pressAll(ann, "Correction", "Send 1 mark");
    await teacher.send("/undo");
    expect(await markbookOf(ann)).toContain("Class average,,60%");
  });

  test("of an entry leaves a closed test's result as it is", async () => {
    const { teacher, ann } = await oneStudent();
    await teacher.send("/course test Moles -> 20");
    await enterMark(ann, "3");
    await teacher.send("/course end");
    await teacher.press(/^End/);
    await ann.send("/undo");
    expect(await markbookOf(teacher)).toContain("Class average,,15%");
  });
});

describe("linking two accounts", () => {
  async function twoAccounts() {
    const world = await World.open(["telegram", "discord"]);
    const [teacher, ann] = [world.person(1), world.person(2, { name: "Ann Lee" })];
    const other = world.person(3, { name: "Annie", platform: "discord" });
    await teacher.send("/course new Chemistry -> Atoms; Moles");
    const follow = /\/course follow \S+/.exec((await teacher.press("Get a link")).text)[0];
    const link = async (from = ann, to = other) => {
      await world.pass();
      await from.send(/\/link \S+/.exec((await to.send("/link")).text)[0]);
      await from.press(labels(from.last)[0]);
      await from.send("/due");
    };
    await ann.send(follow);
    return { world, teacher, ann, other, follow, link };
  }

  test("leaves one result where both entered a test, which can be corrected", async () => {
    const { teacher, ann, other, follow, link } = await twoAccounts();
    await other.send(follow);
    await teacher.send("/course test Moles -> 20");
    await enterMark(ann, "5");
    await enterMark(other, "6");
    await link();
    await enterMark(ann, "16");
    expect(await markbookOf(teacher)).toContain("Class average,,80%");
  });

  test("lets a correction reach both topics of a test", async () => {
    const { world, teacher, ann, other, link } = await twoAccounts();
    await other.send("/log Latin 1/2");
    await teacher.send("/course test Atoms; Moles -> 20");
    await enterMark(ann, "5");
    await world.skipDays(1);
    await ann.send("/log Atoms 9/10");
    await link();
    await enterMark(ann, "16");
    expect(marksOf(world, ann).sort()).toEqual(["Atoms 16/20", "Atoms 9/10", "Latin 1/2", "Moles 16/20"]);
  });

  test.each([0, 1])("does not deliver again the marks of an account that left, from side %i", async (side) => {
    const { world, teacher, ann, other, follow, link } = await twoAccounts();
    await matched(teacher, "Name,Moles /20\nAnn Lee,7");
    await teacher.press("Send 1 mark");
    await ann.send("/course leave");
    await other.send(follow);
    await (side ? link(other, ann) : link());
    expect(marksOf(world, ann)).toEqual(["Moles 7/20"]);
  });

  test.each([0, 1])("keeps a mark whose row was moved from one to the other, from side %i", async (side) => {
    const { world, teacher, ann, other, follow, link } = await twoAccounts();
    await other.send(follow);
    await matched(teacher, "Name,Moles /20\nAnnie,7");
    await teacher.press("Send 1 mark");
    await matched(teacher, "Name,Moles /20\nAnnie,7");
    await pressAll(teacher, /^Match (students|names|rows)/, /Annie/, /^Ann Lee/, /^Done|^Back/, /^Send/);
    await (side ? link(other, ann) : link());
    expect(await markbookOf(teacher)).toContain("Class average,,35%");
    expect(marksOf(world, ann)).toEqual(["Moles 7/20"]);
  });
});

test("a copy in its course's own group needs a name, which may be in Discord's first box as the example has it", async () => {
  const world = await World.open("discord");
  const teacher = world.person(1, { groupChat: { id: "7", isAdmin: true } });
  const inFirstBox = (name, value) => {
    const { options } = world.discord.commands
      .find((own) => own.name === "course")
      .options.find((own) => own.name === name);
    return teacher.run("course", [{ type: 1, name, options: [{ type: 3, name: options[0].name, value }] }]);
  };
  expect((await inFirstBox("new", "Chemistry -> Atoms; Moles")).text).toContain("Atoms");
  expect((await teacher.send("/course copy")).text).toContain("For example: /course copy Chemistry -> Chemistry 11B");
  expect((await inFirstBox("copy", "Chemistry -> 11B")).text).toContain("11B");
  expect(world.count("courses")).toBe(2);
});

test.each([
  [false, /Gradebook|Ann/],
  [true, /Everyone in the group can see/],
])("marks sent from a Telegram group are refused only if typed in the open: %s", async (typesInTheOpen, expected) => {
  const world = await World.open("telegram");
  world.person(1);
  const teacher = world.person(1, { groupChat: { id: "7", isAdmin: true } });
  await teacher.send("/course new Chemistry -> Atoms; Moles");
  const before = world.telegram.messages.length;
  await Object.assign(teacher, { typesInTheOpen }).send("/course marks Atoms /20; Ann 17; Bo 8");
  const replies = world.telegram.messages.slice(before);
  expect(replies.at(-1).text).toMatch(expected);
  expect(
    replies.filter(({ chatId, isEphemeral, text }) => chatId === "-7" && !isEphemeral && /Ann/.test(text)),
  ).toEqual([]);
});
