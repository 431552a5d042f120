import { isoDate } from "../scheduling/day.js";
import { encodeMark, type Mark, percentOf } from "../scheduling/mark.js";
import type { CourseReport } from "../study/courses/report.js";
import { csvOf } from "./csv.js";
import { guarded } from "./csv-guard.js";

const HEADER = ["Kind", "Topic", "Question", "Student", "Percent", "Students", "Date", "Mark", "Out of"];

export function writeCourseReport({ topics, questions, sharers, given }: CourseReport): string {
  const markRow = (kind: string, student: string, topic: string, day: number, mark: Mark): (string | number)[] => {
    const [score = "", outOf = ""] = encodeMark(mark).split("/");
    const percent = mark.kind === "quality" ? "" : Math.floor(percentOf(mark));
    return [kind, guarded(topic), "", guarded(student), percent, "", isoDate(day), score, outOf];
  };
  return csvOf([
    HEADER,
    ...topics.map(({ name, percent, studentCount }) => [
      "average",
      guarded(name),
      "",
      "",
      percent,
      studentCount,
      "",
      "",
      "",
    ]),
    ...questions.map(({ topic, prompt, percent, studentCount }) => [
      "missed",
      guarded(topic),
      guarded(prompt),
      "",
      percent,
      studentCount,
      "",
      "",
      "",
    ]),
    ...sharers.flatMap(({ name, marks }) =>
      marks.map(({ topic, day, mark }) => markRow("shared", name, topic.name, day, mark)),
    ),
    ...given.map(({ student, topic, day, mark }) => markRow("given", student, topic, day, mark)),
  ]);
}
