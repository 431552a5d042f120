import { checkRowCount } from "../../../core/limits.js";
import { message } from "../../../core/message.js";
import type { XmlElement } from "../../xml.js";
import { eachElementAt, findChild, findChildren } from "../../xml.js";
import type { TextReader } from "../document.js";
import type { PlacedQuestion } from "../questions/file-question.js";
import { placeUnder } from "../questions/file-question.js";
import type { MoodleQuestion } from "../questions/moodle.js";
import { expandMoodleQuestion, placeInCategory, readMoodleHtml } from "../questions/moodle.js";

function readText(element: XmlElement | undefined): string {
  const { text = "" } = findChild(element, "text") ?? element ?? {};
  const { format = "" } = element?.attributes ?? {};
  const isHtml = format === "html" || (format !== "plain_text" && /<\/\w+>|<br|<img/.test(text));

  return isHtml ? readMoodleHtml(text) : text.trim();
}

function readMoodleQuestion(element: XmlElement): MoodleQuestion {
  return {
    type:
      element.attributes.type?.replace(/^(multichoiceset|match)$/, (type) =>
        type === "match" ? "matching" : "multichoice",
      ) ?? "",
    prompt: readText(findChild(element, "questiontext")) || readText(findChild(element, "name")),
    answers: findChildren(element, "answer").map((answer) => ({
      text: readText(answer),
      percent: Number.parseFloat(answer.attributes.fraction ?? "0"),
      feedback: readText(findChild(answer, "feedback")),
    })),
    pairs: findChildren(element, "subquestion").map((pair) => [readText(pair), readText(findChild(pair, "answer"))]),
    explanation: readText(findChild(element, "generalfeedback")),
  };
}

export const moodleXml: TextReader = {
  claims: (text) =>
    /^\s*(<\?xml[^>]*>\s*)?(<!--.*?-->\s*|<!DOCTYPE[^>]*>\s*){0,9}<quiz[\s>]/s.test(text.slice(0, 5_000)),
  read: (text, context) => {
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
      for (const question of expandMoodleQuestion(readMoodleQuestion(element), context.language))
        questions.push({ ...question, place, path });
      checkRowCount(questions.length);
    });
    return { questions };
  },
};
