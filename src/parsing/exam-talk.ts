import { present } from "../core/lists.js";
import { withoutAccents } from "../core/text.js";
import { dateInEnglish } from "./date-words.js";
import type { ExamLine } from "./exam-line.js";
import { splitExamLine } from "./exam-line.js";
import { VERBS } from "./log-sentence.js";
import { mayHoldScore } from "./marks.js";
import { holdsMark } from "./paper-line.js";
import type { Talk } from "./talk.js";
import { ENGLISH_TALK } from "./talk-words.js";

const LONGEST_NAME_WORDS = 5;

/** `prova de bio 12/03` or `my mocks start on 15 feb`: an exam word and a date, in a message that gives no result. */
export function readExamTalk({ sentence, says }: Talk): Pick<ExamLine, "name" | "date"> | undefined {
  const { text, today, language, words } = sentence;
  if (!says("exam") || says("question") || /[?%]/.test(text)) return undefined;
  const { name: before, date, subjects: after } = splitExamLine(text.replace(/[.!]+$/, ""), today);
  // `test 3/10` is a mark, unless it is written or introduced as only a date is.
  const [, score, outOf] = /^(\d+)\/([1-9]\d*)$/.exec(date) ?? [];
  const isIntroduced = /(^| )(on|el|dia|día|for) $/i.test(text.slice(0, text.lastIndexOf(date)));
  if (
    !date ||
    (Number(score) <= Number(outOf) && !isIntroduced) ||
    /yesterday|last|ago|today/.test(dateInEnglish(date.toLowerCase()))
  )
    return undefined;
  const rest = `${before} ${after}`.trim();
  const isPast = words.some(
    ({ sense, plain }) => (VERBS.has(sense) && plain !== "got") || /^(was|had|went|fue|foi|была?)$/.test(plain),
  );
  if (isPast || holdsMark(rest) || mayHoldScore(rest)) return undefined;
  const isFiller = (word: string): boolean =>
    present([ENGLISH_TALK, language?.talk]).some(({ examFiller }) =>
      examFiller.test(withoutAccents(word.toLowerCase())),
    );
  const all = rest.split(" ");
  const kept = all.slice(
    all.findIndex((word) => !isFiller(word)),
    all.findLastIndex((word) => !isFiller(word)) + 1,
  );
  if (kept.length > LONGEST_NAME_WORDS) return undefined;
  const name = /\p{L}/u.test(kept.join("")) ? kept.join(" ") : "";
  const isDative = all[all.indexOf(kept[0] ?? "") - 1] === "по" && kept.length === 1;
  return { name: isDative ? fromDative(name) : name, date };
}

/** After «по» a Russian subject is in the dative. This turns back the first word of a text. */
export function fromDative(text: string): string {
  return text.replace(/^[а-я]+(?= \d| в | через | (после)?завтра|$)/i, (word) =>
    word.replace(/ии$/, "ия").replace(/е$/, "а").replace(/ому$/, "ий"),
  );
}
