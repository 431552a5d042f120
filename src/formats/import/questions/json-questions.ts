import { checkRowCount, LIMITS } from "../../../core/limits.js";
import { message } from "../../../core/message.js";
import { Refusal } from "../../../core/refusal.js";
import { clip, tidy } from "../../../core/text.js";
import type { TopicPath } from "../../../parsing/names.js";
import { textOfHtml } from "../../html.js";
import type { Document } from "../document.js";
import type { ReadContext } from "../reading.js";
import { HEADINGS, plainHeading, readChoiceHeading } from "../table/headings.js";
import type { FileChoice, FileQuestion, PlacedQuestion } from "./file-question.js";
import { PICTURE_MARK, placeUnder, trueOrFalse } from "./file-question.js";
import { dropOwnLabels } from "./labels.js";

// There is no standard for a JSON list of questions, so its fields are told by their names, as a table's columns are.

type Fields = [name: string, key: string, value: unknown][];

const CHOICE_LISTS =
  /^(options|choices|answers?|alternatives|alternativas|opciones|op[cç][oõ]es|respuestas|respostas|варианты( ответов?)?|ответы|variants|(possible|answer) (options|choices|answers?))$/;
const WRONG_LISTS = /^((incorrect|wrong)( (answers?|choices|options))?|distractors)$/;
const FLAG = /^(is )?(correct[ao]?|correta|right|answer|true|верно)$/;
const DEEPEST = 6;

const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && value !== null && !Array.isArray(value);
const isPlain = (value: unknown): boolean => ["string", "number", "boolean"].includes(typeof value);

function createNamer(): (record: object) => Fields {
  const names = new Map<string, string>();
  const nameOf = (key: string): string => names.get(key) ?? (names.set(key, plainHeading(key)).get(key) as string);
  return (record) =>
    Object.entries(record).flatMap(([key, value]) =>
      value === null || value === "" ? [] : [[nameOf(key), key, value]],
    );
}

function pick(
  fields: Fields,
  names: readonly string[],
  fits: (value: unknown) => boolean = isPlain,
): Fields[number] | undefined {
  return names.flatMap((wanted) => fields.filter(([name, , value]) => name === wanted && fits(value)))[0];
}

const textIn = (field: Fields[number] | undefined): string => (field ? String(field[2]) : "");

function readChoiceList(list: object, fieldsOf: (record: object) => Fields): FileChoice[] {
  const choices = Object.entries(list).flatMap(([key, value], index): FileChoice | [] => {
    const fields = isRecord(value) ? fieldsOf(value) : [];
    const named = pick(
      fields,
      [
        "text",
        "answer text",
        "option text",
        "option",
        "choice",
        "answer",
        "content",
        "texto",
        "текст",
        "value",
        "label",
        "title",
      ],
      (own) => typeof own !== "boolean" && isPlain(own),
    );
    const flag =
      typeof value === "boolean" && !Array.isArray(list)
        ? value
        : fields.find(([name, , own]) => FLAG.test(name) && own !== named?.[2])?.[2];
    const isFlagged = typeof value === "boolean" && !Array.isArray(list);
    const text = isFlagged ? key : isPlain(value) ? String(value) : textIn(named);
    const ownLabel = Array.isArray(list) ? textIn(pick(fields, ["letter", "key", "id", "label"])) : key;
    const { slot = index, label } = (!isFlagged && ownLabel !== text && readChoiceHeading(ownLabel, true)) || {};
    // Ids that are numbers need not count the choices, so they are kept as labels only where they do.
    const isPlace = !/\d/.test(label ?? "") || slot === index;
    return text
      ? {
          text,
          slot: isPlace ? slot : index,
          label: isPlace ? label : undefined,
          isMarked: /^(true|1|100|yes)$/i.test(String(flag)),
        }
      : [];
  });
  return dropOwnLabels(choices.sort((a, b) => a.slot - b.slot));
}

