import { checkRowCount } from "../../../core/limits.js";
import { linePlace, type TextReader } from "../document.js";
import { placeUnder } from "../questions/file-question.js";
import type { MoodleQuestion } from "../questions/moodle.js";
import { expandMoodleQuestion, placeInCategory, readMoodleHtml } from "../questions/moodle.js";

// An escaped sign is set aside as a private character while the text is cut up.
const SIGNS = "\\~=#{}:";
const FIRST_PRIVATE = 0xf0000;
const ANSWERS = /\{\s*(?:[=~#]|(?:T|F|TRUE|FALSE)\s*[#}])/;

const hideEscapes = (text: string): string =>
  text.replace(/\\([\\~=#{}:])/g, (_, sign) => String.fromCodePoint(FIRST_PRIVATE + SIGNS.indexOf(sign)));

function showText(hidden: string, isHtml: boolean): string {
  const text = hidden
    .replace(/^\s*\[(html|moodle|plain|markdown)\]/, "")
    .replaceAll("\\n", "\n")
    .replace(/[\u{f0000}-\u{f0006}]/gu, (sign) => SIGNS.charAt((sign.codePointAt(0) ?? 0) - FIRST_PRIVATE));
  return (isHtml || /<\/(p|b|i|su[bp]|strong|span)>|<br|<img/.test(text) ? readMoodleHtml(text) : text).trim();
}

/** Moodle's GIFT. */
export const gift: TextReader = {
  claims: (text) => {
    const blocks = splitBlocks(hideEscapes(text.slice(0, 64_000))).filter(({ body }) => !body.startsWith("$CATEGORY"));
    return 2 * blocks.filter(({ body }) => ANSWERS.test(body) || /^::.*\{/s.test(body)).length > blocks.length;
  },
  read: (text, context) => {
    checkRowCount(text.match(/\{/g)?.length ?? 0);
    let path = placeUnder([]);
    const questions = splitBlocks(hideEscapes(text)).flatMap(({ body, number }) => {
      if (body.startsWith("$CATEGORY")) {
        path = placeInCategory(showText(body.replace(/^\S+/, ""), false));
        return [];
      }
      const place = linePlace(number);
      return expandMoodleQuestion(readBlock(body), context.language).map((question) => ({ ...question, place, path }));
    });
    return { questions };
  },
};

/** A blank line ends a question, unless it is among the answers. So does a title, as people leave the blank line out. */
function splitBlocks(text: string): { body: string; number: number }[] {
  const blocks: { body: string; number: number }[] = [];
  let open: (typeof blocks)[number] | undefined;
  let [isInAnswers, hasAnswers] = [false, false];
  for (const [index, raw] of text.split("\n").entries()) {
    const line = raw.trim();
    if (line.startsWith("//")) continue;
    const isCategory = line.startsWith("$CATEGORY");
    const isNext = isCategory || line.startsWith("::") || (hasAnswers && !isInAnswers && open?.body.endsWith("}"));
    if (isNext || (!line && !isInAnswers)) [open, isInAnswers, hasAnswers] = [undefined, false, false];
    if (!line) continue;
    if (open) open.body += `\n${line}`;
    else {
      open = { body: line, number: index + 1 };
      blocks.push(open);
    }
    if (/[{}]/.test(line)) [isInAnswers, hasAnswers] = [line.lastIndexOf("{") > line.lastIndexOf("}"), true];
    if (isCategory) open = undefined;
  }
  return blocks;
}

function readBlock(body: string): MoodleQuestion {
  const [, title = "", untitled = body] = /^::(.*?)::(.*)$/s.exec(body) ?? [];
  const isHtml = /^\s*\[html\]/.test(untitled);
  const show = (text = ""): string => showText(text, isHtml);
  const [start, end] = [untitled.lastIndexOf("{"), untitled.lastIndexOf("}")];
  if (start < 0) return { type: "description", prompt: show(untitled), answers: [] };
  const [before, after] = [untitled.slice(0, start), untitled.slice(end + 1)];
  if (end < start || ANSWERS.test(before)) return { type: "unreadable", prompt: show(before), answers: [] };

  const [inside = "", general] = untitled
    .slice(start + 1, end)
    .trim()
    .split("####");
  const question = {
    prompt: show(after.trim() ? `${before}_____${after}` : before) || show(title),
    explanation: show(general),
  };
  const [, truth, whenWrong] = /^(T|F)(?:RUE|ALSE)?\s*(?:#([^#]*).*)?$/is.exec(inside) ?? [];
  if (truth)
    return { ...question, type: "truefalse", answers: [{ text: truth, percent: 100, feedback: show(whenWrong) }] };

  const isNumerical = inside.startsWith("#");
  const listed = isNumerical ? inside.replace(/^#\s*=?/, "=").trimEnd() : inside;
  // People do not escape the sign in "x = 2", so where answers are on lines of their own, only a line begins one.
  const parts = listed
    .split(/\n[=~]/.test(listed) ? /\n(?=[=~])/ : /(?=~)|(?<=\s)(?==\S)|(?<=\S)(?==)(?!=\s)/)
    .filter((part) => part.trim());
  const answers = parts.map((part) => {
    const [, sign, weight, text = "", feedback] = /^\s*([=~]?)\s*(?:%(-?[\d.]+)%)?([^#]*)(?:#(.*))?$/s.exec(part) ?? [];
    const [own = "", match] = text.split("->");
    const value = isNumerical ? text.replace(/:.*/s, "") : text;
    return {
      text: show(value),
      percent: Number(weight ?? (sign === "~" ? 0 : 100)),
      feedback: show(feedback),
      pair: match ? [show(own), show(match)] : undefined,
    };
  });
  if (answers.length === 0) return { ...question, type: "essay", answers };
  if (isNumerical)
    return { ...question, type: answers.some(({ text }) => text.includes("..")) ? "range" : "numerical", answers };
  if (parts.some((part) => part.trim().startsWith("~"))) return { ...question, type: "multichoice", answers };
  const pairs = answers.flatMap(({ pair }) => (pair ? [pair] : []));
  return pairs.length > 1 && pairs.length === answers.length
    ? { ...question, type: "matching", answers: [], pairs }
    : { ...question, type: "shortanswer", answers };
}
