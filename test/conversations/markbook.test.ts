import { describe, expect, test } from "vitest";
import { classroom, marksOf, matched } from "../support/classroom.js";
import { upload } from "../support/files.js";
import { createRandom } from "../support/random.js";
import { BOT_PLATFORMS, labels, logFor } from "../support/world.js";

const FIRST =
  "Ann Bo Cy Di Ed Flo Gus Hal Ivy Jo Kit Lou Max Nia Oz Pia Quin Ray Sam Tia Uma Vic Wes Xia Yan Zoe Abe Bea".split(
    " ",
  );
const TOPICS = ["Atoms", "Moles", "Rates"];
const BANK = `Topic,Question,Answer,Wrong 1\n${[1, 2, 3, 4, 5, 6].map((n) => `Rates,What speeds up reaction ${n}?,Heat ${n},Cold ${n}`).join("\n")}`;

async function withBank(platform, count) {
  const room = await classroom(platform, count);
  await room.teacher.send("/course add", upload(BANK));
  await room.teacher.press("Update it");
  return room;
}

/** Presses the button of the latest private message that has it. */
const pressInInbox = (student, label: string, answer?: string) =>
  student.press(label, {
    on: student.inbox().findLast(({ buttons }) => buttons.some((one) => one.label === label)),
    answer,
  });

