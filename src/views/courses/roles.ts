import type { Button, Reply } from "../../chat/reply.js";
import { inRows, line, replacing, say } from "../../chat/reply.js";
import type { Translator } from "../../language/translator.js";
import type { NamedFollower } from "../../study/courses/listing.js";
import type { Course } from "../../study/courses/reach.js";
import { pickerRows } from "../paging.js";
import { courseName } from "./changes.js";
import { followerWords } from "./list.js";
import type { RoleStep } from "./markbook-buttons.js";
import { cancelCourseStep, roleButton } from "./markbook-buttons.js";

type Named = Pick<NamedFollower, "id" | "name" | "userId">;

export function teachersView(course: Course, teachers: Named[], t: Translator): Reply {
  const dismiss = (teacher: Named): Button =>
    roleButton(t.text("course.teachers.remove", { name: followerWords(teacher, t) }), course, "dismiss", teacher.id);
  return {
    lines: [
      t("course.teachers.heading", { name: courseName(course, t) }),
      ...teachers.map((teacher) => line`• ${followerWords(teacher, t)}`),
    ],
    buttons: [
      [roleButton(t.text("course.teachers.add"), course, "pick")],
      ...inRows(teachers.length > 1 ? teachers.slice(0, 12).map(dismiss) : [], 3),
    ],
  };
}

export function whichTeacherView(course: Course, followers: Named[], page: number, t: Translator): Reply {
  const buttonFor = (follower: Named): Button => roleButton(followerWords(follower, t), course, "offer", follower.id);
  return {
    lines: [t("course.teachers.which")],
    buttons: pickerRows(
      followers,
      page,
      { buttonFor, turnTo: (label, to) => roleButton(label, course, "pick", to) },
      t,
    ),
  };
}

type Confirmed = Extract<RoleStep, "make" | "remove" | "drop" | "end" | "detach">;

export function roleQuestionView(course: Course, step: Confirmed, at: number, t: Translator, person?: Named): Reply {
  return {
    lines: [
      t("course.role.question", { step, name: courseName(course, t), person: person ? followerWords(person, t) : "" }),
    ],
    buttons: [
      [
        roleButton(t.text("course.role.confirm", { step }), course, step, at),
        cancelCourseStep.button(t.text("gradebook.cancel"), {}),
      ],
    ],
  };
}

export function roleChangedView(course: Course, step: Confirmed, t: Translator, person?: Named): Reply {
  return replacing(
    say(t("course.role.done", { step, name: courseName(course, t), person: person ? followerWords(person, t) : "" })),
  );
}

export function courseOpenView(course: Course, isOpen: boolean, t: Translator): Reply {
  return say(t(isOpen ? "course.open.on" : "course.open.off", { name: courseName(course, t) }));
}
