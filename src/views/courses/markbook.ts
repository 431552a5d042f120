import { classMarksChart } from "../../charts/class-marks.js";
import type { Line, Reply } from "../../chat/reply.js";
import { BLANK, line, say } from "../../chat/reply.js";
import { clip } from "../../core/text.js";
import { writeMarkbook } from "../../formats/markbook.js";
import { shortDateWords } from "../../language/dates.js";
import type { Translator } from "../../language/translator.js";
import { averageOf, pickLow } from "../../planning/markbook.js";
import { percentOf } from "../../scheduling/mark.js";
import type { Markbook, MarkbookTest } from "../../study/courses/markbook.js";
import type { Course } from "../../study/courses/reach.js";
import type { SharedPractice } from "../../study/courses/shared-practice.js";
import { andMoreLines, markWords, namesOf, personName } from "../common.js";
import { withPicture } from "../picture.js";
import { courseName } from "./changes.js";
import type { MarkbookPage } from "./markbook-buttons.js";
import { markbookButton } from "./markbook-buttons.js";

const MOST = { low: 6, falling: 4, absent: 6, topics: 4, bars: 10, sharers: 4 };

export const exactPercent = (percent: number, t: Translator): string =>
  t.text("markbook.percent", { fraction: percent / 100 });

export const listSome = (names: string[], most: number, t: Translator): Line =>
  namesOf({ count: names.length, first: names }, most, t);

export function section(heading: Line, lines: Line[], most: number, t: Translator): Line[] {
  if (lines.length === 0) return [];
  return [
    BLANK,
    heading,
    ...lines.slice(0, most).map((each) => line`• ${each}`),
    ...andMoreLines(lines.length - most, t),
  ];
}

export function testSummary({ name, day, average, takerCount: count }: MarkbookTest, t: Translator): Line {
  const facts = { test: clip(name, 40), date: shortDateWords(day, t), count };
  return average === undefined
    ? t("markbook.test.noAverage", facts)
    : t("markbook.test", { ...facts, percent: exactPercent(average, t) });
}

function helpLines({ students: all, tests }: Markbook, t: Translator): Line[] {
  const students = all
    .filter(({ isActive }) => isActive)
    .map((student) => ({ ...student, name: clip(personName(student.name, t), 30) }));
  const low = pickLow(students).map(({ name, average = 0 }) => `${name} ${exactPercent(average, t)}`);
  const falling = students
    .flatMap(({ name, fall }) => (fall ? { name, fall } : []))
    .sort((a, b) => a.fall[1] - a.fall[0] - (b.fall[1] - b.fall[0]))
    .map(({ name, fall }) => `${name} ${fall.map((percent) => exactPercent(Math.round(percent), t)).join(" → ")}`);
  const absent = students
    .filter(({ isAbsent }) => isAbsent)
    .sort((a, b) => b.missedIds.length - a.missedIds.length)
    .map(({ name, missedIds, expectedCount }) =>
      t.text("markbook.missed", { name, count: missedIds.length, total: expectedCount }),
    );
  const lines = [
    low.length > 0 && t("markbook.low", { names: listSome(low, MOST.low, t) }),
    falling.length > 0 && t("markbook.falling", { names: listSome(falling, MOST.falling, t) }),
    absent.length > 0 && t("markbook.absent", { names: listSome(absent, MOST.absent, t) }),
  ].filter((each) => each !== false);
  const isMarked = tests.some(({ marks }) => marks.size > 0);
  return lines.length > 0
    ? section(t("markbook.help"), lines, lines.length, t)
    : isMarked
      ? [BLANK, t("markbook.allWell")]
      : [];
}

/** Lowest first, as they are the ones to talk to. */
function sharerLines(shared: SharedPractice[], t: Translator): Line[] {
  return shared
    .map(({ name, marks }) => ({
      name: personName(name, t),
      lowest: marks.toSorted((a, b) => percentOf(a.mark) - percentOf(b.mark))[0],
      average: averageOf(marks.map(({ mark }) => percentOf(mark))) ?? Number.MAX_VALUE,
    }))
    .sort((a, b) => a.average - b.average)
    .map(({ name, lowest, average }) =>
      lowest
        ? t("course.report.sharer", {
            name,
            average: exactPercent(average, t),
            topic: clip(lowest.topic, 40),
            mark: markWords(lowest.mark, t),
          })
        : t("course.report.sharerUnmarked", { name }),
    );
}

export function markbookView(markbook: Markbook, shared: SharedPractice[], t: Translator): Reply {
  const { course, tests, students, topics, getsWeekly } = markbook;
  const latest = tests.at(-1);
  const topicLines = topics
    .slice(0, MOST.topics)
    .map(({ name, percent, testCount }) =>
      t("markbook.topic", { topic: clip(name, 40), percent: exactPercent(percent, t), count: testCount }),
    );
  const count = students.filter(({ isActive }) => isActive).length;
  const button = (
    code: "markbook.tests.button" | "markbook.students.button" | "markbook.file.button",
    page: MarkbookPage,
  ) => markbookButton(t.text(code), course, page);
  const weekly = markbookButton(
    t.text(getsWeekly ? "markbook.weekly.stop" : "markbook.weekly.start"),
    course,
    "weekly",
    Number(!getsWeekly),
  );
  return {
    lines: [
      t("markbook.heading", {
        name: courseName(course, t),
        count,
        tests: tests.length,
        isEnded: String(course.isEnded),
      }),
      ...helpLines(markbook, t),
      ...section(t("markbook.reteach"), topicLines, MOST.topics, t),
      BLANK,
      latest ? t("markbook.latest", { test: testSummary(latest, t) }) : t("markbook.empty"),
      ...section(t("course.report.sharers"), sharerLines(shared, t), MOST.sharers, t),
    ],
    buttons: [
      [...(latest ? [button("markbook.tests.button", "tests")] : []), button("markbook.students.button", "students")],
      [...(latest ? [button("markbook.file.button", "file")] : []), ...(course.isEnded ? [] : [weekly])],
    ],
    audience: "private",
  };
}

export async function illustratedMarkbookView(
  markbook: Markbook,
  shared: SharedPractice[],
  t: Translator,
): Promise<Reply> {
  const reply = markbookView(markbook, shared, t);
  const bars = markbook.topics.slice(0, MOST.bars);
  return bars.length > 0 ? withPicture(reply, await classMarksChart(t.text("course.report.chart"), bars, t), t) : reply;
}

export function markbookFileView(markbook: Markbook, t: Translator): Reply {
  const bytes = Buffer.from(writeMarkbook(markbook, t.text("markbook.unnamed")));
  return { lines: [t("course.report.file")], file: { kind: "document", name: "course-report.csv", bytes } };
}

export function weeklyChosenView(course: Course, getsWeekly: boolean, t: Translator): Reply {
  return say(t(getsWeekly ? "markbook.weekly.on" : "markbook.weekly.off", { name: courseName(course, t) }));
}
