import type { Attachment } from "../../chat/request.js";
import { message } from "../../core/message.js";
import { Refusal } from "../../core/refusal.js";
import { readFile } from "../../formats/import/read.js";
import { Ambiguity, readContextOf } from "../../formats/import/reading.js";
import { pickIdentity } from "../../parsing/cards.js";
import { nameKey, readPath, readPathList } from "../../parsing/names.js";
import { pickWording, splitAtArrows } from "../../parsing/questions.js";
import { buildQuestion, readTypedQuestion } from "../../parsing/typed-questions.js";
import type { ListedTopic } from "../../planning/course.js";
import type { NewCourse } from "../../study/courses/create.js";
import type { Bundle } from "../../study/import/bundle.js";
import type { CommandCall } from "../define.js";
import { bytesOf } from "../import/source.js";
import { createKeeper } from "../media.js";

/** From a file, or else from what was typed. Any marks in a teacher's file are their own, and are left out. */
export async function readCourseList(
  { context, operator }: CommandCall,
  file: Attachment | undefined,
  typed: string,
  courseName = "",
): Promise<Pick<NewCourse, "topics" | "exams">> {
  if (!file && !typed.trim()) return { topics: [] };
  const bytes = await bytesOf(file, typed);
  if (!file && !typed.trim().includes("\n")) {
    const [topic = "", ...sides] = splitAtArrows(typed);
    return {
      topics:
        sides.length > 1
          ? [{ ...readPath(topic), questions: [buildQuestion(readTypedQuestion(sides))] }]
          : readPathList(typed),
    };
  }
  const { bundle, rows, tables, readCourses } = await readFile(bytes, {
    ...readContextOf(context),
    keepMedia: createKeeper(context, operator),
  }).catch((error) => {
    if (!(error instanceof Ambiguity)) throw error;
    throw new Refusal(
      message(error.question.about === "list" ? "course.file.notNames" : "course.file.ambiguous", {
        cause: error.reason,
      }),
    );
  });
  const courses = readCourses?.() ?? [];
  const course =
    courses.length === 1 ? courses[0] : courses.findLast(({ name }) => nameKey(name) === nameKey(courseName));
  if (course) return course;
  if (courses.length > 0)
    throw new Refusal(
      message("course.file.which", {
        names: courses
          .slice(0, 10)
          .map(({ name }) => name)
          .join(", "),
      }),
    );
  const [bad, ...others] = rows?.bad ?? [];
  if (bad) {
    const first = message("file.placeAndCause", bad);
    throw new Refusal(others.length > 0 ? message("course.file.badRows", { first, count: others.length }) : first);
  }
  const hasDates =
    tables?.some(({ roles }) => roles.includes("date")) || bundle.topics.some(({ notBeforeDay }) => notBeforeDay);
  return { topics: listTopicsOf(bundle, hasDates) };
}

export function listTopicsOf(bundle: Bundle, hasDates: boolean): ListedTopic[] {
  return bundle.topics.map((topic) => {
    const { subject, section, name, slug, note, questions = [], notBeforeDay = null } = topic;
    return {
      subject,
      section,
      name,
      slug,
      ...pickIdentity(topic),
      note: note ?? undefined,
      taughtDay: hasDates ? notBeforeDay : undefined,
      questions: questions.length > 0 ? questions.map(pickWording) : undefined,
    };
  });
}
