import { checkRowCount } from "../../../core/limits.js";
import { getOrAdd } from "../../../core/lists.js";
import { message } from "../../../core/message.js";
import { refusal } from "../../../core/refusal.js";
import { fitName, type TopicPath } from "../../../parsing/names.js";
import { wordsOf } from "../../../parsing/vocabulary.js";
import { textOfHtml } from "../../html.js";
import type { Document } from "../document.js";
import type { ReadContext } from "../reading.js";
import { HEADINGS, plainHeading, readChoiceHeading } from "../table/headings.js";
import type { FileChoice, FileQuestion, PlacedQuestion } from "./file-question.js";
import { markIfPictured, PICTURE_MARK, placeUnder, trueOrFalse } from "./file-question.js";
import { dropOwnLabels } from "./labels.js";
import { readMoodleHtml } from "./moodle.js";

// There is no standard for a JSON list of questions, so its fields are told by their names, as a table's columns are.

type Field = [name: string, key: string, value: unknown];
type Fields = Field[];
type FieldsOf = (record: object) => Fields;

const CHOICE_LISTS =
  /^(options|choices|answers?|alternatives|alternativas|opciones|op[cç][oõ]es|respuestas|respostas|варианты( ответов?)?|ответы|variants|(possible|answer) (options|choices|answers?))$/;
const WRONG_LISTS = /^((incorrect|wrong)( (answers?|choices|options))?|distractors)$/;
const FLAG = /^(is )?(correct[ao]?|correta|right|answer|true|верно)$/;
const DEEPEST = 6;

const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && value !== null && !Array.isArray(value);
const isPlain = (value: unknown): boolean => ["string", "number", "boolean"].includes(typeof value);

function createNamer(): FieldsOf {
  const names = new Map<string, string>();
  const nameOf = (key: string): string => getOrAdd(names, key, () => plainHeading(key));
  return (record) =>
    Object.entries(record).flatMap(([key, value]) =>
      value === null || value === "" ? [] : [[nameOf(key), key, value]],
    );
}

function pick(fields: Fields, names: readonly string[], fits = isPlain): Field | undefined {
  return names.flatMap((wanted) => fields.filter(([name, , value]) => name === wanted && fits(value)))[0];
}

const textIn = (field: Field | undefined): string => (field ? String(field[2]) : "");

const hasPicture = (fields: Fields): boolean =>
  fields.some(([name, , value]) => /^(image|img|picture)( url)?$/.test(name) && typeof value === "string");

const CHOICE_TEXTS = wordsOf("text texto текст answer_text option_text content answer choice option label value title");
const CHOICE_IDS = ["letter", "key", "id", "value", "label", "option"];

/** Choices may be a list or be keyed by label, and each may be a text or a record with its own id and flag. */
function readChoiceList(given: object, fieldsOf: FieldsOf): (FileChoice & { id: string })[] {
  const list = "text" in given && Array.isArray(given.text) ? given.text : given;
  const choices = Object.entries(list).flatMap(([key, value], index) => {
    if (typeof value === "boolean" && !Array.isArray(list)) return { text: key, slot: index, id: "", isMarked: value };
    const fields = isRecord(value) ? fieldsOf(value) : [];
    const named = pick(fields, CHOICE_TEXTS, (own) => typeof own !== "boolean" && isPlain(own));
    const others = fields.filter((field) => field !== named);
    const text = isPlain(value) ? String(value) : textIn(named) || (hasPicture(fields) ? PICTURE_MARK : "");
    const id = Array.isArray(list) ? textIn(pick(others, CHOICE_IDS)) : key;
    const { slot = index, label } = readChoiceHeading(id, true) ?? {};
    // Ids that are numbers need not count the choices, so they are labels only where they do.
    const isPlace = !/\d/.test(label ?? "") || slot === index;
    const isMarked = others.some(([name, , flag]) => FLAG.test(name) && /^(true|1|100|yes)$/i.test(String(flag)));
    return text ? { text, id, isMarked, ...(isPlace ? { slot, label } : { slot: index }) } : [];
  });
  return choices.sort((a, b) => a.slot - b.slot);
}

/** The field that lists the choices. Under a name that is not known, it is the only list beside a key. */
function findChoiceField(fields: Fields): Field | undefined {
  const lists = fields.filter(
    ([name, , value]) => typeof value === "object" && Object.keys(Object(value)).length > 1 && !WRONG_LISTS.test(name),
  );
  const [key] = fields.filter(([name, , value]) => isPlain(value) && [...HEADINGS.key, "a"].includes(name));
  const mayBeKeyed = ([, , value]: Field): boolean =>
    Array.isArray(value) && value.every(isPlain) && (/^[a-h\d]$/i.test(textIn(key)) || value.includes(key?.[2]));
  return (
    lists.find(([name]) => CHOICE_LISTS.test(name)) ?? lists.find((field) => field[0] !== "tags" && mayBeKeyed(field))
  );
}

