import { LIMITS } from "../../../core/limits.js";
import { refusal } from "../../../core/refusal.js";
import { listSlots } from "../questions/labels.js";
import { looksAsked } from "../questions/written-choices.js";
import type { Assignment } from "./assignment.js";
import { HEADINGS, kindOfHeading, readChoiceHeading } from "./headings.js";
import type { Column } from "./values.js";
import { isText, isUnknownText } from "./values.js";

export const hasSides = (roles: Assignment): boolean => Boolean(roles.holder("answer") ?? roles.holder("wrong"));

const filledValues = ({ values }: Column): string[] => values.filter(Boolean);
const isMostly = (column: Column, holds: (value: string) => boolean): boolean =>
  filledValues(column).filter(holds).length > 0.8 * filledValues(column).length;
const holdsSentences = (column: Column): boolean =>
  isMostly(column, (value) => looksAsked(value) || value.split(" ").length > 2);

/** Whether its values are mostly the letters of that many choices. */
const holdsLetters = (column: Column, count: number): boolean =>
  isMostly(column, (value) => /^\p{L}$/u.test(value) && (listSlots(value)[0] ?? Infinity) < count);

/** The columns of a question, its answer, its choices and its explanation. A question alone is taken for a topic. */
export function giveSides(roles: Assignment): void {
  const choices = findChoiceColumns(roles);
  const areChoices = choices.length > 1 || choices.some(({ name }) => /^(options|choices|alternatives)$/.test(name));
  const hasTopics = roles.holder("topic") !== undefined || roles.headed(HEADINGS.topic) !== undefined;
  const isOther = (column: Column): boolean => !choices.includes(column);

  const headed =
    roles.headed(HEADINGS.question, isText) ?? roles.headed(HEADINGS.question, ({ name }) => name !== "term");
  const key = areChoices
    ? (roles.headed(HEADINGS.key, isOther) ??
      roles.free(
        (column) => isOther(column) && /\b(correct|answer)\b/.test(column.name) && !/feedback|expl/.test(column.name),
      )[0])
    : undefined;
  // "Question" may only number the rows of a bank, beside a column with any other heading.
  const unnamed =
    key &&
    (!headed || !isText(headed)) &&
    roles.free((column) => isOther(column) && column.index < (choices[0]?.index ?? 0) && holdsSentences(column)).at(-1);
  const question = roles.holder("question") ?? (unnamed || headed);
  const answer =
    roles.holder("answer") ??
    (question && key) ??
    roles.headed(HEADINGS.answer) ??
    (question && areChoices ? findKeyColumn(roles, choices) : undefined);
  if (question && answer && !areChoices) giveUnnamedChoices(roles, question, answer);
  const others = [
    ...roles.free(({ name }) => HEADINGS.language.includes(name)).filter(isText),
    ...(hasTopics || !(question || answer) ? [] : roles.free((column) => isUnknownText(column) && isOther(column))),
  ];
  const front = question ?? others.shift();
  const isBank =
    question !== undefined &&
    (areChoices || choices[0]?.name === "option") &&
    choices.some(({ heading }) => !readChoiceHeading(heading, true)?.isWrong) &&
    holdsSentences(question);
  const back = answer ?? (isBank ? undefined : others.shift());
  if (!front || !(back || isBank)) {
    giveUnheadedBank(roles);
    return;
  }
  const flags = roles
    .free(({ name }) => /^(is )?(correct|right)$/.test(name))
    .concat(back && /^(is )?correct$/.test(back.name) ? back : []);
  const isRowPerChoice =
    front.distinctCount <= filledValues(front).length / 2 &&
    flags.some((column) => isMostly(column, (value) => /^(true|false|yes|no|[01])$/i.test(value)));
  if (isRowPerChoice) throw refusal("file.table.rowPerChoice");
  roles.give("question", front);
  roles.give("answer", back);
  roles.give("wrong", (column) => choices.includes(column) && (areChoices || !/^\d$/.test(column.name)));
  roles.give(
    "explanation",
    roles.headed(HEADINGS.explanation, ({ kind }) => kind !== "blank") ??
      roles.free(({ name }) => /\b(explanation|rationale)\b/.test(name))[0],
  );
}

/** A heading that is merged over several columns stands in the first of them. */
function findChoiceColumns(roles: Assignment): Column[] {
  const choices: Column[] = [];
  for (const column of roles.free()) {
    const last = choices.at(-1);
    const isMerged =
      !column.heading &&
      column.kind !== "blank" &&
      last?.index === column.index - 1 &&
      !readChoiceHeading(last.heading, true)?.label;
    if (isMerged || readChoiceHeading(column.heading, true)) choices.push(column);
  }
  return choices;
}

/** Where every answer is only a label, the columns between the question and the answer are its choices. */
function giveUnnamedChoices(roles: Assignment, question: Column, answer: Column): void {
  const between = roles.free(
    ({ index, name, kind }) =>
      index > question.index && index < answer.index && kind !== "blank" && !kindOfHeading(name) && !/type/.test(name),
  );
  const isKey = (value: string): boolean =>
    /^[01]( [01])+$/.test(value) || (/^[\p{L}\d]$/u.test(value) && (listSlots(value)[0] ?? Infinity) < between.length);
  if (between.length > 1 && isMostly(answer, isKey))
    (between.every(isText) ? roles.give : roles.suppose)("wrong", between);
}

/** A column of the choices' letters, whatever its heading. */
function findKeyColumn(roles: Assignment, choices: readonly Column[]): Column | undefined {
  return roles.free(
    (column) => !choices.includes(column) && !kindOfHeading(column.name) && holdsLetters(column, choices.length),
  )[0];
}

/** With no headings that we know, a bank shows itself by a column of questions, some choices, and then their key. */
function giveUnheadedBank(roles: Assignment): void {
  const columns = roles.free(({ kind, values }) => kind !== "blank" || values.some(Boolean));
  const question = columns.find((column) => isMostly(column, looksAsked)) ?? columns.find(holdsSentences);
  if (!question || kindOfHeading(question.name) === "topic") return;
  const after = columns.filter(({ index }) => index > question.index);
  for (const [count, key] of [...after.entries()].slice(2, LIMITS.wrongChoices + 2).reverse()) {
    const choices = after.slice(0, count);
    const isAmongChoices = key.values.every(
      (value, row) => !value || choices.some(({ values }) => values[row] === value),
    );
    const isKey = holdsLetters(key, count) || isAmongChoices;
    const isNumber = isMostly(key, (value) => /^\d$/.test(value) && Number(value) <= count);
    if (kindOfHeading(key.name) || !(isKey || isNumber)) continue;
    const before = columns.findLast((column) => isText(column) && column.index < question.index);
    const beyond = columns.find((column) => isText(column) && column.index > key.index);
    const isSure = isKey && question.values.some(looksAsked) && !before && !beyond;
    if (!isSure && !isMostly(question, looksAsked) && !choices.some(isText)) return;
    const assign = isSure ? roles.give : roles.suppose;
    assign("question", question);
    assign("wrong", choices);
    assign("answer", key);
    assign("topic", before);
    assign("explanation", beyond);
    return;
  }
}
