import type { ColumnRole } from "../../../parsing/column-roles.js";
import { isDateShaped } from "../file-dates.js";
import { type Assignment, createAssignment } from "./assignment.js";
import { HEADINGS, KEYWORDS, kindOfHeading } from "./headings.js";
import { giveNamedMarks, giveNumberedFellows, giveUnnamedMarks, testColumns } from "./mark-roles.js";
import { giveSides, hasSides } from "./side-roles.js";
import { type Column, couldBePeople, isCounting, isText, isUnknownText } from "./values.js";

export interface Clues {
  /** The roles that the student has given, by column. */
  given: ReadonlyMap<number, ColumnRole>;
  /** The row that says what each column is out of. */
  totals?: readonly string[];
  isTabbed: boolean;
}

const filledCount = ({ values }: Column): number => values.filter(Boolean).length;
const isMostlyDistinct = (column: Column): boolean => column.distinctCount >= 0.8 * filledCount(column);

/** Judges each column by its heading and its values together. */
export function judgeRoles(
  columns: readonly Column[],
  { given, totals, isTabbed }: Clues,
): { roles: ColumnRole[]; isSure: boolean } {
  const roles = createAssignment(columns, given);
  roles.give("student", ({ name, kind }) => HEADINGS.student.includes(name) || kind === "email");
  if (isTabbed && given.size === 0) giveMixedSides(roles);
  giveSides(roles);
  const mayBeDates = ({ name, kind }: Column): boolean =>
    !/^(day|data|when|taught|reviewed)$/.test(name) || kind === "date" || kind === "score" || kind === "blank";
  roles.give("date", roles.headed(HEADINGS.date, mayBeDates));
  // Beside a question, points say what it is worth, and beside its choices a percentage says how hard others found it.
  const isWorth = ({ kind, heading, name, values }: Column): boolean =>
    roles.holder("wrong")
      ? (kind === "number" || kind === "score") &&
        !values.some((value) => value.includes("/")) &&
        !/\//.test(heading) &&
        !(/^(mark|out of)$/.test(name) && roles.headed(["out of"]))
      : kind === "number" && /^(marks|points)$/.test(heading.toLowerCase()) && !roles.headed(HEADINGS.outOf);
  const namesPlace = ({ name }: Column): boolean => HEADINGS.topic.includes(name) || HEADINGS.section.includes(name);
  if (hasSides(roles)) roles.give("skip", (column) => isWorth(column) && !namesPlace(column));
  giveNamedMarks(roles);

  const hasTopicHeading =
    roles.holder("topic") ?? roles.headed(HEADINGS.topic, ({ name }) => name !== "name" || !totals);
  const isOnePersons = totals || roles.holder("student") || roles.free(isText).length === 0;
  const tests = !hasTopicHeading && !roles.holder("mark") && isOnePersons ? testColumns(roles, totals) : [];
  if (tests.length > 0 && (totals || roles.holder("student") || roles.free(isUnknownText).length === 0)) {
    roles.give("mark", tests);
    roles.give("student", ({ name }) => name === "name");
    roles.give("date", roles.free(({ kind, name }) => kind === "date" && !/download/.test(name))[0]);
    return roles.finish();
  }

  giveNames(roles);
  if (!hasSides(roles)) giveUnnamedMarks(roles);
  if (roles.holder("mark")) {
    const dates = roles.free(({ kind, heading }) => kind === "date" && !isDateShaped(heading));
    if (!columns.some(({ heading }) => isDateShaped(heading)))
      roles.give("date", dates.find(({ name }) => !/\b(due|next|birth)\b/.test(name)) ?? dates[0]);
    if (columns.filter((column) => /\d$/.test(column.name) && KEYWORDS.mark.test(column.name)).length > 1)
      giveNumberedFellows(roles, "date");
  }
  if (!roles.holder("topic") && !hasSides(roles)) giveUnnamedText(roles, isTabbed);
  else if (!roles.holder("mark") && !hasSides(roles) && given.size === 0) preferFinerTopics(roles);
  if (roles.holder("mark")) roles.give("student", (column) => tellsPeopleApart(column, roles));
  return roles.finish();
}

