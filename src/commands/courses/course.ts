import { replacing } from "../../chat/reply.js";
import { message } from "../../core/message.js";
import { writeCourseReport } from "../../formats/course-report.js";
import { courseSummaries, namedFollowers } from "../../study/courses/listing.js";
import { courseReport } from "../../study/courses/report.js";
import { courseListView, followersView, listFollowers, showCourse, turnCourseList } from "../../views/courses/list.js";
import { courseReportFileView, courseReportView, showReport } from "../../views/courses/report.js";
import { defineCommand, type Feature, forOwners, onPress, withWork } from "../define.js";
import { weighing } from "../groups/weak.js";
import { COURSE_OPTION, type CourseAction, choiceActions, onCourse, pressedCourse, weighCourses } from "./choose.js";
import { quiz, test, testActions, testing } from "./class-tests.js";
import { add, create, EDIT_ACTIONS, end, exam, remove, rename } from "./editing.js";
import { FOLLOWING_ACTIONS, followCommand, followingActions, leave, link, share, wordAndCourse } from "./following.js";
import { gradebookActions, marking, marks } from "./gradebook.js";
import { showing } from "./show.js";
import { answerToUpdate, update, updating } from "./update.js";

const reporting: CourseAction<boolean> = {
  name: "report",
  role: "owner",
  perform: async ({ context, t }, course, isFile) => {
    const report = await courseReport(context, course);
    return isFile ? courseReportFileView(writeCourseReport(report), t) : courseReportView(report, t);
  },
};

const list = defineCommand({
  name: "list",
  description: message("course.list.description"),
  example: message("course.list.example"),
  audience: "caller",
  isImpersonal: true,
  isForOwners: true,
  run: ({ context, request, t }) => courseListView(courseSummaries(context, request.groupChat), 0, t),
});

const show = defineCommand({
  name: "show",
  description: message("course.show.description"),
  example: message("course.show.example"),
  audience: "caller",
  isImpersonal: true,
  isForOwners: true,

  options: { course: COURSE_OPTION },
  run: (call, { course: name }) => onCourse(call, showing, name, () => 0),
});

const report = defineCommand({
  name: "report",
  description: message("course.report.description"),
  example: message("course.report.example"),
  isForOwners: true,
  work: "heavy",
  options: { course: COURSE_OPTION },
  run: (call, { course: typed }) => {
    const [format, name] = wordAndCourse(["csv"], typed);
    return onCourse(call, reporting, name, () => format === "csv");
  },
});

export const course: Feature = {
  name: "course",
  description: message("course.description"),
  example: message("course.follow.example"),
  work: weighCourses,
  subcommands: [
    list,
    show,
    followCommand,
    leave,
    share,
    create,
    add,
    rename,
    remove,
    exam,
    update,
    link,
    test,
    quiz,
    marks,
    report,
    end,
  ],
  actions: [
    ...choiceActions([...EDIT_ACTIONS, ...FOLLOWING_ACTIONS, weighing, showing, updating, testing, marking, reporting]),
    ...followingActions,
    ...testActions,
    ...gradebookActions,
    answerToUpdate,
    onPress(turnCourseList, ({ context, request, t }, { page }) =>
      replacing(courseListView(courseSummaries(context, request.groupChat), page, t)),
    ),
    onPress(showCourse, async (call, { courseId, page }) =>
      replacing(await showing.perform(call, await pressedCourse(call, "reader", courseId), page)),
    ),
    ...withWork("heavy", [
      onPress(showReport, async (call, { courseId, isFile }) =>
        reporting.perform(call, await pressedCourse(call, "owner", courseId), isFile === 1),
      ),
      onPress(listFollowers, async (call, { courseId, page }) => {
        const owned = await pressedCourse(call, "owner", courseId);
        return followersView(owned, namedFollowers(call.context, owned.id), page, call.t);
      }),
    ]).map(forOwners),
  ],
};
