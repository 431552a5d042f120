import { pageOf } from "../../chat/paging.js";
import { aside, command, inRows, line, type Reply, say, strong } from "../../chat/reply.js";
import { Refusal } from "../../core/refusal.js";
import { plural, quote, tidy } from "../../core/text.js";
import { splitExamLine } from "../../parsing/exam-line.js";
import { nameKey, readName } from "../../parsing/names.js";
import { addExam, removeExam } from "../../study/exams/edit.js";
import { coveringExams, readExamDay, topicsIn } from "../../study/exams/exams.js";
import { guessExamScope, readExamScope } from "../../study/exams/scope.js";
import type { StudentContext } from "../../study/student/context.js";
import { allExams } from "../../study/student/records.js";
import { defineAction, defineCommand, type Feature, shortcut, whole } from "../define.js";
import { limitOffer, reminderOffer, withOffers } from "../offers.js";
import { undoButton } from "../undo.js";
import { dateWords, pageButtons, pageWords } from "../words.js";
import { afterExamButtons, afterExamLines, dropExam } from "./countdown.js";
import { examLine, scopeActions, scopeButtons, scopeView } from "./scope.js";

const EXAMPLE = "/exam add Chemistry 14 May";
const EXAMS_PER_PAGE = 12;
const MOST_CANDIDATES = 10;

const turnPage = defineAction("exams", { page: whole });

function listView(context: StudentContext, wanted: number): Reply {
  const exams = coveringExams(context);
  if (exams.length === 0) {
    return {
      lines: [line`You have no exam yet. Add one, and I plan the days to it: ${command(EXAMPLE)}`],
      buttons: [[shortcut("Add an exam", "exam add")]],
    };
  }
  const page = pageOf(exams, wanted, EXAMS_PER_PAGE, (exam) => [line`• ${examLine(context, exam)}`]);
  return {
    lines: [line`${strong(plural(exams.length, "exam"))}${pageWords(page)}`, ...page.lines, ...afterExamLines(context)],
    buttons: [
      pageButtons(page, (label, to) => turnPage.button(label, { page: to })),
      afterExamButtons(context),
      [shortcut("See the plan", "plan"), shortcut("Add", "exam add"), shortcut("Remove", "exam remove")],
    ],
  };
}

function addedView(context: StudentContext, given: { name: string; date: string; subjects: string }): Reply {
  const typed = given.date ? given : splitExamLine(given.name, context.today);
  if (!typed.date)
    throw new Refusal(`I cannot find a date in ${quote(given.name)}. It needs its day and its month.`, EXAMPLE);
  const name = readName(typed.name || "Exam");
  const day = readExamDay(context, typed.date, EXAMPLE);
  const listed = given.subjects || typed.subjects;
  const { scope, isSure } = listed.trim()
    ? { scope: readExamScope(context, name, listed), isSure: true }
    : guessExamScope(context, name);
  const { examId, changeId } = addExam(context, { name, day, ...scope });
  if (!isSure) return scopeView(context, { examId, page: 0, isAsking: 1 });
  const added = coveringExams(context).filter(({ id }) => id === examId);
  const isEmpty = added.every((exam) => topicsIn(context, exam).length === 0);
  const next = isEmpty
    ? [shortcut("Add topics", "topics add"), shortcut("Import a syllabus", "import")]
    : [shortcut("See the plan", "plan")];
  const reply = {
    lines: added.map((exam) => line`📅 ${examLine(context, exam)}`),
    buttons: [
      [...next, ...(changeId ? [undoButton(changeId)] : [])],
      added.flatMap((exam) => scopeButtons(context, exam)),
    ],
    acknowledgement: "Added.",
  };
  return withOffers(reply, limitOffer(context), reminderOffer(context));
}

function removedView(context: StudentContext, examId: number, archives: boolean): Reply {
  const removed = removeExam(context, examId, archives);
  if (!removed) return aside("That exam is gone already.");
  const topics = archives
    ? `I have archived ${plural(removed.archivedCount, "topic")}, with their marks.`
    : "Its topics stay on their usual schedule.";
  return {
    lines: [line`${strong(removed.name)} is off your list. ${topics}`],
    buttons: [[undoButton(removed.changeId)]],
  };
}

export const exam: Feature = {
  name: "exam",
  description: "Tell me when your exams are",
  example: EXAMPLE,
  implied: "add",
  subcommands: [
    defineCommand({
      name: "list",
      description: "See your exams",
      example: "/exam list",
      run: ({ context }) => listView(context, 0),
    }),
    defineCommand({
      name: "add",
      description: "Add one. It covers the subject in its name, or the subjects and sections you list after the date",
      example: EXAMPLE,
      options: {
        name: {
          description: "Chemistry, or Mocks",
          isRequired: true,
          ask: { question: "Which exam, and when?", example: "Chemistry 14 May" },
        },
        date: { description: "14 May, 2027-05-14, or in 3 weeks" },
        subjects: { description: "If not the subject of that name: Physics, Biology > Cells" },
      },
      fromText: (name) => ({ name }),
      run: ({ context }, args) => addedView(context, args),
    }),
    defineCommand({
      name: "remove",
      description: "Remove one, keeping its topics",
      example: "/exam remove Chemistry",
      options: {
        name: {
          description: "Which exam",
          suggest: (context) => [...new Set(allExams(context).map(({ name }) => name))].slice(0, 25),
        },
      },
      run: ({ context }, { name }) => {
        const key = nameKey(tidy(name));
        const matching = allExams(context).filter((each) => nameKey(each.name).includes(key));
        const [exact, twin] = matching.filter((each) => nameKey(each.name) === key);
        if (exact && !twin) return removedView(context, exact.id, false);
        if (matching.length === 0) return say(name ? `You have no exam ${quote(name)}.` : "You have no exam.");
        const buttons = matching
          .slice(0, MOST_CANDIDATES)
          .map(({ id, name: label, day }) =>
            dropExam.button(`${dateWords(day, context.today)}: ${label}`, { examId: id, archives: 0 }),
          );
        return { lines: [["Which exam shall I remove?"]], buttons: inRows(buttons, 2) };
      },
    }),
  ],
  actions: [
    ...scopeActions,
    turnPage.handle(({ context }, { page }) => ({ ...listView(context, page), replaces: true })),
    dropExam.handle(({ context }, { examId, archives }) => removedView(context, examId, archives === 1)),
  ],
};
