import { pageOf } from "../../chat/paging.js";
import type { Button, Line, Reply } from "../../chat/reply.js";
import { BLANK, line, strong, textOf } from "../../chat/reply.js";
import { clip } from "../../core/text.js";
import { fullDateWords, shortDateWords } from "../../language/dates.js";
import type { Translator } from "../../language/translator.js";
import type { Mark } from "../../scheduling/mark.js";
import { encodeMark, percentOf } from "../../scheduling/mark.js";
import type { NamedFollower } from "../../study/courses/listing.js";
import type { Markbook, MarkbookStudent, MarkbookTest } from "../../study/courses/markbook.js";
import type { SharedPractice } from "../../study/courses/shared-practice.js";
import { markWords, personName, someNames } from "../common.js";
import { PER_PAGE, pageHeading, pickerRows } from "../paging.js";
import { shortSide } from "../questions/sides.js";
import { courseName } from "./changes.js";
import { followerWords } from "./list.js";
import { exactPercent, listSome, section, testSummary } from "./markbook.js";
import type { MarkbookPage } from "./markbook-buttons.js";
import { markbookButton, roleButton } from "./markbook-buttons.js";

const MOST = { questions: 5, names: 40, tests: 25, shared: 8 };

const backButton = ({ course }: Markbook, page: MarkbookPage, t: Translator): Button =>
  markbookButton(t.text("gradebook.back"), course, page);

export function testListView(markbook: Markbook, wanted: number, t: Translator): Reply {
  const { course } = markbook;
  const tests = markbook.tests.toReversed();
  const page = pageOf(tests, wanted, PER_PAGE, (test) => [line`• ${testSummary(test, t)}`]);
  const buttonFor = ({ id, name, day }: MarkbookTest): Button =>
    markbookButton(`${clip(name, 30)} · ${shortDateWords(day, t)}`, course, "test", id);
  return {
    lines: [pageHeading(t("markbook.tests", { name: courseName(course, t) }), page, t), ...page.lines],
    buttons: pickerRows(
      tests,
      page.index,
      { buttonFor, turnTo: (label, to) => markbookButton(label, course, "tests", to) },
      t,
    ),
  };
}

export function testPageView(markbook: Markbook, test: MarkbookTest, t: Translator): Reply {
  const { id, marks, percents, missed, takerCount, dueDay, topics, isOpen } = test;
  const nameOf = ({ name }: MarkbookStudent): string => clip(name || t.text("markbook.unnamed"), 24);
  const results = markbook.students
    .filter((student) => marks.has(student.id))
    .sort((a, b) => (percents.get(a.id) ?? 0) - (percents.get(b.id) ?? 0))
    .map((student) => `${nameOf(student)} ${t.decimals(encodeMark(marks.get(student.id) as Mark))}`);
  const without = markbook.students
    .filter((student) => student.isActive && !marks.has(student.id) && !test.unnamed)
    .filter((student) => !test.isFinished || test.isOptional || marks.size === 0 || student.missedIds.includes(id))
    .map(nameOf);
  const questions = missed.map(({ prompt, missCount }) =>
    t("markbook.question", { prompt: shortSide(prompt, 80), count: missCount, total: takerCount }),
  );
  return {
    lines: [
      [strong(testSummary(test, t).map(textOf).join(""))],
      t("markbook.test.topics", { topics: someNames(topics, 6, t) }),
      ...(isOpen && dueDay !== null ? [t("course.test.due", { date: fullDateWords(dueDay, t) })] : []),
      ...(test.unnamed ? [t("markbook.test.unnamed")] : []),
      ...section(t("course.report.questions"), questions, MOST.questions, t),
      ...(without.length > 0 ? [BLANK, t("markbook.test.without", { names: listSome(without, 12, t) })] : []),
      ...(results.length > 0 ? [BLANK, t("markbook.test.results", { names: listSome(results, MOST.names, t) })] : []),
    ],
    buttons: [
      [
        ...(isOpen ? [markbookButton(t.text("markbook.test.close"), markbook.course, "close", id)] : []),
        backButton(markbook, "tests", t),
      ],
    ],
  };
}

function studentSummary({ name, average, missedIds }: MarkbookStudent, t: Translator): Line {
  const percent = average === undefined ? "–" : exactPercent(average, t);
  return t("markbook.student", { name: personName(name, t), percent, count: missedIds.length });
}

/** Lowest first. */
export function studentListView({ course, students: all }: Markbook, wanted: number, t: Translator): Reply {
  const students = all
    .filter(({ isActive }) => isActive)
    .sort((a, b) => (a.average ?? -Infinity) - (b.average ?? -Infinity) || 0);
  const page = pageOf(students, wanted, PER_PAGE, (student) => [line`• ${studentSummary(student, t)}`]);
  const buttonFor = ({ id, name }: MarkbookStudent): Button =>
    markbookButton(personName(name, t), course, "student", id);
  return {
    lines: [
      pageHeading(t("course.followers", { name: courseName(course, t), count: students.length }), page, t),
      ...page.lines,
    ],
    buttons: pickerRows(
      students,
      page.index,
      { buttonFor, turnTo: (label, to) => markbookButton(label, course, "students", to) },
      t,
    ),
  };
}

export function studentPageView(
  markbook: Markbook,
  student: MarkbookStudent,
  { follower, shared }: { follower: NamedFollower; shared?: SharedPractice },
  t: Translator,
): Reply {
  const { course, tests } = markbook;
  const results = tests.toReversed().flatMap(({ id, name, day, marks, average = 0 }) => {
    const [mark, facts] = [marks.get(student.id), { test: clip(name, 30), date: shortDateWords(day, t) }];
    if (mark)
      return [t("markbook.student.mark", { ...facts, mark: markWords(mark, t), percent: exactPercent(average, t) })];
    return student.missedIds.includes(id) ? [t("markbook.student.missed", facts)] : [];
  });
  const practice = (shared?.marks ?? [])
    .toSorted((a, b) => percentOf(a.mark) - percentOf(b.mark))
    .map(({ topic, mark }) => line`${clip(topic, 30)}: ${markWords(mark, t)}`);
  const remove = roleButton(t.text("course.followers.remove"), course, "doubt", student.id);
  return {
    lines: [
      [strong(studentSummary(student, t).map(textOf).join(""))],
      t("markbook.student.account", { name: followerWords(follower, t) }),
      ...section(t("markbook.student.tests"), results, practice.length > 0 ? MOST.tests - MOST.shared : MOST.tests, t),
      ...section(t("course.report.sharers"), practice, MOST.shared, t),
    ],
    buttons: [[backButton(markbook, "students", t), ...(course.isEnded ? [] : [remove])]],
  };
}