function giveNames(roles: Assignment): void {
  const isNumbering = ({ kind }: Column): boolean => kind === "label" || kind === "code";
  const holding = (keyword: RegExp) => roles.free((column) => isUnknownText(column) && keyword.test(column.name))[0];
  const topic =
    roles.headed(HEADINGS.topic, isText) ??
    holding(KEYWORDS.topic) ??
    (hasSides(roles) ? undefined : roles.headed(HEADINGS.question, isText)) ??
    roles.headed(HEADINGS.topic, isNumbering) ??
    (hasSides(roles) ? undefined : roles.headed(["description", "details"], isText)) ??
    (roles.free(isUnknownText).length > 0
      ? undefined
      : roles.headed([...HEADINGS.topic, ...HEADINGS.question], ({ kind }) => kind !== "blank"));
  roles.give("topic", topic);
  roles.give("subject", roles.headed(HEADINGS.subject) ?? holding(KEYWORDS.subject));
  // "Chapter" beside "Chapter title" only numbers the topics.
  const rank = (column?: Column): number => HEADINGS.topic.indexOf(column?.name ?? "");
  const numbersTopics = (column: Column): boolean =>
    rank(column) >= 0 &&
    !isText(column) &&
    (rank(column) <= rank(roles.holder("topic")) || rank(roles.holder("topic")) < 0);
  roles.give(
    "section",
    roles.headed(HEADINGS.section, (column) => !numbersTopics(column) && column.name !== roles.holder("topic")?.name),
  );
  roles.give("code", roles.headed(HEADINGS.code) ?? roles.free(({ kind }) => kind === "code")[0]);
}

/** Where topics repeat beside a column that does not, that one names them, and would otherwise be lost. */
function preferFinerTopics(roles: Assignment): void {
  const topic = roles.holder("topic");
  if (!topic || (isMostlyDistinct(topic) && filledCount(topic) === topic.values.length)) return;
  const [finer] = roles.free(
    (column) =>
      isText(column) &&
      (kindOfHeading(column.name) ?? "topic") === "topic" &&
      column.distinctCount > topic.distinctCount &&
      isMostlyDistinct(column) &&
      filledCount(column) >= 0.9 * column.values.length &&
      column.values.every(({ length }) => length <= 100),
  );
  if (!finer) return;
  const section = roles.holder("section");
  if (section) roles.release(section);
  roles.release(topic);
  roles.give("subject", section);
  roles.give("section", topic);
  (finer.index > topic.index && finer.name !== "name" ? roles.give : roles.suppose)("topic", finer);
}

/** No heading says which column names the topics. */
function giveUnnamedText(roles: Assignment, isTabbed: boolean): void {
  const hasMarks = roles.holder("mark") !== undefined;
  const hasSubject = roles.holder("subject") !== undefined;
  // With no headings, `Unit 2` may be a topic.
  const texts = roles.free((column) => isUnknownText(column) || (!column.heading && column.kind === "label"));
  const [first, second, third] = texts;
  const areCards =
    first && !hasMarks && !hasSubject && first.distinctCount > (isTabbed ? 0.6 : 0.8) * filledCount(first);
  if (!second) {
    (hasMarks && hasSubject ? roles.suppose : roles.give)("topic", first);
  } else if (areCards) {
    const assign = third || roles.holder("date") ? roles.suppose : roles.give;
    assign("question", first);
    assign("answer", second);
  } else {
    const topic = texts.reduce((most, column) => (column.distinctCount >= most.distinctCount ? column : most));
    const [outer, inner] = texts.filter(({ index }) => index < topic.index);
    roles.suppose("topic", topic);
    roles.suppose("subject", outer);
    roles.suppose("section", inner);
  }
}

/** A column of names, where it is headed so, or where rows that differ in it would fall on one topic and day. */
function tellsPeopleApart(column: Column, roles: Assignment): boolean {
  if (column.distinctCount < 2 || !couldBePeople(column)) return false;
  if (/^(name|nombre|nome|имя)$/.test(column.name)) return true;
  if (
    kindOfHeading(column.name) ||
    KEYWORDS.test.test(column.name) ||
    /\b(type|kind|source|method|mode)\b/.test(column.name)
  )
    return false;
  const place = (["subject", "section", "topic", "date"] as const).map(roles.holder);
  const occasions = column.values.map((_, row) => place.map((each) => each?.values[row]).join("\n"));
  const withNames = new Set(occasions.map((occasion, row) => occasion + column.values[row]));
  return withNames.size >= 1.8 * new Set(occasions).size && withNames.size >= 0.9 * occasions.length;
}

/** One side of Quizlet's two columns may be a year or a figure, so long as it could be no mark and numbers no list. */
function giveMixedSides(roles: Assignment): void {
  const [front, back, third] = roles.free(({ kind }) => kind !== "blank");
  if (!front || !back || third || front.heading || isText(front) === isText(back)) return;
  const mayBeMarks = back.kind === "number" && !isCounting(back) && back.values.every((value) => Number(value) <= 100);
  if (mayBeMarks || isCounting(front) || [front, back].some(({ kind }) => /score|grade|date|code|label/.test(kind)))
    return;
  roles.give("question", front);
  roles.give("answer", back);
}
