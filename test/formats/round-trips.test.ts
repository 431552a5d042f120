import { expect, test } from "vitest";
import { writeExport } from "../../src/commands/export/exporters.js";
import { english } from "../../src/language/translator.js";
import { latestStudyDayOf } from "../../src/study/core/records.js";
import { importFor, sample } from "../support/files.js";
import { student } from "../support/world.js";

const FLUENT = {
  metadata: { language: "Dutch" },
  daily_limits: { review_items_per_day: 20 },
  items: {
    huis: {
      easiness_factor: 2.36,
      interval_days: 6,
      repetitions: 2,
      due_date: "2027-01-09",
      last_reviewed: "2027-01-01",
      content: "huis",
      answer: "house",
      category: "home",
      mastery_level: 1,
      review_history: [{ date: "2027-01-01", quality: 4, score: 0 }],
    },
    kat: { easiness_factor: 2.5, interval_days: 1, repetitions: 0, due_date: "2027-01-02", last_reviewed: null },
  },
};

const TRACKER = [
  {
    settings: { initial_easiness_factor: 2.3 },
    topics: {
      civil_war: {
        easiness_factor: 2.1,
        repetition_count: 1,
        optimal_interval_days: 1,
        last_reviewed: "2026-12-20T14:00:00Z",
        review_history: [{ date: "2026-12-20T14:00:00Z", accuracy: 67 }],
      },
    },
  },
  {
    topics: {
      "Civil War": { accuracy: 67, last_practiced: "2026-12-20", subject: "History" },
      Treaties: { accuracy: 40, last_practiced: "2026-12-22" },
      Maps: { accuracy: 1, last_practiced: "2026-12-01" },
    },
  },
  {
    sessions: [
      {
        date: "2026-12-20T14:00:00Z",
        accuracy: 50,
        topics_covered: ["Civil War", "Treaties"],
        questions: [true, true, false].map((correct) => ({ topic: "Civil War", correct })),
      },
      { session_date: "2026-12-22", accuracy: 90, topics_covered: ["Civil War"] },
    ],
  },
];

async function busyStudent() {
  const { world, me } = await student();
  for (const line of [
    "/settings timezone Karachi",
    "/settings pass 60",
    "/log =SUM(A1) 17/20 1 Dec, 微分積分 grade B 2 Dec, الجبر q4 3 Dec, __proto__ 8,5/10, Total 5%",
    "/log =SUM(A1) 65% 2 Dec, =SUM(A1) 4/20 20 Dec, =SUM(A1) 18/20 20 Dec",
    "/topics add Maths > Waves; Physics > Light > Waves\nPhysics > Total",
    "/log Maths > Waves 90%",
    "/topics known Physics > Light > Waves",
    "/topics note الجبر -> Why? -> Because",
    "/remind pause 3d",
    "/exam add Physics 14 May",
  ]) {
    await me.send(line);
  }
  return { world, me, other: world.person(2) };
}

const exported = async (world, person, format) =>
  [...(await writeExport(world.contextOf(person), format, "student", english))].join("");

test("the tracker sample gives its known figures", async () => {
  const { world, me } = await student();
  await world.travelTo("2025-02-03T12:00:00Z");
  await importFor(world, me, sample("retention-data.json"));
  expect(world.report(me)).toMatchObject({
    topics: [
      {
        topic_id: "market_failure",
        retention_score: 0.5421,
        decay_rate: 0.068,
        days_until_due: -2,
        status: "weakening",
      },
      { topic_id: "elasticity", retention_score: 0.9748, decay_rate: 0.0255, days_until_due: 13, status: "strong" },
    ],
    not_started: [{ topic_id: "exchange_rates" }],
  });
});

test("the tracker's files give one result in any order, together or apart, and count no mark twice", async () => {
  const { world } = await student();
  const reports = [];
  for (const [index, order] of ["012", "021", "102", "120", "201", "210"].entries()) {
    const person = world.person(10 + index);
    const files = [...order].map((file) => TRACKER[file]);
    if (index % 2) await importFor(world, person, ...files);
    else for (const file of files) await importFor(world, person, file);
    expect((await importFor(world, person, ...files)).changeId).toBeUndefined();
    reports.push(world.report(person));
  }
  for (const report of reports) expect(report).toEqual(reports[0]);
  expect(reports[0].topics).toHaveLength(3);
  expect(world.topic(world.person(10), "Civil War")).toMatchObject({
    topic_id: "civil_war",
    subject: "History",
    total_reviews: 2,
    repetition_count: 2,
  });
  expect(world.topic(world.person(10), "Maps")).toMatchObject({ easiness_factor: 2.3, last_reviewed: "2026-12-01" });
  expect(world.count("history where source = 'import'")).toBe(6 * 3);
});

