import { message } from "../../../core/message.js";
import { refusal } from "../../../core/refusal.js";
import { excerpt } from "../../../core/text.js";
import { findNamedLabels } from "../../../parsing/choices.js";
import type { KeyStyle } from "../../../parsing/key-styles.js";
import { KEY_STYLES } from "../../../parsing/key-styles.js";
import type { Question } from "../../../parsing/questions.js";
import { readQuestion } from "../../../parsing/questions.js";
import { DoubtfulKey } from "../reading.js";
import type { FileChoice, FileQuestion } from "./file-question.js";
import { checkNothingIsLost, PICTURE_MARK } from "./file-question.js";
import type { KeyReadings } from "./key-readings.js";
import { listKeyReadings } from "./key-readings.js";

// A key such as "2" may be a choice's text or its number, and may count from 0 or from 1. A file keeps to one style, so
// its other rows usually show which. Where they do not, the row is listed and the student is asked.

/** How many of a file's keys can be read only as letters, only as text, or only as numbers, and how those count. */
type Evidence = Record<KeyStyle | "numbers", number>;

type ByStyle = KeyReadings["byStyle"];

const isNumbering = (style: KeyStyle): boolean => style === "from-0" || style === "from-1";

function weigh(readings: Iterable<KeyReadings>): Evidence {
  const evidence: Evidence = { letters: 0, text: 0, numbers: 0, "from-1": 0, "from-0": 0 };
  for (const { byStyle } of readings) {
    const styles = KEY_STYLES.filter((style) => byStyle[style]?.length === 1);
    const [only, another] = styles;
    if (only && !another) evidence[only]++;
    if (only && styles.every(isNumbering)) evidence.numbers++;
  }
  return evidence;
}

/** Undefined where the file does not show whether its numbers count from 0 or from 1. */
function findCounting({ usualCounting }: FileQuestion, evidence: Evidence): KeyStyle | undefined {
  const [fromZero, fromOne] = [evidence["from-0"], evidence["from-1"]];
  if (fromZero === 0) return fromOne > 0 ? "from-1" : usualCounting;
  // Where counting from 1 is usual, a key of 0 may as well be a slip.
  if (usualCounting === "from-1") return fromOne >= fromZero ? "from-1" : undefined;
  return fromOne === 0 ? "from-0" : undefined;
}

/** The styles that a key may still be in, once the rest of its file has been heard. `isDoubtful` holds even for one. */
function narrow(
  question: FileQuestion,
  byStyle: ByStyle,
  evidence: Evidence,
  chosen: KeyStyle | undefined,
): { styles: KeyStyle[]; isDoubtful?: boolean } {
  if (chosen && byStyle[chosen]) return { styles: [chosen] };
  const counting = chosen && isNumbering(chosen) ? chosen : findCounting(question, evidence);
  const labelStyles = KEY_STYLES.filter(
    (style) => byStyle[style] && style !== "text" && (!isNumbering(style) || style === (counting ?? style)),
  );
  const labelCount = byStyle.letters ? evidence.letters : evidence.numbers;
  if (byStyle.text) {
    const isText = evidence.text > 0 ? labelCount === 0 : labelCount === 0 && question.usualStyle === "text";
    const isLabel =
      evidence.text === 0 && (labelCount > 0 || labelStyles.some((style) => style === question.usualStyle));
    return { styles: isText || labelStyles.length === 0 ? ["text"] : isLabel ? labelStyles : ["text", ...labelStyles] };
  }
  // Among choices that are numbers, a key of 3 may be an answer that was left out of them.
  const looksLikeChoice = question.choices.some(({ text }) =>
    (byStyle.letters ? /^\p{L}$/u : /^-?[\d.,]+$/).test(text),
  );
  const isOwnLabel = byStyle.letters !== undefined || question.choices[0]?.label === "1";
  const isDoubtful =
    looksLikeChoice && (question.mayLackAnswer || evidence.text >= labelCount || (!isOwnLabel && labelCount < 2));
  return { styles: labelStyles, isDoubtful: isDoubtful || (!counting && !byStyle.letters) };
}

