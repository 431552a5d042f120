import { replacing } from "../../chat/reply.js";
import { message } from "../../core/message.js";
import { courseSummaries } from "../../study/courses/listing.js";
import { courseListView, showCourse, turnCourseList } from "../../views/courses/list.js";
import { defineCommand, type Feature, onPress } from "../define.js";
import { weighing } from "../groups/weak.js";
import { bankActions } from "./bank.js";
import { COURSE_OPTION, choiceActions, onCourse, pressedCourse, weighCourses } from "./choose.js";
import { quiz, test, testActions, testing } from "./class-tests.js";
import { beginningActions, copy, create, EDIT_ACTIONS, exam, exportCourse, rename } from "./editing.js";
import { FOLLOWING_ACTIONS, followCommand, followingActions, leave, link, share } from "./following.js";
import { gradebookActions, marking, marks } from "./gradebook.js";
import { report, reporting, turnMarkbook } from "./markbook.js";
import { gameActions, play, playing } from "./play.js";
import { detach, end, open, ROLE_ACTIONS, roleActions, teachers } from "./roles.js";
import { showing } from "./show.js";
import { add, answerToUpdate, remove, UPDATE_ACTIONS, update } from "./update.js";

const list = defineCommand({
  name: "list",
  description: message("course.list.description"),
  example: message("course.list.example"),
  audience: "caller",
  isImpersonal: true,
  run: ({ context, request, t }) => courseListView(courseSummaries(context, request.groupChat), 0, t),
});

const show = defineCommand({
  name: "show",
  description: message("course.show.description"),
  example: message("course.show.example"),
  audience: "caller",
  isImpersonal: true,

  options: { course: COURSE_OPTION },
  run: (call, { course: name }) => onCourse(call, showing, name, () => 0),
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
    play,
    marks,
    report,
    teachers,
    open,
    copy,
    exportCourse,
    end,
    detach,
  ],
  actions: [
    ...choiceActions([
      ...EDIT_ACTIONS,
      ...UPDATE_ACTIONS,
      ...FOLLOWING_ACTIONS,
      ...ROLE_ACTIONS,
      weighing,
      showing,
      testing,
      playing,
      marking,
      reporting,
    ]),
    ...beginningActions,
    ...followingActions,
    ...testActions,
    ...gameActions,
    ...gradebookActions,
    ...roleActions,
    ...bankActions,
    answerToUpdate,
    turnMarkbook,
    onPress(turnCourseList, ({ context, request, t }, { page }) =>
      replacing(courseListView(courseSummaries(context, request.groupChat), page, t)),
    ),
    onPress(showCourse, async (call, { courseId, page }) =>
      replacing(await showing.perform(call, pressedCourse(call, "reader", courseId), page)),
    ),
  ],
};
