import { refusal } from "../../../core/refusal.js";
import { trimmedParts } from "../../../core/text.js";
import { readTruth } from "../../../parsing/question-words.js";
import type { Question } from "../../../parsing/questions.js";
import type { FileChoice, FileQuestion } from "../questions/file-question.js";
import { listInOrder, markIfPictured, trueOrFalse } from "../questions/file-question.js";
import { listKeyReadings } from "../questions/key-readings.js";
import { createKeyReader } from "../questions/keys.js";
import { dropOwnLabels } from "../questions/labels.js";
import { readMarks } from "../questions/marked-choices.js";
import { splitWrittenChoices } from "../questions/written.js";
import type { ReadContext } from "../reading.js";
import { readChoiceHeading } from "./headings.js";
import type { Table } from "./layout.js";
import type { Cell, Rows } from "./rows.js";

export const hasQuestions = ({ roles }: Table): boolean =>
  roles.includes("question") && (roles.includes("answer") || roles.includes("wrong"));

/** All of a question's choices may be in one cell, lettered or parted by a sign. */
function splitCell(text: string): FileChoice[] {
  const lettered = splitWrittenChoices(text)?.choices;
  if (lettered) return lettered;
  const quoted = /^[[{].*[\]}]$/s.test(text)
    ? [...text.replace(/(?<=[{,]\s?)(["'])\w\1:/g, "").matchAll(/(["'])((?:\\.|(?!\1).)*)\1/g)].map(([, , own = ""]) =>
        own.replace(/\\(.)/g, "$1"),
      )
    : [];
  if (/^(\{\}|\[\])$/.test(text)) return [];
  const separator = ["\n", "|", ";", ", ", ","].find((sign) => text.includes(sign)) ?? "\n";
  return dropOwnLabels(listInOrder(quoted.length > 0 ? quoted : trimmedParts(text, separator).filter(Boolean)));
}

/** Gives each row's question, once the keys of all of them have been weighed. */
export function createQuestionReader(table: Table, rows: Rows, context: ReadContext): (cell: Cell) => Question {
  const { columns, roles } = table;
  const listed = columns
    .filter(({ index }) => roles[index] === "wrong")
    .map((column) => {
      const known = readChoiceHeading(column.heading, true);
      return { ...column, isWrong: false, isKnown: known !== undefined, ...known };
    });
  const wrong = listed.filter(({ isWrong }) => isWrong);
  const headed = listed.filter(({ isWrong }) => !isWrong);
  const first = Math.min(...headed.map(({ slot = 0 }) => slot), 0);
  const areLabelled = new Set(headed.flatMap(({ slot }) => slot ?? [])).size === headed.length;
  const offered = headed
    .map((column, order) =>
      areLabelled ? { ...column, slot: (column.slot ?? 0) - first } : { ...column, slot: order, label: undefined },
    )
    .sort((a, b) => a.slot - b.slot);
  const keyColumn = columns[roles.indexOf("answer")];
  const keyHeading = keyColumn?.heading ?? "";
  const isIndex = /index|idx/i.test(keyHeading) || first < 0;
  const isNumberAsked = /#|number|номер|choose at least/i.test(keyHeading);
  const isOneCell = offered.length === 1 && /^(answer )?(options|choices|alternatives)$/.test(offered[0]?.name ?? "");

  const picture = columns.find(({ name }) => /^(image|picture)( (link|url))?$/.test(name));

  const withoutNumber = (heading: string): string => heading.replace(/\d+$/, "");
  const furtherAnswers = columns.filter(
    ({ index, heading }) =>
      index !== keyColumn?.index && wrong.length > 0 && withoutNumber(heading) === withoutNumber(keyHeading),
  );

  function toQuestion(cell: Cell): FileQuestion {
    const key = cell("answer");
    const inColumns = offered.flatMap(({ index, slot, label }) =>
      cell(index) ? { text: cell(index), slot, label } : [],
    );
    const own = isOneCell ? splitCell(inColumns[0]?.text ?? "") : dropOwnLabels(inColumns);
    const inPrompt =
      own.length === 0 && /^\(?[a-hа-з]([.)]|$)/i.test(key) ? splitWrittenChoices(cell("question")) : undefined;
    const truth = own.length === 0 && offered.length > 1 && key.length > 3 ? readTruth(key) : undefined;
    return {
      prompt: picture && cell(picture.index) ? markIfPictured(cell("question")) : cell("question"),
      key,
      choices: key && !own.some(({ text }) => text.startsWith("**")) ? own : readMarks(own, key !== ""),
      ...(inPrompt?.prompt && inPrompt),
      ...(truth !== undefined && { key: "", choices: trueOrFalse(truth, context.language) }),
      wrongChoices: wrong.map(({ index }) => cell(index)),
      explanation: cell("explanation"),
      usualCounting: isIndex ? (first < 0 ? "from-0" : undefined) : "from-1",
      usualStyle: isNumberAsked ? "from-1" : undefined,
      // A row that has lost its choices would be stored with a letter for its answer.
      fault:
        offered.length > 1 && own.length === 0 && /^[a-h]$/i.test(key) && !inPrompt
          ? refusal("file.key.noChoices", { key })
          : furtherAnswers.some(({ index }) => cell(index))
            ? refusal("file.key.several")
            : undefined,
    };
  }

  const byRow = new Map(rows.cells.map((cell) => [cell, toQuestion(cell)]));
  const questions = [...byRow.values()];
  // Some sheets give the answer first, and call only its wrong choices options. No key is then among its choices.
  const mayBeWrongOnes =
    offered.some(({ index, isKnown }) => !isKnown || index > (keyColumn?.index ?? Infinity)) || offered.length === 1;
  const keyed = questions.filter(({ key, choices }) => key && choices.length > 0);
  const isAmongChoices = ({ key, choices }: FileQuestion): boolean => {
    const { sure, byStyle } = listKeyReadings(key, choices);
    const isFigure = /^\d/.test(key) && choices.every(({ text }) => /^[-\d]/.test(text));
    return (
      sure !== undefined ||
      byStyle.text !== undefined ||
      /^[a-h]$/i.test(key) ||
      (!isFigure && Object.values(byStyle).some(Boolean))
    );
  };
  const mayAllCount = keyed.every(({ key, choices }) => /^\d$/.test(key) && Number(key) <= choices.length);
  if (mayBeWrongOnes && !mayAllCount && 5 * keyed.filter(isAmongChoices).length < keyed.length)
    for (const question of keyed) question.wrongChoices?.push(...question.choices.splice(0).map(({ text }) => text));

  const isKeyFirst = offered.every(({ index }) => index > (keyColumn?.index ?? Infinity));
  if (isKeyFirst && !keyed.some(isAmongChoices)) for (const question of keyed) question.mayLackAnswer = true;
  // A choice may hold a comma of its own, which shows as a row with more choices than the others.
  const usualCount = Math.min(...new Set(keyed.map(({ choices }) => choices.length)));
  for (const [cell, question] of isOneCell ? byRow : [])
    if (question.choices.length > usualCount && !question.choices[0]?.label && !/[\n|;[{]/.test(cell("wrong")))
      question.fault ??= refusal("file.key.commas");

  const read = createKeyReader(questions, context.keys);
  return (cell) => read(byRow.get(cell) ?? toQuestion(cell));
}
