import { expect, test } from "vitest";
import { startIntake } from "../../src/adapters/telegram/intake.js";
import { classroom, marksOf, matched } from "../support/classroom.js";
import { upload, workbook } from "../support/files.js";
import { BOT_PLATFORMS, labels } from "../support/world.js";

const SHEETS = {
  Canvas: `Student,ID,SIS User ID,SIS Login ID,Section,Moles quiz (101),Atoms (102),Assignments Current Score,Final Grade
,,,,,Manual Posting,,,
    Points Possible,,,,,20.00,10.00,(read only),(read only)
"Lee, Ann",1,s1,alee,10B,17.00,EX,85,B
"Chen, Bo",2,s2,bchen,10B,4.00,9.00,43,F
"Stranger, Zed",3,s3,zed,10B,11.00,1.00,40,F
"Student, Test",4,,x,10B,20,10,100,A`,
  Moodle: `First name,Last name,ID number,Institution,Department,Email address,Quiz: Moles (Real),Quiz: Moles (Percentage),Assignment: Atoms (Percentage),Course total (Real),Last downloaded from this course
Ann,Lee,1,,,ann@school.example,17.00,85.00 %,-,17.00,1799000000
Bo,Chen,2,,,bo@school.example,4.00,20.00 %,90.00 %,13.00,1799000000
Zed,Stranger,3,,,zed@school.example,11.00,55.00 %,10.00 %,12.00,1799000000`,
  "Google Classroom": `Last Name,First Name,Email Address,Moles test,Atoms homework
Date,,,Dec 14 2026,Dec 15 2026
Points,,,20,10
Class Average,,,10.67,5
Lee,Ann,ann@school.example,17,
Chen,Bo,bo@school.example,4,9
Stranger,Zed,zed@school.example,11,1`,
  "one mark a row": `Student;Topic;Mark;Out of;Date
Ann Lee;Moles;17;20;14/12/2026
Bo Chen;Moles;4;20;14/12/2026
Bo Chen;Atoms;9;10;15/12/2026
Zed Stranger;Moles;11;20;14/12/2026`,
  "a workbook with a title": workbook({
    "10B": [
      ["Year 10 marks"],
      ["Name", "Moles /20", "Atoms /10", "Total"],
      ["Ann Lee", 17, "abs", 17],
      ["Bo Chen", 4, 9, 13],
      ["Zed Stranger", 11, 1, 12],
      ["Average", 10.7, 5, 14],
    ],
  }),
};

test.each(Object.entries(SHEETS))(
  "%s gives each follower their own marks, and stores nobody else's",
  async (_, sheet) => {
    const {
      world,
      teacher,
      students: [ann, bo],
    } = await classroom("telegram", 2);
    const first = await teacher.send("/course marks", upload(sheet));
    expect(first.text).toMatch(/3 students and 2 tests.*→ Moles.*→ Atoms/s);
    expect(labels(first).join()).not.toContain("Send");
    await teacher.press("Check 2 names");
    await teacher.press("Confirm these 2");
    expect(/Stranger|zed@/.exec(world.databaseBytes())?.[0]).toBeUndefined();
    await teacher.press("Send 3 marks");
    await world.pass();
    expect(ann.inbox().at(-1).text).toMatch(
      /^📚 Your teacher in Chemistry entered your mark: Moles (17\/20 \(85%\)|85%)\./,
    );
    await bo.send("/due");
    expect(marksOf(world, bo).join()).toMatch(/^Moles (4\/20|20%),Atoms (9\/10|90%)$/);
    expect((await teacher.send("/course marks", upload(sheet))).text).toContain("3 as before");
  },
);

test.each(BOT_PLATFORMS)("on %s a sheet is matched by hand, corrected, taken back and undone", async (platform) => {
  const {
    world,
    teacher,
    students: [ann, bo],
  } = await classroom(platform, 2);
  const sheet = (first, second) => `Name,Paper 1\nAnnabel L,${first}\nBo Chen,${second}`;
  const marks = async () => {
    for (const student of [ann, bo]) await student.send("/due");
    return [ann, bo].flatMap((student) => marksOf(world, student));
  };
  await matched(teacher, sheet(17, 25));
  for (const label of ["Match tests", "Paper 1 → left out", "Moles", "Done"]) await teacher.press(label);
  expect((await teacher.press("Total for Paper 1", { answer: "20" })).text).toContain("Left out for Bo Chen");
  for (const label of ["Match students", "Annabel L", /^Ann Lee/, "Back", "Send 1 mark"]) await teacher.press(label);
  expect(await marks()).toEqual(["Moles 17/20"]);

  expect(labels(await matched(teacher, sheet(18, 5))).join()).not.toContain("Send");
  expect((await teacher.press("Correction")).text).toContain("1 new, 1 corrected");
  await teacher.press("Send 2 marks");
  expect(await marks()).toEqual(["Moles 18/20", "Moles 5/20"]);
  await teacher.press("Undo");
  expect(await marks()).toEqual(["Moles 17/20"]);

  await world.skipDays(7);
  await matched(teacher, sheet(12, 6));
  for (const label of ["New test", "Choose its topic", "Moles", "Done", "Send 2 marks"]) await teacher.press(label);
  expect(await marks()).toEqual(["Moles 17/20", "Moles 12/20", "Moles 6/20"]);
  await bo.press("Remove that mark");
  await matched(teacher, sheet("", 6));
  expect(labels(teacher.last).join()).not.toContain("Send");
  for (const label of ["Take back 1 mark", "Send 1 mark"]) await teacher.press(label);
  expect(await marks()).toEqual(["Moles 17/20"]);
});

