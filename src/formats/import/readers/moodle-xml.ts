import { checkRowCount } from "../../../core/limits.js";
import { message } from "../../../core/message.js";
import { hashMedia } from "../../media.js";
import type { XmlElement } from "../../xml.js";
import { eachElementAt, findChild, findChildren } from "../../xml.js";
import type { TextReader } from "../document.js";
import type { FileMedia } from "../file-media.js";
import { keepFileMedia } from "../file-media.js";
import { findInlineMedia, normaliseMediaName } from "../html-media.js";
import type { PlacedQuestion } from "../questions/file-question.js";
import { PICTURE_MARK, placeUnder } from "../questions/file-question.js";
import type { MoodleQuestion } from "../questions/moodle.js";
import { expandMoodleQuestion, placeInCategory, readMoodleHtml } from "../questions/moodle.js";

const FILE = /<file\b[^<>]*>([^<]*)<\/file>/g;

/** A file's name is its own only within its question, so its content names it. */
const nameFile = (base64: string): string => hashMedia(Buffer.from(base64.replace(/\s/g, "")));

function readText(element: XmlElement | undefined, media?: FileMedia): string {
  const tagOf = (name: string): string => {
    const file = findChildren(element, "file").find(
      ({ attributes }) => name.split("/").at(-1) === normaliseMediaName(attributes.name ?? ""),
    );
    return media?.tagOf(file ? nameFile(file.text) : name) ?? PICTURE_MARK;
  };
  const { text = "" } = findChild(element, "text") ?? element ?? {};
  const { format = "" } = element?.attributes ?? {};
  const isHtml = format === "html" || (format !== "plain_text" && /<\/\w+>|<br|<img/.test(text));

  return isHtml ? readMoodleHtml(text, tagOf) : text.trim();
}

function readMoodleQuestion(element: XmlElement, media: FileMedia): MoodleQuestion {
  const read = (part: XmlElement | undefined): string => readText(part, media);
  return {
    type:
      element.attributes.type?.replace(/^(multichoiceset|match)$/, (type) =>
        type === "match" ? "matching" : "multichoice",
      ) ?? "",
    prompt: read(findChild(element, "questiontext")) || read(findChild(element, "name")),
    answers: findChildren(element, "answer").map((answer) => ({
      text: read(answer),
      percent: Number.parseFloat(answer.attributes.fraction ?? "0"),
      feedback: read(findChild(answer, "feedback")),
    })),
    pairs: findChildren(element, "subquestion").map((pair) => [read(pair), read(findChild(pair, "answer"))]),
    explanation: read(findChild(element, "generalfeedback")),
  };
}

export const moodleXml: TextReader = {
  claims: (text) =>
    /^\s*(<\?xml[^>]*>\s*)?(<!--.*?-->\s*|<!DOCTYPE[^>]*>\s*){0,9}<quiz[\s>]/s.test(text.slice(0, 5_000)),
  read: async (text, context) => {
    const files = Array.from(text.matchAll(FILE), ([, data = ""]): [string, () => Uint8Array] => [
      nameFile(data),
      () => Buffer.from(data, "base64"),
    ]);
    const media = await keepFileMedia([...files, ...findInlineMedia(text)], context);
    const questions: PlacedQuestion[] = [];
    let [path, number] = [placeUnder([]), 0];
    // Some programs write a question's markup straight into its text, where it would be taken for the file's own.
    const xml = text.replace(
      /<text>(?!\s*<!\[CDATA)([^<]*<(?!\/text>)(?:(?!<\/?text>|\]\]>).){1,5000})<\/text>/gs,
      "<text><![CDATA[$1]]></text>",
    );
    eachElementAt(xml, 1, (element) => {
      if (element.name !== "question") return;
      if (element.attributes.type === "category") {
        path = placeInCategory(readText(findChild(element, "category")));
        return;
      }
      const place = message("file.place.question", { number: ++number });
      for (const question of expandMoodleQuestion(readMoodleQuestion(element, media), context.language))
        questions.push({ ...question, place, path });
      checkRowCount(questions.length);
    });
    return { questions, mediaLosses: media.listLosses() };
  },
};
