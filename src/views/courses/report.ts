import { classMarksChart } from "../../charts/class-marks.js";
import { BLANK, type Line, line, type Reply, sentences } from "../../chat/reply.js";
import { clip, tidy } from "../../core/text.js";
import type { Translator } from "../../language/translator.js";
import { FEWEST_CHANGES, FEWEST_STUDENTS } from "../../planning/class-figures.js";
import { percentOf } from "../../scheduling/mark.js";
import { mean } from "../../scheduling/summary.js";
import type { CourseReport } from "../../study/courses/report.js";
import { defineButton, type NumberButton, whole } from "../buttons.js";
import { andMoreLines, markWords, percentWords, personName } from "../common.js";
import { withPicture } from "../picture.js";
import { courseName } from "./changes.js";

export const showReport: NumberButton<"courseId" | "isFile"> = defineButton("c-report", {
  courseId: whole,
  isFile: whole,
});

const [MOST_TOPICS, MOST_BARS, MOST_QUESTIONS, MOST_SHARERS] = [8, 12, 3, 8];
const LONGEST_PROMPT = 80;

function section(heading: Line, lines: Line[], most: number, t: Translator): Line[] {
  if (lines.length === 0) return [];
  return [
    BLANK,
    heading,
    ...lines.slice(0, most).map((each) => line`• ${each}`),
    ...andMoreLines(lines.length - most, t),
  ];
}

/** Lowest first, as they are the ones to talk to. */
function sharerLines({ sharers }: CourseReport, t: Translator): Line[] {
  return sharers
    .map(({ name, marks }) => ({
      name: personName(name, t),
      lowest: marks.toSorted((a, b) => percentOf(a.mark) - percentOf(b.mark))[0],
      average: marks.length > 0 ? mean(marks.map(({ mark }) => percentOf(mark))) : Number.MAX_VALUE,
    }))
    .sort((a, b) => a.average - b.average)
    .map(({ name, lowest, average }) =>
      lowest
        ? t("course.report.sharer", {
            name,
            average: percentWords(average / 100, t),
            topic: lowest.topic.name,
            mark: markWords(lowest.mark, t),
          })
        : t("course.report.sharerUnmarked", { name }),
    );
}

export async function courseReportView(report: CourseReport, t: Translator): Promise<Reply> {
  const { course, followerCount: count, activeCount, topics, questions, given } = report;
  const name = courseName(course, t);
  const topicLines = topics.map(({ name: topic, percent, studentCount }) =>
    t("course.report.topic", { topic, percent: percentWords(percent / 100, t), count: studentCount }),
  );
  const questionLines = questions.map(({ topic, prompt, percent }) =>
    t("course.report.question", {
      topic,
      prompt: clip(tidy(prompt), LONGEST_PROMPT),
      percent: percentWords(percent / 100, t),
    }),
  );
  const reply = {
    lines: [
      activeCount === undefined
        ? t("course.followers", { name, count })
        : t("course.report.heading", { name, count, activeCount }),
      ...(topics.length === 0 ? [t("course.report.empty")] : []),
      ...section(t("course.report.topics"), topicLines, MOST_TOPICS, t),
      ...section(t("course.report.questions"), questionLines, MOST_QUESTIONS, t),
      ...section(t("course.report.sharers"), sharerLines(report, t), MOST_SHARERS, t),
      BLANK,
      sentences(
        t("course.report.terms", { count: FEWEST_STUDENTS, changes: FEWEST_CHANGES }),
        given.length > 0 && t("course.report.given", { count: given.length }),
      ),
    ],
    buttons: [[showReport.button(t.text("course.report.csv"), { courseId: course.id, isFile: 1 })]],
  };
  if (topics.length === 0) return reply;
  return withPicture(reply, await classMarksChart(t.text("course.report.chart"), topics.slice(0, MOST_BARS), t), t);
}

export function courseReportFileView(csv: string, t: Translator): Reply {
  return {
    lines: [t("course.report.file")],
    file: { kind: "document", name: "course-report.csv", bytes: Buffer.from(csv) },
  };
}