/** Undefined for a record that is no question. */
function readRecord(fields: Fields, fieldsOf: FieldsOf, context: ReadContext): FileQuestion | undefined {
  const inner = pick(fields, ["question"], isRecord)?.[2];
  const list = findChoiceField(fields) ?? (isRecord(inner) ? findChoiceField(fieldsOf(inner)) : undefined);
  const listed = list ? readChoiceList(Object(list[2]), fieldsOf) : [];
  const wrongList = fields.find(([name, , value]) => WRONG_LISTS.test(name) && Array.isArray(value))?.[2];
  const columns = fields.flatMap(([, key, value]) => {
    const heading = isPlain(value) ? readChoiceHeading(key, false) : undefined;
    return heading ? { ...heading, text: String(value) } : [];
  });
  const own = columns
    .filter(({ isWrong }) => !isWrong)
    .map((column, index) => ({ ...column, slot: column.slot ?? index }));
  const choices: FileChoice[] = list
    ? dropOwnLabels(listed)
    : own.length > 1
      ? own.sort((a, b) => a.slot - b.slot)
      : [];
  const rest = fields.filter((field) => field !== list && !(own.length > 1 && readChoiceHeading(field[1], false)));

  const isKey = (value: unknown): boolean => isPlain(value) || (Array.isArray(value) && value.every(isPlain));
  const keyNames = [...(choices.length > 0 ? HEADINGS.key : []), ...HEADINGS.answer, "a", "correct", "solution"];
  const key = pick(rest, keyNames, isKey);
  const asked = pick(
    rest,
    [...HEADINGS.question, "q", ...(key || choices.length > 0 ? ["text", "title", "content"] : [])],
    (value) => typeof value === "string" || isRecord(value),
  );
  const prompt = isRecord(asked?.[2]) ? textIn(pick(fieldsOf(asked[2]), ["text", "stem"])) : textIn(asked);
  if (!prompt || (!key && choices.length === 0 && !prompt.endsWith("?"))) return undefined;

  const given = key?.[2];

  const code = textIn(pick(rest, ["code", "code snippet"]));
  const unused = rest.filter((field) => field !== key);
  const question = {
    prompt: `${hasPicture(fields) ? markIfPictured(prompt) : prompt}\n${code}`,
    explanation: textIn(pick(unused, HEADINGS.explanation)),
  };
  if (choices.length === 0 && typeof given === "boolean")
    return { ...question, key: "", choices: trueOrFalse(given, context.language) };
  // Flags may stand in a record of their own, and a key may be a choice's id.
  const flags = Object.values(Object(pick(fields, ["correct answer"], isRecord)?.[2]));
  const hasOwnIds =
    listed.every(({ id }) => id) &&
    listed.some(({ id, slot }) => ![`${slot}`, `${slot + 1}`].includes(id)) &&
    !listed.every(({ label }) => label);
  const isIndex = /index|idx/.test(key?.[0] ?? "");
  const firstLabel = choices[0]?.label;
  const identified = hasOwnIds && !isIndex ? listed.findIndex(({ id }) => id === String(given)) : -1;
  for (const [index, choice] of choices.entries())
    choice.isMarked ||= index === identified || String(flags[choice.slot]) === "true";
  return {
    ...question,
    choices,
    key: identified < 0 ? [given ?? []].flat().join(choices.length > 0 ? ", " : "; ") : "",
    wrongChoices: [
      ...(Array.isArray(wrongList) ? wrongList.filter(isPlain).map(String) : []),
      ...columns.flatMap(({ isWrong, text }) => (isWrong ? text : [])),
    ],
    usualCounting: firstLabel === "1" ? "from-1" : isIndex || firstLabel === "0" ? "from-0" : undefined,
    usualStyle: isIndex ? "from-0" : typeof given === "string" && /\d/.test(given) && !firstLabel ? "text" : undefined,
  };
}

/** A bank that was made for a web page writes its texts as HTML. A tag that is not closed is what a question is about. */
function fromHtml(text: string): string {
  if (/<(b|i|p|em|strong|su[bp])>[^<]+<\/\1>/.test(text) && !/\bhtml\b|\btag/i.test(text)) return readMoodleHtml(text);
  return /&(#\d+|[a-z]+);/i.test(text) && !/^&\w+;$/.test(text) ? textOfHtml(text.replaceAll("<", "&lt;")) : text;
}

function decode(question: FileQuestion): FileQuestion {
  const { prompt, key, explanation = "", choices, wrongChoices } = question;
  return {
    ...question,
    prompt: fromHtml(prompt),
    key: fromHtml(key),
    explanation: fromHtml(explanation),
    choices: choices.map((choice) => ({
      ...choice,
      text: choice.text.includes("<") ? choice.text : fromHtml(choice.text),
    })),
    wrongChoices: wrongChoices?.map(fromHtml),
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
          add({ prompt: "", choices: [], key: "", fault: refusal("file.row.notQuestion") }, above);
      return false;
    }
    const fields = fieldsOf(value);
    const question = readRecord(fields, fieldsOf, context);
    const named = (names: string[], otherwise: string): string =>
      fitName(fromHtml(textIn(pick(fields, names, (own) => typeof own === "string")))) || otherwise;
    const path = {
      subject: named(["subject", "course"], above.subject),
      section: named(["section", "unit"], above.section),
      name: named(["subtopic", "topic", "chapter", "category", ...(question ? [] : ["title", "name"])], above.name),
    };
    if (question) add(decode(question), path);
    else
      for (const [name, key, inner] of fields) {
        const isTopic =
          !path.name &&
          Array.isArray(inner) &&
          !/question|quiz|item|data|result|card|list|bank|mcq|entries|topic|section|chapter|categor|word|vocab/.test(
            name,
          );
        walk(inner, isTopic ? { ...path, name: fitName(key) } : path, depth + 1);
      }
    return question !== undefined;
  }

  walk(json, placeUnder([]), 0);
  return questions.length > 0 ? { questions } : undefined;
}