describe.each(BOT_PLATFORMS)("on %s", (platform) => {
  test("a term of ten weeks names the weakest and the absent, has exact averages, and loses no test", {
    timeout: 180_000,
  }, async () => {
    const { world, teacher, person, posted } = await withBank(platform, 0);
    const random = createRandom(24);
    const students = FIRST.map((name, index) => person(11 + index, `${name} Smith`));
    await Promise.all(students.map((student) => student.inGroup.press("Follow", { on: posted })));
    const [weakest, absent, falling] = [[3, 9, 15, 21], [5, 17], 7];
    const averages: string[] = [];
    await teacher.send("/course report");
    await teacher.press("Send it weekly");
    for (let week = 0; week < 10; week++) {
      const scores = students.map((_, index) => {
        const level = weakest.includes(index) ? 7 : index === falling && week > 7 ? 8 : 14;
        return absent.includes(index) && week % 3 === 1 ? undefined : level + Math.floor(5 * random()) - 2;
      });
      const given = scores.filter((score) => score !== undefined);
      averages.push(`${Number(((5 * given.reduce((sum, score) => sum + score)) / given.length).toFixed(2))}%`);
      await teacher.send(
        "/course marks",
        upload(`Name,Marks /20\n${FIRST.map((name, index) => `${name} Smith,${scores[index] ?? ""}`).join("\n")}`),
      );
      if (week === 0) for (const label of [/^Check/, /^Confirm/, /^Confirm/]) await teacher.press(label);
      else await teacher.press("New test");
      for (const label of ["Choose its topic", TOPICS[week % 3], "Done", `Send ${given.length} marks`])
        await teacher.press(label);
      await world.pass();
      logFor(world, students[3], "Moles 20/20");
      await world.skipDays(7);
    }
    const { text } = await teacher.send("/course report");
    const namesOn = (heading: string) =>
      new RegExp(`${heading}: (.*)`)
        .exec(text)[1]
        .match(/\w+(?= Smith)/g)
        .sort();
    expect(namesOn("Low")).toEqual(weakest.map((index) => FIRST[index]).sort());
    expect(namesOn("Missed tests")).toEqual(absent.map((index) => FIRST[index]).sort());
    expect(namesOn("Falling")).toEqual([FIRST[falling]]);
    const { file } = await teacher.press("Spreadsheet");
    expect(file.bytes.toString().trim().split("\r\n").at(-1)).toBe(`Class average,,${averages.join()},`);
    expect(teacher.inbox().filter((sent) => sent.text.startsWith("📒"))).toHaveLength(12);
    expect(students[0].inbox().filter((sent) => sent.text.includes("entered your mark"))).toHaveLength(10);
    expect(marksOf(world, students[0])).toHaveLength(10);
  });

  test("a quiz reaches a student with no reminder, hides its answers until it is taken, and counts first answers", async () => {
    const {
      world,
      teacher,
      students: [ann, bo],
    } = await withBank(platform, 2);
    await ann.send("/due");
    await teacher.send("/course quiz Rates by Friday");
    await world.pass();
    expect(ann.inbox().at(-1).text).toMatch(
      /quiz on Rates. Last day: Friday 8 January 2027. Your teacher will see your result/,
    );
    const shown = [
      await ann.send("/question list Rates"),
      await ann.send("/quiz Rates"),
      await ann.send("/topic Rates"),
    ];
    const files = [await ann.send("/export"), await ann.send("/export anki")].map(({ file }) => file.bytes.toString());
    expect(JSON.stringify([shown.map(({ text, buttons }) => [text, buttons]), files])).not.toMatch(/Heat [1-5]/);
    expect(shown[0].text).toContain("5 more are in a class quiz");

    await pressInInbox(ann, "Take the quiz");
    await ann.press("Cold 1");
    await ann.press("Done for now");
    await ann.send("/course show");
    expect((await ann.press(/^Take the quiz/)).text).toContain("2 of 5");
    for (const label of ["I don’t know", "Heat 3", "Heat 4", "Heat 5", "Undo"]) await ann.press(label);
    expect((await ann.send("/question list Rates")).text).toContain("6 questions");
    await teacher.send("/course report");
    await teacher.press("Tests");
    expect((await teacher.press(/^Rates/)).text).toMatch(
      /60% \(1 student\).*reaction 1\? · 1 of 1.*No mark: Bo Chen.*Ann Lee 3\/5/s,
    );

    await world.skipDays(5);
    expect((await pressInInbox(bo, "Take the quiz")).text).toContain("closed");
    expect((await bo.send("/question list Rates")).text).toContain("6 questions");
    expect((await teacher.send("/course report")).text).toContain("Missed tests: Bo Chen (1 of 1)");
  });

  test("someone who leaves the group gets no more of its course, and their name and email go", async () => {
    const {
      world,
      teacher,
      students: [ann, bo],
    } = await classroom(platform, 2);
    await matched(teacher, "Name,Email,Moles /20\nAnn Lee,ann@school.example,4\nBo Chen,bo@school.example,16");
    await teacher.press("Send 2 marks");
    await world.pass();
    if (platform === "discord") world.discord.members.delete(`700:${ann.caller.userId}`);
    else world.telegram.statuses.set(`-700:${ann.caller.userId}`, "left");
    await world.skipDays(1);
    await teacher.send("/course add Bonding");
    expect((await ann.send("/topics list")).text).not.toContain("Bonding");
    expect((await bo.send("/topics list")).text).toContain("Bonding");
    const { file } = await teacher.send("/course report csv");
    expect(file.bytes.toString()).toMatch(/Bo Chen.*Not following,,4,20%.*Class average,,50%/s);
    expect(world.count("followers where name like 'Ann%' or sheet_name like 'Ann%' or sheet_id like 'ann@%'")).toBe(0);
  });

  test("an admin can take a course out of their group after confirming, and its teacher and followers keep it", async () => {
    const {
      teacher,
      person,
      students: [ann],
    } = await classroom(platform, 1);
    const monitor = person(2, "Monitor", true).inGroup;
    expect((await ann.inGroup.send("/course detach")).text).toMatch(/admin/);
    await monitor.send("/course detach");
    expect((await teacher.inGroup.send("/course list")).text).toContain("Chemistry");
    await monitor.press("Take it out");
    expect((await monitor.send("/course list")).text).toContain("no course here");
    await teacher.send("/course add Bonding");
    expect((await ann.send("/due")).text).toContain("Added: Bonding");
  });

  test("following offers the group's board", async () => {
    const { world, person, posted } = await classroom(platform, 0);
    const ann = person(11, "Ann Lee");
    const reply = await ann.inGroup.press("Follow", { on: posted });
    const isHere = platform === "discord" || reply.receiverId;
    await (isHere ? ann.inGroup.press("Join the leaderboard") : pressInInbox(ann, "Join the leaderboard"));
    expect(world.count("members")).toBe(1);
  });
});

test("sharing shows practice apart, and only marks made while the topic was in the course", async () => {
  const {
    world,
    teacher,
    students: [ann],
  } = await classroom("telegram", 1);
  logFor(world, ann, "Driving theory 3/50", "Moles 8/20");
  const report = async () => (await teacher.send("/course report")).text;
  expect(await report()).not.toContain("40%");
  await ann.send("/course share on");
  await teacher.send("/course add Driving theory");
  await ann.send("/log Driving theory 4/50");
  expect(await report()).toMatch(/No marks yet.*Own practice.*Ann Lee: 40% on average/s);
  await world.skipDays(1);
  await ann.send("/log Driving theory 10/50");
  expect(await report()).toContain("lowest in Driving theory with 10/50");
  await ann.send("/course share off");
  expect(await report()).not.toContain("Ann");
});

