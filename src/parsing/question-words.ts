import { wordsFrom } from "./glossary.js";
import type { Glossary, Language } from "./languages/language.js";
import { wordsOf } from "./vocabulary.js";

export type QuestionWord = keyof Language["questions"]["words"];

const ENGLISH: Glossary<QuestionWord> = {
  question: "question q que ques",
  answer: "answer answers ans correct_answer right_answer correct_option correct_choice correct answer_key",
  explanation: "explanation why because feedback rationale reason solution justification exp expl",
  topic: "topic category chapter section",
  option: "option choice letter",
  right: "correct right correct_answer answer",
  true: "true t yes",
  false: "false f no",
};

const spellingsOf = (word: QuestionWord): string[] => [
  ...wordsOf(ENGLISH[word]),
  ...wordsFrom(({ questions }) => questions.words[word]),
];

/** Every language's words for one thing, longest first, to stand in a regular expression. */
export function patternFor(word: QuestionWord): string {
  return `(?:${spellingsOf(word)
    .sort((a, b) => b.length - a.length)
    .join("|")})`;
}

const TRUTHS = new Map([true, false].flatMap((truth) => spellingsOf(`${truth}`).map((word) => [word, truth] as const)));

/** What `True`, `F`, `verdadero` or `нет` says. Any other text gives undefined. */
export function readTruth(text: string): boolean | undefined {
  return TRUTHS.get(text.toLowerCase().replace(/\.$/, ""));
}

const LETTERED_CHOICES = /^[^\p{L}\n]{0,6}[aAаА][.)] .*\n+[^\p{L}\n]{0,6}[bBбБ][.)] |^[-* ]{0,2}\[[xX]\] /mu;
export const KEY_LINE: RegExp = new RegExp(`^[^\\p{L}\\n]{0,4}${patternFor("answer")}\\**: ?\\S`, "imu");

/** Whether a message may be a pasted bank of questions, which only the import can read. */
export function mayBeQuestionBank(text: string): boolean {
  const hasKey = KEY_LINE.test(text) || /^Q\d*[:.] .*\n+A\d*[:.] |\{\s*[=~][^{}]*\}/m.test(text);
  return text.includes("\n") && (hasKey || (text.includes("?") && LETTERED_CHOICES.test(text)));
}
