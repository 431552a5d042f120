import { z } from "zod";
import { aside, type Button, type Line, line, type Reply, strong } from "../../chat/reply.js";
import { clip, plural } from "../../core/text.js";
import { changeExamScope } from "../../study/exams/edit.js";
import { type CoveringExam, coveringExams, topicsIn } from "../../study/exams/exams.js";
import { isChosen, scopeOfParts, scopeWithToggled, subjectsHintedBy, WHOLE_SYLLABUS } from "../../study/exams/scope.js";
import type { StudentContext } from "../../study/student/context.js";
import { activeTopics } from "../../study/student/records.js";
import {
  EVERYTHING,
  type Part,
  partName,
  partWithKey,
  sectionsAmong,
  subjectsAmong,
} from "../../study/topics/syllabus-parts.js";
import { defineAction, type Handler, shortcut, whole } from "../define.js";
import { limitOffer } from "../offers.js";
import { pickerRows, ticked } from "../picker.js";
import { examDateLine } from "./countdown.js";

/** The first tap answers a question, and so replaces a guess. Later ones add and remove. */
type Step = { examId: number; page: number; isAsking: number };

const step = { examId: whole, page: whole, isAsking: whole };
const turnPage = defineAction("scopes", step);
const choose = defineAction("scope", { ...step, partKey: z.string() });

const GONE = aside("That exam is gone already.");

function scopeWords(context: StudentContext, exam: CoveringExam): string {
  const { subjects, sections } = exam;
  const names = subjects === null ? "everything" : clip([...subjects, ...sections.map(partName)].join(", "), 200);
  return names ? `${names} (${plural(topicsIn(context, exam).length, "topic")})` : "none of your topics";
}

export function examLine(context: StudentContext, exam: CoveringExam): Line {
  return line`${examDateLine(exam, context)} It covers ${scopeWords(context, exam)}.`;
}

/** The subjects that the exam's name hints at come first, with their sections. */
function partsFor(context: StudentContext, { name }: CoveringExam): Part[] {
  const topics = activeTopics(context);
  const hinted = subjectsHintedBy(topics, name).map(({ subject }) => subject);
  const parts = [...subjectsAmong(topics), ...sectionsAmong(topics)];
  const isHinted = ({ subject }: Part): boolean => hinted.includes(subject);
  return [...parts.filter(isHinted), ...parts.filter((part) => !isHinted(part))];
}

/** None for a student with nothing to choose between. */
export function scopeButtons(context: StudentContext, exam: CoveringExam, label = "Choose what it covers"): Button[] {
  return partsFor(context, exam).length > 1 ? [turnPage.button(label, { examId: exam.id, page: 0, isAsking: 0 })] : [];
}

export function scopeView(context: StudentContext, at: Step): Reply {
  const exam = coveringExams(context).find(({ id }) => id === at.examId);
  if (!exam) return GONE;
  const parts = partsFor(context, exam);
  const sections = parts.flatMap(({ section }) => section ?? []);
  const areNamesDistinct = new Set(sections).size === sections.length;
  const labelOf = (part: Part): string => (areNamesDistinct && part.section) || partName(part);
  const rows = pickerRows(
    parts,
    at.page,
    (part, page) =>
      choose.button(ticked(labelOf(part), !at.isAsking && isChosen(exam, part)), { ...at, page, partKey: part.key }),
    (label, page) => turnPage.button(label, { ...at, page }),
  );
  const everything = choose.button(ticked("Everything", exam.subjects === null), { ...at, partKey: EVERYTHING.key });
  const advice = at.isAsking ? undefined : limitOffer(context);
  return {
    lines: at.isAsking
      ? [
          line`📅 ${examDateLine(exam, context)}`,
          line`${strong("Which subject or section does it cover?")} Until you choose, it covers ${scopeWords(context, exam)}.`,
        ]
      : [
          line`📅 ${examLine(context, exam)}`,
          ["Tap a subject or section to add it, or to take it out."],
          ...(advice ? [[], advice.line] : []),
        ],
    buttons: [...rows, [everything, shortcut("See the plan", "plan"), ...(advice?.buttons ?? [])]],
  };
}

export const scopeActions: readonly Handler[] = [
  turnPage.handle(({ context }, at) => ({ ...scopeView(context, at), replaces: true })),
  choose.handle(({ context }, { partKey, ...at }) => {
    const part = partWithKey(context, partKey);
    // A part whose topic has gone changes nothing, and the buttons are drawn afresh.
    if (part.key === partKey) {
      changeExamScope(context, at.examId, (exam) => {
        if (part === EVERYTHING) return WHOLE_SYLLABUS;
        return at.isAsking ? scopeOfParts([part]) : scopeWithToggled(exam, part);
      });
    }
    return { ...scopeView(context, { ...at, isAsking: 0 }), replaces: true };
  }),
];