test("a name alone is never trusted, and a row that was matched wrongly takes its marks with it", async () => {
  const {
    world,
    teacher,
    students: [ann],
    posted,
    person,
  } = await classroom("telegram", 1);
  const namesake = person(99, "Ann Lee");
  await namesake.inGroup.press("Follow", { on: posted });
  const sheet = "Student,Email,Moles /20\n=Ann Lee,ann@school.example,3";
  async function sendTo(follower) {
    await teacher.send("/course marks", upload(sheet));
    for (const label of ["Match students", /Ann Lee/, follower, "Back", /^Send/]) await teacher.press(label);
    for (const student of [ann, namesake]) await student.send("/due");
    return [ann, namesake].map((student) => marksOf(world, student));
  }
  expect(labels(await teacher.send("/course marks", upload(sheet))).join()).not.toMatch(/Check|Send/);
  expect(await sendTo(/…99/)).toEqual([[], ["Moles 3/20"]]);
  expect(await sendTo(/…11/)).toEqual([["Moles 3/20"], []]);
  await teacher.send("/course report");
  expect((await teacher.press("Spreadsheet")).file.bytes.toString()).toContain("'=Ann Lee,ann@school.example,3,15%");
});

test("a gradebook that a group could open, or that has no students or an unclear date, is refused with its cause", async () => {
  const { world, teacher } = await classroom("telegram", 1);
  await teacher.inGroup.send("/course marks", upload(SHEETS.Canvas));
  expect(teacher.inbox().at(-1).text).toContain("delete it there");
  expect((await teacher.send("/course marks", upload("Topic,Mark\nMoles,3/5"))).text).toContain("no students");
  const dated = upload("Student,Topic,Mark,Date\nAnn Lee,Moles,3/5,03/12/2026");
  expect((await teacher.send("/course marks", dated)).text).toContain("/course marks dmy");
  expect(world.count("drafts")).toBe(0);
  expect((await teacher.send("/course marks dmy", dated)).text).toContain("1 student and 1 test");
});

test.each([
  ["Name,Moles /20,Moles %,Moles grade\nAnn Lee,17,85%,A"],
  ["Name,Moles Q1 /5,Moles Q2 /15,Moles total /20\nAnn Lee,5,12,17"],
  [",Moles,Atoms\n,/20,/10\nAnn Lee,17,\nZed Stranger,3,4\nYan Other,5,6"],
])("%s is one mark", async (sheet) => {
  const {
    world,
    teacher,
    students: [ann],
  } = await classroom("telegram", 1);
  await matched(teacher, sheet);
  await teacher.press("Send 1 mark");
  await ann.send("/due");
  expect(marksOf(world, ann)).toEqual(["Moles 17/20"]);
});

test("renumbered rows, a heading's date, a mark entered already and another topic misplace or double nothing", async () => {
  const {
    world,
    teacher,
    students: [ann, bo],
    posted,
  } = await classroom("telegram", 2);
  await teacher.send("/course test Moles -> 20");
  await ann.send("/due");
  await ann.press("Enter my mark", { answer: "16" });
  await world.skipDays(2);
  await matched(teacher, "ID,Name,Moles /20\n1,Ann Lee,17\n2,Bo Chen,2");
  for (const label of ["Correction", "Send 2 marks"]) await teacher.press(label);
  const renumbered = "ID,Name,Rates 12/11\n1,Bo Chen,5\n2,Ann Lee,9";
  await matched(teacher, renumbered);
  await teacher.press(/^Total for/, { answer: "10" });
  await teacher.press("Send 2 marks");
  await ann.send("/due");
  await matched(teacher, renumbered);
  for (const label of ["Match tests", /^Rates/, "Atoms", "✓ Rates", "Done", "Save"]) await teacher.press(label);
  await ann.send("/due");
  expect(marksOf(world, ann)).toEqual(["Moles 17/20", "Atoms 9/10"]);
  await bo.send("/undo");
  await bo.inGroup.press("Follow", { on: posted });
  expect(marksOf(world, bo)).toEqual(["Moles 2/20", "Atoms 5/10"]);
});