test("the group gets a word for a topic from a finished test of five, and never from practice", async () => {
  const { world, teacher, students } = await classroom("telegram", 6);
  for (const student of students) logFor(world, student, "Atoms 1/20");
  await teacher.send("/course test Moles -> 20");
  await world.pass();
  for (const student of students.slice(0, 5)) await pressInInbox(student, "Enter my mark", "4");
  expect((await teacher.inGroup.send("/group weak")).text).toContain("Nothing to show");
  await world.skipDays(8);
  await matched(teacher, "Name,Rates /20\nAnn Lee,1");
  await teacher.press("Send 1 mark");
  const { text } = await teacher.inGroup.send("/group weak");
  expect(text).toContain("needs work: Moles\n");
  expect(text).not.toMatch(/Atoms|Rates|%/);
});

test("a teacher lists, edits, adds to, tries and exports the course's questions with a student's commands", async () => {
  const {
    world,
    teacher,
    students: [ann],
  } = await withBank("telegram", 1);
  expect((await teacher.send("/question list")).text).toContain("Chemistry > Rates · 6 questions");
  await teacher.send("/question edit Moles -> 1 -> What is amount measured in? -> Moles");
  await teacher.send("/question add Moles -> What is Mr? -> Relative mass");
  await teacher.send("/question remove Rates 6");
  expect((await ann.send("/question list Moles")).text).toMatch(/1. What is amount measured in\?.*2. What is Mr\?/s);
  await teacher.send("/quiz Atoms");
  expect((await teacher.press("Nucleus")).text).toContain("1 of 1");
  expect(world.count("history")).toBe(0);
  expect((await teacher.send("/export anki")).file.bytes.toString().match(/^ebbing-/gm)).toHaveLength(8);
});

test("no question is lost without a preview that names it", async () => {
  const { world, teacher } = await withBank("telegram", 0);
  const versions = world.count("course_versions");
  const file =
    "Topic,Question,Answer,Wrong 1\nAtoms,Where are protons?,In the nucleus,Shell\nMoles,,,\nRates,What is a catalyst?,A helper,A fuel";
  expect((await teacher.send("/course update", upload(file))).text).toMatch(
    /added \(1\): “What is a cat.*changed \(1\): “Where.*removed \(6\)/s,
  );
  expect((await teacher.send("/course remove Rates")).text).toContain("Questions removed (6)");
  expect(labels(await teacher.send("/course add", upload(file)))).toEqual(["Update it", "Cancel"]);
  expect(world.count("course_versions")).toBe(versions);
});

test("a follower of an open course can add to it, and change nothing", async () => {
  const {
    teacher,
    students: [ann, bo],
  } = await classroom("telegram", 2);
  await teacher.send("/course open");
  await ann.send("/course add Atoms -> Where are protons? -> Shell -> Nucleus");
  await ann.send("/course add Atoms -> What has no charge? -> A neutron");
  expect((await ann.send("/course remove Atoms")).text).toContain("You don’t teach");
  expect((await bo.send("/question list Atoms")).text).toMatch(/2 questions.*Nucleus.*A neutron/s);
  await bo.send("/question add Moles -> What is Mr? -> Relative mass");
  expect((await ann.send("/question list Moles")).text).not.toContain("What is Mr?");
  await bo.press("Add it for everyone");
  expect((await ann.send("/question list Moles")).text).toContain("What is Mr?");
  await teacher.send("/course open off");
  expect((await ann.send("/course add Gases")).text).toContain("You don’t teach");
});

test("a course is copied, exported and imported whole, and two of one name are told apart", async () => {
  const { world, teacher } = await withBank("telegram", 1);
  await teacher.send("/course exam 14 May");
  const [course, everything] = [(await teacher.send("/course export")).file, (await teacher.send("/export")).file];
  for (const [index, file] of [course, everything].entries()) {
    const other = world.person(50 + index);
    await other.send("/course new Chemistry", file);
    expect((await other.send("/course export")).file.bytes.toString()).toBe(course.bytes.toString());
  }
  await teacher.send("/course copy");
  expect(labels(await teacher.send("/course report"))).toEqual(["Chemistry (Class)", "Chemistry (Teacher)"]);
  expect((await teacher.send("/course report Chemistry (Teacher)")).text).toContain("0 students");
});

