import type { Reply } from "../../chat/reply.js";
import { replacing } from "../../chat/reply.js";
import { message } from "../../core/message.js";
import { setDeadline } from "../../study/courses/class-tests.js";
import { namedFollowers } from "../../study/courses/listing.js";
import { readMarkbook } from "../../study/courses/markbook.js";
import type { Course } from "../../study/courses/reach.js";
import { readSharedPractice } from "../../study/courses/shared-practice.js";
import { setWeekly } from "../../study/courses/weekly.js";
import { outdatedView } from "../../views/common.js";
import { illustratedMarkbookView, markbookFileView, weeklyChosenView } from "../../views/courses/markbook.js";
import type { MarkbookPage } from "../../views/courses/markbook-buttons.js";
import { openMarkbook } from "../../views/courses/markbook-buttons.js";
import { studentListView, studentPageView, testListView, testPageView } from "../../views/courses/markbook-pages.js";
import type { Command, CommandCall, Handler } from "../define.js";
import { defineCommand, onPress } from "../define.js";
import type { CourseAction } from "./choose.js";
import { COURSE_OPTION, onCourse, pressedCourse } from "./choose.js";
import { wordAndCourse } from "./following.js";

async function showPage({ context, t }: CommandCall, course: Course, page: MarkbookPage, at: number): Promise<Reply> {
  if (page === "weekly") {
    setWeekly(context, course, at === 1);
    return weeklyChosenView(course, at === 1, t);
  }
  if (page === "close") setDeadline(context, { id: at, courseId: course.id }, context.today - 1);
  const markbook = readMarkbook(context, course);
  switch (page) {
    case "home":
      return illustratedMarkbookView(markbook, readSharedPractice(context, course), t);
    case "file":
      return markbookFileView(markbook, t);
    case "tests":
      return { ...testListView(markbook, at, t), replaces: at > 0 };
    case "students":
      return { ...studentListView(markbook, at, t), replaces: at > 0 };
    case "student": {
      const student = markbook.students.find(({ id }) => id === at);
      const follower = namedFollowers(context, course.id).find(({ id }) => id === at);
      if (!student || !follower) return outdatedView(t);
      return replacing(
        studentPageView(markbook, student, { follower, shared: readSharedPractice(context, course, at)[0] }, t),
      );
    }
    default: {
      const test = markbook.tests.find(({ id }) => id === at);
      return test ? replacing(testPageView(markbook, test, t)) : outdatedView(t);
    }
  }
}

export const reporting: CourseAction<[page: MarkbookPage, at: number]> = {
  name: "report",
  role: "keeper",
  perform: (call, course, [page, at]) => showPage(call, course, page, at),
};

export const report: Command = defineCommand({
  name: "report",
  description: message("course.report.description"),
  example: message("course.report.example"),
  work: "heavy",
  options: { course: COURSE_OPTION },
  run: (call, { course: typed }) => {
    const [word, name] = wordAndCourse(["csv", "weekly"], typed);
    return onCourse(call, reporting, name, (): [MarkbookPage, number] =>
      word === "weekly" ? ["weekly", 1] : [word ? "file" : "home", 0],
    );
  },
});

export const turnMarkbook: Handler = {
  ...onPress(openMarkbook, (call, { courseId, page, at }) =>
    showPage(call, pressedCourse(call, "keeper", courseId), page, at),
  ),
  work: "heavy",
};
