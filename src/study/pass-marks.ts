import { fittingPassMark, mostlyPasses } from "../planning/struggle.js";
import { ownPassMark, rulesFor } from "../scheduling/pass-marks.js";
import { changeSettings } from "./settings.js";
import { recentSittings } from "./sittings.js";
import { patchStudent, type Topic, topicsById, type Visit, write } from "./visit.js";

export interface PassMarkOffer {
  passMark: number;
  /** The offer is for this topic's subject alone. */
  subjectOf?: Topic;
}

const DAYS_BETWEEN_OFFERS = 14;

/** With null, the subject goes back to the student's usual pass mark. */
export function setSubjectPassMark(visit: Visit, subject: string, passMark: number | null): void {
  write(visit, () => {
    const former = ownPassMark(visit.student, subject);
    const others = visit.student.subjectPassMarks.filter((own) => own !== former);
    changeSettings(visit, { subjectPassMarks: passMark === null ? others : [...others, { subject, passMark }] });
  });
}

/** After a miss on `topic`. An offer that is made is noted, so that the next one waits a fortnight. */
export function offerPassMark(visit: Visit, topic: Topic): PassMarkOffer | undefined {
  const { ruleSet, passMarkOfferedDay } = visit.student;
  const isTooSoon = passMarkOfferedDay !== null && visit.today - passMarkOfferedDay < DAYS_BETWEEN_OFFERS;
  const offer = ruleSet === "standard" && !isTooSoon ? fittingOffer(visit, topic) : undefined;
  if (offer) patchStudent(visit, { passMarkOfferedDay: visit.today });
  return offer;
}

/** One hard subject must not lower the bar for those that go well. */
function fittingOffer(visit: Visit, topic: Topic): PassMarkOffer | undefined {
  const { student } = visit;
  const sittings = recentSittings(visit).map((sitting) => ({
    ...sitting,
    subject: topicsById(visit).get(sitting.topicId)?.subject ?? "",
  }));
  const usual = sittings.filter(({ subject }) => !ownPassMark(student, subject));
  const isSubjectApart =
    ownPassMark(student, topic.subject) !== undefined ||
    (topic.subject !== "" && mostlyPasses(usual.filter(({ subject }) => subject !== topic.subject)));
  const judged = isSubjectApart ? sittings.filter(({ subject }) => subject === topic.subject) : usual;
  const passMark = fittingPassMark(judged, rulesFor(student, topic).passMark);
  return passMark === undefined ? undefined : { passMark, subjectOf: isSubjectApart ? topic : undefined };
}