test("a copy's exam takes the copy's name, unless it had one of its own", async () => {
  const { world, teacher } = await withBank("telegram", 1);
  for (const text of ["/course exam 14 May", "/course exam Mock 1 March", "/course copy Chemistry -> 11B"])
    await teacher.send(text);
  const { exams } = JSON.parse(
    world.services.db.$client.prepare("select content from course_versions order by id desc").pluck().get(),
  );
  expect(exams.map(({ name }) => name)).toEqual(["Mock", "11B"]);
});

test("erasing names the course that would go, and a course with another teacher stays", async () => {
  const {
    world,
    teacher,
    students: [ann, bo],
  } = await classroom("telegram", 2);
  await matched(teacher, "Name,Email,Moles /20\nBo Chen,bo@school.example,7");
  await teacher.press("Send 1 mark");
  expect((await teacher.send("/deletedata")).text).toContain("Chemistry goes too, with 1 test and 2 followers");
  await teacher.send("/course teachers");
  for (const label of ["Add a teacher", /^Ann/, "Make them a teacher"]) await teacher.press(label);
  expect((await teacher.send("/deletedata")).text).not.toContain("Chemistry");
  await teacher.press("Delete everything");
  expect((await ann.send("/course report")).text).toContain("Bo Chen 35%");
  await bo.send("/deletedata");
  await bo.press("Delete everything");
  expect(/Bo Chen|bo@school/.exec(world.databaseBytes())?.[0]).toBeUndefined();
  await ann.send("/deletedata");
  await ann.press("Delete everything");
  expect(world.count("courses")).toBe(0);
});

test("an erasure that is slow enough to wait in Telegram's inbox leaves no name there", async () => {
  const {
    world,
    students: [, bo],
  } = await classroom("telegram", 2);
  await bo.send("/deletedata");
  // So many marks are purged with pauses between them, which is long enough for the press to be stored.
  world.services.db.$client.exec(`with recursive each(n) as (select 1 union all select n + 1 from each where n < 60000)
    insert into history (topic_id, day, source, value, recorded_at)
    select (select max(id) from topics where student_id = ${world.contextOf(bo).student.id}), 1, 'test', '50%', 0 from each`);
  await bo.press("Delete everything");
  await expect.poll(() => world.count("inbox")).toBe(0);
  expect(/Bo Chen/.exec(world.databaseBytes())?.[0]).toBeUndefined();
});

test("a teacher removes a follower, whose old buttons then do nothing", async () => {
  const {
    world,
    teacher,
    posted,
    students: [ann],
  } = await classroom("telegram", 1);
  await teacher.send("/course test Moles -> 20");
  await world.pass();
  await teacher.send("/course report");
  for (const label of ["Students", "Ann Lee", "Remove from course", "Remove"]) await teacher.press(label);
  expect((await pressInInbox(ann, "Enter my mark", "3")).text).toContain("closed");
  await ann.inGroup.press("Follow", { on: posted });
  expect((await teacher.send("/course report")).text).toContain("0 students");
  await ann.send(/\/course follow \S+/.exec((await teacher.send("/course link new")).text)[0]);
  expect((await teacher.send("/course report")).text).toContain("1 student");
});

test("a sheet asks before it replaces what students entered, or repeats a test by the name that it was given", async () => {
  const {
    world,
    teacher,
    students: [ann],
  } = await classroom("telegram", 2);
  await teacher.send("/course test Moles -> 20 by Friday");
  await world.pass();
  await pressInInbox(ann, "Enter my mark", "6");
  await world.skipDays(10);
  await matched(teacher, "Name,Moles /20\nAnn Lee,15");
  for (const label of ["New test", "Send 1 mark"]) await teacher.press(label);
  await teacher.send("/course marks Marks /20; Ann 3");
  for (const label of ["Choose its topic", "Atoms", "Done", "Send 1 mark"]) await teacher.press(label);
  await matched(teacher, "Name,Atoms /20\nBo Chen,11");
  for (const label of ["Correction", "Send 1 mark"]) await teacher.press(label);
  await world.pass();
  expect(marksOf(world, ann)).toEqual(["Moles 6/20", "Moles 15/20", "Atoms 3/20"]);
  expect((await teacher.send("/course report")).text).toMatch(/3 tests.*Atoms: 35% \(1 test\)/s);
});