/** Whether an answer is only the label of a choice, where the choices could not be found. */
function isStrandedKey({ prompt, key }: FileQuestion): boolean {
  if (!/^(option )?\(?([a-kа-е]|i{2,3}|iv)[.)]?$/i.test(key.trim())) return false;
  return key.trim().length > 4 || /^\d+\.?$|\s\(?[aAаА][.)]\s|\n.+\n./u.test(prompt.trim());
}

/** Makes a question of each of a file's own, or refuses it with the cause. `chosen` is the student's word on the keys. */
export function createKeyReader(all: readonly FileQuestion[], chosen?: KeyStyle): (question: FileQuestion) => Question {
  const withKeys = all.filter(({ key, choices }) => key && choices.length > 0);
  const readings = new Map(withKeys.map((question) => [question, listKeyReadings(question.key, question.choices)]));
  const evidence = weigh(readings.values());

  function findKeyed(question: FileQuestion, { byStyle, sure }: KeyReadings): FileChoice[] {
    if (sure) return [sure];
    const key = excerpt(question.key);
    const { styles, isDoubtful } = narrow(question, byStyle, evidence, chosen);
    const answers = styles.map((style): [KeyStyle, string] => [
      style,
      byStyle[style]?.map(({ text }) => text).join(", ") ?? "",
    ]);
    const [first, second] = new Set(answers.map(([, answer]) => answer));
    const keyed = styles[0] && byStyle[styles[0]];
    if (!keyed || !first) throw refusal("file.key.unknown", { key });
    if (!second && (keyed.length > 1 || !isDoubtful)) return keyed;
    const reason = second
      ? message("file.key.either", { key, first: excerpt(first), second: excerpt(second) })
      : message("file.key.perhaps", { key, answer: excerpt(first) });
    throw new DoubtfulKey(reason, { prompt: question.prompt, answers });
  }

  return (question) => {
    const { prompt, choices, key, wrongChoices = [], explanation = "", fault } = question;
    const texts = choices.map(({ text }) => text);
    checkNothingIsLost([prompt, key, ...texts, ...wrongChoices]);
    if (fault) throw fault;
    const why = (remark = ""): string => [remark, explanation].join("\n").replaceAll(PICTURE_MARK, "");
    if (choices.length + wrongChoices.length === 0 && isStrandedKey(question))
      throw refusal("file.key.noChoices", { key: excerpt(key) });
    // An answer may keep the letter of a choice that its file no longer lists.
    if (choices.length === 0)
      return readQuestion(prompt, key.replace(/^[a-h]\) (?!.*\b[b-h]\))/is, ""), wrongChoices, why());

    const reading = readings.get(question);
    const marked = choices.filter(({ isMarked }) => isMarked);
    const [right, ...others] = reading ? findKeyed(question, reading) : marked;
    if (!right) throw refusal("file.key.missing");
    if (others.some(({ text }) => text !== right.text)) throw refusal("file.key.several");
    if (choices.length > 1 && texts.every((text) => text === right.text)) throw refusal("file.key.sameChoices");
    if (marked.length > 0 && !marked.includes(right)) throw refusal("file.key.disagrees", { key: excerpt(key) });
    if (findNamedLabels(texts) && choices.some(({ slot }, index) => slot !== index)) throw refusal("file.key.gap");

    // Backticks round the right choice alone would give it away.
    const answer =
      texts.filter((text) => text.includes("`")).length > 1 ? right.text : right.text.replace(/^`([^`]+)`$/, "$1");
    const listed = texts.map((text) => (text === right.text ? answer : text));
    return readQuestion(prompt, answer, [...listed, ...wrongChoices], why(reading?.remark));
  };
}