test.each([
  [
    "columns of maximums",
    "First Name,Last Name,SID,Email,Moles lab,Moles lab - Max Points,Moles lab - Submission Time,Moles lab - Lateness (H:M:S)\nAnn,Lee,A1,ann@example.org,6.5,10.0,2026-11-20 17:13:14 -0700,00:00:00",
  ],
  ["maximums beside percentages", "Name,Moles Score,Moles Out of,Moles %\nAnn Lee,6.5,10,65"],
  ["maximums in Spanish", "Nombre;Moles;Nota máxima;Media\nAnn Lee;6,5;10;6,5"],
  ["numbers in brackets", "Name,Moles (10)\nAnn Lee,6.5"],
  ["a column of totals", "Name,Moles,Out of\nAnn Lee,6.5,10\nZed Stranger,3,10"],
])("%s are what a test is out of", async (_, sheet) => {
  const { world, teacher, students } = await classroom("telegram", 1);
  expect((await matched(teacher, sheet)).text).toContain("and 1 test");
  await teacher.press("Send 1 mark");
  await world.pass();
  expect(marksOf(world, students[0])).toEqual(["Moles 6.5/10"]);
});

test("a form's score is one test, named after its topics, and its answers are none", async () => {
  const { world, teacher, students } = await classroom("telegram", 1);
  await matched(
    teacher,
    "Timestamp,Email Address,Score,Name,What is 2 + 2?\n11/20/2026 9:15:02,ann@example.org,6 / 10,Ann Lee,4",
  );
  for (const label of ["Choose its topic", "Atoms", "Moles"]) await teacher.press(label);
  expect((await teacher.press("Done")).text).toContain("Atoms, Moles /10 → Atoms, Moles · new, 20 Nov");
  await teacher.press("Send 1 mark");
  await world.pass();
  expect(marksOf(world, students[0])).toEqual(["Atoms 6/10", "Moles 6/10"]);
});

test.each([
  "Moles /20\nAnn 17\nBo -2\nCy abs",
  "Moles out of 20; Ann Lee: 17; Chen, Bo −2",
  "Moles\n1. Ann - 17/20\n2. Bo -2/20",
  "Moles test 14 Dec sobre 20\nAnn 17\nBo -2\nCy не был",
  "Name\tMoles /20\nAnn Lee\t17\nBo Chen\t-2",
])("pasted marks are read, and one below zero is kept as it was given: %j", async (text) => {
  const { world, teacher, students } = await classroom("telegram", 3);
  await teacher.send(`/course marks ${text}`);
  for (const label of [/^Check/, /^Confirm/, "Send 2 marks"]) await teacher.press(label);
  expect((await teacher.send("/course report")).text).toMatch(/(Bo Chen|Chen, Bo) -10%.*Moles: 37.5%/s);
  await world.pass();
  expect(students.map((student) => marksOf(world, student))).toEqual([["Moles 17/20"], ["Moles 0/20"], []]);
});

test("a pasted line that is no name and mark is named, and nothing is kept", async () => {
  const { world, teacher } = await classroom("telegram", 1);
  expect((await teacher.send("/course marks Moles /20\nAnn 17\nwell done everyone")).text).toContain(
    "“well done everyone”",
  );
  expect(world.count("drafts")).toBe(0);
});

test("a teacher's sheet with no caption is offered to their course, and their own marks are not", async () => {
  const { teacher } = await classroom("telegram", 1);
  expect((await teacher.send("", upload("Name,Moles /20\nAnn Lee,17"))).text).toContain("Gradebook for Chemistry");
  expect(labels(await teacher.send("", upload("Topic,Mark\nDriving,17/20")))).toContain("Import");
});

test("the markbook's own spreadsheet reads back as no change", async () => {
  const { teacher } = await classroom("telegram", 2);
  await matched(teacher, "Name,Email,Moles /20,Atoms %\nAnn Lee,a@x.example,17,50\nBo Chen,b@x.example,-1,");
  await teacher.press("Send 3 marks");
  const { file } = await teacher.send("/course report csv");
  expect((await teacher.send("/course marks", file)).text).toContain("Marks: 3 as before.");
});

test("a slow press on Telegram is stored without the words of its message", async () => {
  const stored = [];
  const inbox = {
    waiting: () => [],
    remove: async () => undefined,
    keep: async (_, events) => stored.push(...events.values()),
  };
  const message = { message_id: 5, text: "Zed Stranger", reply_markup: { inline_keyboard: [[{ text: "Zed" }]] } };
  await startIntake(
    inbox,
    () => "key",
    () => new Promise(() => undefined),
  ).take([{ callback_query: { data: "x", message } }]);
  expect(stored).toEqual(['{"callback_query":{"data":"x","message":{"message_id":5}}}']);
});
