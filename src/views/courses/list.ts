import { pageOf } from "../../chat/paging.js";
import { aside, type Line, line, type Reply, strong } from "../../chat/reply.js";
import { dateWords } from "../../language/dates.js";
import type { Translator } from "../../language/translator.js";
import { partName } from "../../parsing/names.js";
import type { CourseTopic } from "../../planning/course.js";
import type { CoursePage, CourseSummary, NamedFollower } from "../../study/courses/listing.js";
import type { Course } from "../../study/courses/reach.js";
import { defineButton, type NumberButton, shared, whole } from "../buttons.js";
import { personName } from "../common.js";
import { pageButtons, pageHeading, pickerRows } from "../paging.js";
import { courseExamLines, courseName } from "./changes.js";
import { testButton } from "./class-tests.js";
import { followButton } from "./following.js";
import { markbookButton, roleButton } from "./markbook-buttons.js";

const IN_PLACE = { audience: "caller" } as const;

export const pickCourse: NumberButton<"draftId" | "courseId"> = defineButton("course", {
  draftId: whole,
  courseId: whole,
});
export const turnCourseChoice: NumberButton<"draftId" | "page"> = defineButton(
  "c-which",
  { draftId: whole, page: whole },
  IN_PLACE,
);
export const turnCourseList: NumberButton<"page"> = defineButton("c-list", { page: whole }, IN_PLACE);
export const showCourse: NumberButton<"courseId" | "page"> = defineButton(
  "c-show",
  { courseId: whole, page: whole },
  IN_PLACE,
);

const COURSES_A_PAGE = 9;
const LINES_A_PAGE = 30;
const MOST_TESTS = 3;

export function whichCourseView(
  courses: Pick<Course, "id" | "name">[],
  draftId: number,
  page: number,
  t: Translator,
): Reply {
  return {
    lines: [t("course.which")],
    buttons: pickerRows(
      courses,
      page,
      {
        buttonFor: (course) => pickCourse.button(courseName(course, t), { draftId, courseId: course.id }),
        turnTo: (label, to) => turnCourseChoice.button(label, { draftId, page: to }),
      },
      t,
    ),
  };
}

function summaryLine({ course, followerCount, tie }: CourseSummary, t: Translator): Line {
  return t("course.line", {
    name: courseName(course, t),
    topics: course.topicCount,
    followers: followerCount,
    tie: course.isEnded ? "ended" : tie,
  });
}

export function courseListView(summaries: CourseSummary[], wanted: number, t: Translator): Reply {
  if (summaries.length === 0) return aside(t("course.list.none"));
  const page = pageOf(summaries, wanted, COURSES_A_PAGE, (summary) => [line`• ${summaryLine(summary, t)}`]);
  return {
    lines: [pageHeading(t("course.list.heading"), page, t), ...page.lines],
    buttons: pickerRows(
      summaries,
      page.index,
      {
        buttonFor: ({ course }) =>
          course.isEnded
            ? markbookButton(courseName(course, t), course, "home")
            : showCourse.button(courseName(course, t), { courseId: course.id, page: 0 }),
        turnTo: (label, to) => turnCourseList.button(label, { page: to }),
      },
      t,
    ),
  };
}

function topicLines(
  topic: CourseTopic,
  previous: CourseTopic | undefined,
  { content, today }: CoursePage,
  t: Translator,
): Line[] {
  const { name, subject, section, taughtDay, kind, questions = [] } = topic;
  const heading = partName({ subject: subject === content.name ? "" : subject, section });
  const facts = [
    name,
    taughtDay && t.text("course.show.taught", { date: dateWords(taughtDay, today, t) }),
    kind !== "card" && questions.length > 0 && t.text("question.count", { count: questions.length }),
  ];
  const isNewPart = heading && (!previous || partName(previous) !== partName(topic));
  return [...(isNewPart ? [[strong(heading)]] : []), line`• ${facts.filter(Boolean).join(" · ")}`];
}

export function coursePageView(shown: CoursePage, wanted: number, t: Translator): Reply {
  const { course, content, tests, tie, today } = shown;
  const courseId = course.id;
  const page = pageOf(content.topics, wanted, LINES_A_PAGE, (topic, previous) => topicLines(topic, previous, shown, t));
  const testLines = tests.slice(-MOST_TESTS).map(({ name, outOf, day, takerCount }) =>
    t("course.show.test", {
      isQuiz: String(outOf === null),
      topic: name,
      date: dateWords(day, today, t),
      count: takerCount,
    }),
  );
  const own = [
    markbookButton(t.text("course.report.button"), course, "home"),
    markbookButton(t.text("markbook.students.button"), course, "students"),
    roleButton(t.text("course.teachers.button"), course, "list"),
  ];
  return {
    lines: [
      pageHeading(summaryLine(shown, t), page, t),
      ...(page.index === 0 ? [...courseExamLines(content, today, t), ...testLines] : []),
      ...page.lines,
    ],
    buttons: [
      pageButtons(page, (label, to) => shared(showCourse.button(label, { courseId, page: to })), t),
      tie === "teacher"
        ? own
        : tie === "none"
          ? [shared(followButton.button(t.text("course.follow.button"), { courseId }))]
          : tests
              .slice(-MOST_TESTS)
              .map((test) => ({ ...testButton(test, t), label: `${testButton(test, t).label}: ${test.name}` })),
    ],
    audience: "caller",
  };
}

export function followerWords({ name, userId }: Pick<NamedFollower, "name" | "userId">, t: Translator): string {
  return `${personName(name, t)} (…${userId.slice(-4)})`;
}