/** Undefined for a record that is no question. */
function readRecord(
  fields: Fields,
  fieldsOf: (record: object) => Fields,
  context: ReadContext,
): FileQuestion | undefined {
  const list = fields.find(
    ([name, , value]) => CHOICE_LISTS.test(name) && typeof value === "object" && Object.keys(Object(value)).length > 1,
  );
  const wrongList = fields.find(([name, , value]) => WRONG_LISTS.test(name) && Array.isArray(value))?.[2];
  const columns = fields.flatMap(([, key, value]) => {
    const heading = isPlain(value) ? readChoiceHeading(key, false) : undefined;
    return heading ? { ...heading, text: String(value) } : [];
  });
  const own = columns
    .filter(({ isWrong }) => !isWrong)
    .map((column, index) => ({ ...column, slot: column.slot ?? index }));
  const choices = list
    ? readChoiceList(Object(list[2]), fieldsOf)
    : own.length > 1
      ? own.sort((a, b) => a.slot - b.slot)
      : [];
  const rest = fields.filter((field) => field !== list && !(own.length > 1 && readChoiceHeading(field[1], false)));

  const isKey = (value: unknown): boolean => isPlain(value) || (Array.isArray(value) && value.every(isPlain));
  const key = pick(
    rest,
    [...(choices.length > 0 ? HEADINGS.key : []), ...HEADINGS.answer, "a", "correct", "solution"],
    isKey,
  );
  const asked = pick(
    rest,
    [...HEADINGS.question, "q", ...(key || choices.length > 0 ? ["text", "title", "content"] : [])],
    (value) => typeof value === "string" || isRecord(value),
  );
  const prompt = isRecord(asked?.[2]) ? textIn(pick(fieldsOf(asked[2]), ["text"])) : textIn(asked);
  if (!prompt || (!key && choices.length === 0 && !prompt.endsWith("?"))) return undefined;

  const given = key?.[2];
  const hasPicture = fields.some(
    ([name, , value]) => /^(image|img|picture)( url)?$/.test(name) && typeof value === "string",
  );
  const question = {
    prompt: [
      prompt,
      textIn(pick(rest, ["code", "code snippet"])),
      hasPicture && /image|picture|figure|diagram|shown|this/i.test(prompt) ? PICTURE_MARK : "",
    ].join("\n"),
    explanation: textIn(
      pick(
        rest.filter((field) => field !== key),
        HEADINGS.explanation,
      ),
    ),
  };
  if (choices.length === 0 && typeof given === "boolean")
    return { ...question, key: "", choices: trueOrFalse(given, context.language) };
  return {
    ...question,
    choices,
    key: [given ?? []].flat().join(choices.length > 0 ? ", " : "; "),
    wrongChoices: [
      ...(Array.isArray(wrongList) ? wrongList.filter(isPlain).map(String) : []),
      ...columns.flatMap(({ isWrong, text }) => (isWrong ? text : [])),
    ],
    usualCounting:
      choices[0]?.label === "1"
        ? "from-1"
        : /index|idx/.test(key?.[0] ?? "") || choices[0]?.label === "0"
          ? "from-0"
          : undefined,
    usualStyle: /index|idx/.test(key?.[0] ?? "")
      ? "from-0"
      : typeof given === "string" && /\d/.test(given) && !choices[0]?.label
        ? "text"
        : undefined,
  };
}

/** The Open Trivia Database writes its texts as HTML. */
function decode(question: FileQuestion): FileQuestion {
  const plain = (text: string): string => (/&(#\d+|\w+);/.test(text) ? textOfHtml(text.replaceAll("<", "&lt;")) : text);
  return {
    ...question,
    prompt: plain(question.prompt),
    key: plain(question.key),
    wrongChoices: question.wrongChoices?.map(plain),
  };
}

/** Finds the questions wherever they lie, with the topic or subject of whatever holds them. Undefined where there are none. */
export function readJsonQuestions(json: unknown, context: ReadContext): Document | undefined {
  const fieldsOf = createNamer();
  const questions: PlacedQuestion[] = [];
  const add = (question: FileQuestion, path: TopicPath): void => {
    questions.push({ ...question, path, place: message("file.place.question", { number: questions.length + 1 }) });
    checkRowCount(questions.length);
  };

  /** Returns whether the value was a question. */
  function walk(value: unknown, above: TopicPath, depth: number): boolean {
    if (typeof value !== "object" || value === null || depth > DEEPEST) return false;
    if (Array.isArray(value)) {
      checkRowCount(value.length);
      const start = questions.length;
      const others = value.filter((item) => !walk(item, above, depth + 1));
      // Among questions, whatever else the list holds was meant for one.
      if (others.length < value.length && questions.length - start === value.length - others.length)
        for (const _ of others)
          add({ prompt: "", choices: [], key: "", fault: new Refusal(message("file.row.notQuestion")) }, above);
      return false;
    }
    const fields = fieldsOf(value);
    const question = readRecord(fields, fieldsOf, context);
    const named = (names: string[], otherwise: string): string =>
      clip(tidy(textIn(pick(fields, names, (own) => typeof own === "string"))), LIMITS.nameLength) || otherwise;
    const path = {
      subject: named(["subject", "course"], above.subject),
      section: named(["section", "unit"], above.section),
      name: named(["subtopic", "topic", "chapter", "category", ...(question ? [] : ["title", "name"])], above.name),
    };
    if (question) add(question.wrongChoices?.length ? decode(question) : question, path);
    else
      for (const [name, key, inner] of fields) {
        const isTopic =
          !path.name &&
          Array.isArray(inner) &&
          !/question|quiz|item|data|result|card|list|bank|mcq|entries|topic|section|chapter|categor|word|vocab/.test(
            name,
          );
        walk(inner, isTopic ? { ...path, name: clip(tidy(key), LIMITS.nameLength) } : path, depth + 1);
      }
    return question !== undefined;
  }

  walk(json, placeUnder([]), 0);
  return questions.length > 0 ? { questions } : undefined;
}
