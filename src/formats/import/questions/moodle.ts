import { LIMITS } from "../../../core/limits.js";
import { message } from "../../../core/message.js";
import { refusal } from "../../../core/refusal.js";
import { trimmedParts } from "../../../core/text.js";
import type { TopicPath } from "../../../parsing/names.js";
import { readTruth } from "../../../parsing/question-words.js";
import { textOfHtml } from "../../html.js";
import { replaceSources } from "../html-media.js";
import type { ReadContext } from "../reading.js";
import { LeftOut } from "../reading.js";
import type { FileQuestion } from "./file-question.js";
import { PICTURE_MARK, placeUnder, trueOrFalse } from "./file-question.js";

/** A question as Moodle has it, whether it came as GIFT or as XML. */
export interface MoodleQuestion {
  type: string;
  prompt: string;
  /** `percent` is the credit that it earns. */
  answers: { text: string; percent: number; feedback?: string }[];
  /** Of a matching question: each item, and what goes with it. */
  pairs?: string[][];
  explanation?: string;
}

/** `tagOf` gives the tag of a picture or a sound that came with the file. */
export function readMoodleHtml(html: string, tagOf: (name: string) => string = () => PICTURE_MARK): string {
  const played = html.replace(/<(audio|video)\b([^<>]*)>(.*?)<\/\1>/gis, (whole, _, own, inner) =>
    /\bsrc=/.test(own) ? `<source ${own}>` : (/<source[^<>]*>/i.exec(inner)?.[0] ?? whole),
  );
  return textOfHtml(replaceSources(played, tagOf).replace(/<(img|video|audio|object|svg)\b/gi, `${PICTURE_MARK}<$1`));
}

/** `$course$/top/Default for Biology/Cells` is the topic Cells. Two slashes stand for one in a name. */
export function placeInCategory(category: string): TopicPath {
  const names = trimmedParts(category, /(?<!\/)\/(?!\/)/).map((name) => name.replaceAll("//", "/"));
  return placeUnder(
    names.filter((name) => !/^(\$\w+\$|top|(default for|por defecto en|padrão para|по умолчанию для) .*)$/i.test(name)),
  );
}

/** A matching question gives a question for each of its pairs. */
export function expandMoodleQuestion(given: MoodleQuestion, language: ReadContext["language"]): FileQuestion[] {
  const { type, prompt, answers, pairs = [] } = given;
  const whole = answers.filter(({ percent }) => percent >= 100);
  // Moodle's feedback on a right answer is often no more than this.
  const feedback = whole[0]?.feedback?.replace(
    /^((your answer is|that is|that's) )?(correct|right|well done|yes)[.!]*\s*/i,
    "",
  );
  const question = { prompt, choices: [], key: "", explanation: given.explanation || feedback };
  switch (type) {
    case "multichoice": {
      const right = whole.length > 0 ? whole : answers.filter(({ percent }) => percent > 0);
      return [
        {
          ...question,
          choices: answers.map((answer, slot) => ({ text: answer.text, slot, isMarked: right.includes(answer) })),
        },
      ];
    }
    case "truefalse": {
      const truth = readTruth(whole[0]?.text ?? "");
      return truth === undefined
        ? expandMoodleQuestion({ ...given, type: "multichoice" }, language)
        : [{ ...question, choices: trueOrFalse(truth, language) }];
    }
    case "shortanswer": {
      const texts = whole.map(({ text }) => text.replace(/^\*|\*$/g, ""));
      return [{ ...question, key: texts.filter(Boolean).join("; ") }];
    }
    case "numerical":
      return [{ ...question, key: whole[0]?.text ?? "" }];
    case "matching": {
      const matches = [...new Set(pairs.map(([, match = ""]) => match))];
      return pairs
        .filter(([item]) => item)
        .map(([item, key = ""]) => ({
          ...question,
          prompt: `${prompt}\n${item}`,
          key,
          wrongChoices: matches.filter((match) => match !== key).slice(0, LIMITS.wrongChoices),
        }));
    }
    case "unreadable":
      return [{ ...question, fault: refusal("file.row.braces") }];
    case "description":
      return [{ ...question, fault: new LeftOut(message("file.skipped.note")) }];
    default:
      return [{ ...question, fault: new LeftOut(message("file.skipped.unmarkable")) }];
  }
}