test("Fluent's due dates do not move, and one undo takes back its topics and its limit", async () => {
  const { world, me } = await student();
  await importFor(world, me, FLUENT);
  expect(world.report(me).topics).toMatchObject([
    { name: "kat", due_date: "2027-01-02" },
    {
      name: "huis",
      subject: "Dutch",
      section: "home",
      due_date: "2027-01-09",
      easiness_factor: 2.36,
      mastery_level: 1,
    },
  ]);
  expect(world.contextOf(me).student).toMatchObject({ dailyLimit: 20, ruleSet: "standard" });
  await me.send("/undo");
  expect([world.count("topics"), world.count("history"), world.contextOf(me).student.dailyLimit]).toEqual([0, 0, 3]);
});

test("json comes back whole, earns no points, and adds nothing a second time", async () => {
  const { world, me, other } = await busyStudent();
  await importFor(world, me, FLUENT, ...TRACKER);
  await me.send("/topics archive kat");
  const file = await exported(world, me, "json");
  await importFor(world, other, file);
  expect(world.report(other)).toEqual(world.report(me));
  const portable = (text) => ({ ...JSON.parse(text), accounts: [], points: [] });
  expect(portable(await exported(world, other, "json"))).toEqual(portable(file));
  expect(latestStudyDayOf(world.contextOf(other))).toBeNull();
  for (const person of [me, other]) expect((await importFor(world, person, file)).changeId).toBeUndefined();
  await expect(importFor(world, other, { ...JSON.parse(file), version: 99 })).rejects.toThrow(/newer Ebbing/);
});

test.each(["tracker", "fluent"])("%s keeps ease, interval, repetitions and due dates", async (format) => {
  const { world, me, other } = await busyStudent();
  await importFor(world, me, FLUENT);
  await importFor(world, other, await exported(world, me, format));
  const schedules = (person) => {
    const { topics, not_started } = world.report(person);
    return [...topics, ...not_started]
      .map((topic) =>
        [
          topic.topic_id,
          topic.name,
          topic.easiness_factor,
          topic.optimal_interval_days,
          topic.repetition_count,
          topic.due_date,
        ].join(),
      )
      .sort();
  };
  expect(schedules(other)).toEqual(schedules(me));
});

test("csv keeps a formula as text, there and back", async () => {
  const { world, me, other } = await busyStudent();
  const file = await exported(world, me, "csv");
  expect(file).toMatch(/^\ufeffDate,Subject,Section,Topic,Mark,Out of\r\n2026-12-01,,,'=SUM\(A1\),17,20\r\n/);
  await importFor(world, other, file);
  expect(await exported(world, other, "csv")).toBe(file);
  expect((await importFor(world, me, file)).changeId).toBeUndefined();
});

test("an undated file adds nothing when it is sent again the next day", async () => {
  const { world, me } = await student();
  await me.send("/log acids 50% yesterday");
  const file = "Subject,Topic,Mark\nChemistry,ACIDS,85%\nChemistry,ACIDS,85%";
  expect(await importFor(world, me, file)).toMatchObject({ newTopics: 0, newMarks: 2 });
  await world.skipDays(1);
  expect(await importFor(world, me, file)).toMatchObject({ newMarks: 0, repeatedMarks: 2 });
});

test("an edited export cannot walk a student's today forward", async () => {
  const { world, me } = await student();
  const file = JSON.parse(await exported(world, me, "json"));
  const dated = (date) => ({
    ...file,
    topics: [{ id: "a", name: "a", history: [{ date, source: "test", mark: "85%" }] }],
  });
  await importFor(world, me, dated("2027-01-05"));
  await expect(importFor(world, me, dated("2027-01-06"))).rejects.toThrow(/future/);
});

test("a file finds a topic that has been renamed, and its undo keeps a setting chosen since", async () => {
  const { world, me } = await student();
  await importFor(world, me, sample("marks.csv"));
  await me.send("/topics rename Moles -> Amounts");
  expect((await importFor(world, me, sample("marks.csv"))).changeId).toBeUndefined();
  await importFor(world, me, FLUENT);
  await me.send("/settings limit 7");
  await me.send("/undo");
  expect(world.contextOf(me).student.dailyLimit).toBe(7);
});

test("a student's own Fluent export, which keeps only each mark's quality, doubles none of them", async () => {
  const { world, me } = await student();
  for (const mark of ["8/20", "15/20"]) await me.send(`/log acids ${mark}`);
  await importFor(world, me, await exported(world, me, "fluent"));
  expect(world.count("history where source <> 'baseline'")).toBe(2);
});
