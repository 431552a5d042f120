import { fittingPassMark, mostlyPasses } from "../../planning/struggle.js";
import { ownPassMark, rulesFor } from "../../scheduling/pass-marks.js";
import { updateStudent } from "../../store/students.js";
import { transact } from "../changes/transact.js";
import { recentSittings } from "../marks/sittings.js";
import type { StudentContext, Topic } from "./context.js";
import { dbOf } from "./database.js";
import { topicsById } from "./records.js";
import { changeSettings } from "./settings.js";

export interface PassMarkOffer {
  passMark: number;
  /** The offer is for this topic's subject alone. */
  subjectOf?: Topic;
}

const DAYS_BETWEEN_OFFERS = 14;

/** With null, the subject goes back to the student's usual pass mark. */
export function setSubjectPassMark(context: StudentContext, subject: string, passMark: number | null): void {
  transact(context, () => {
    const former = ownPassMark(context.student, subject);
    const others = context.student.subjectPassMarks.filter((own) => own !== former);
    changeSettings(context, { subjectPassMarks: passMark === null ? others : [...others, { subject, passMark }] });
  });
}

/** After a miss on `topic`. An offer that is made is noted, so that the next one waits a fortnight. */
export function offerPassMark(context: StudentContext, topic: Topic): PassMarkOffer | undefined {
  const { ruleSet, passMarkOfferedDay } = context.student;
  const isTooSoon = passMarkOfferedDay !== null && context.today - passMarkOfferedDay < DAYS_BETWEEN_OFFERS;
  const offer = ruleSet === "standard" && !isTooSoon ? fittingOffer(context, topic) : undefined;
  if (offer) updateStudent(dbOf(context), context.student.id, { passMarkOfferedDay: context.today });
  return offer;
}

/** One hard subject must not lower the bar for those that go well. */
function fittingOffer(context: StudentContext, topic: Topic): PassMarkOffer | undefined {
  const { student } = context;
  const sittings = recentSittings(context).map((sitting) => ({
    ...sitting,
    subject: topicsById(context).get(sitting.topicId)?.subject ?? "",
  }));
  const usual = sittings.filter(({ subject }) => !ownPassMark(student, subject));
  const isSubjectApart =
    ownPassMark(student, topic.subject) !== undefined ||
    (topic.subject !== "" && mostlyPasses(usual.filter(({ subject }) => subject !== topic.subject)));
  const judged = isSubjectApart ? sittings.filter(({ subject }) => subject === topic.subject) : usual;
  const passMark = fittingPassMark(judged, rulesFor(student, topic).passMark);
  return passMark === undefined ? undefined : { passMark, subjectOf: isSubjectApart ? topic : undefined };
}
