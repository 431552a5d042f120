import { decodeCall } from "../chat/button.js";
import { importCommand } from "../commands/import/import.js";
import type { Invocation } from "../commands/step.js";
import { hasGaps } from "../parsing/cloze.js";
import { findLanguage } from "../parsing/glossary.js";
import { intentOf, isCancelling } from "../parsing/intents.js";
import { mayBeQuestionBank } from "../parsing/question-words.js";
import type { StudentContext } from "../study/core/context.js";
import { isLogOfOwnTopic, isPlainlyLog } from "../study/marks/log-items.js";
import { topicsNamed } from "../study/syllabus/find.js";
import { dropQuestion, plainText } from "../views/marks/questions.js";
import { missingOption, withAnswer } from "./questions.js";
import type { Registry } from "./registry.js";

/** A single word may well answer a question, as `today` or `plan` would. These never do. */
const NEVER_AN_ANSWER = ["help", "due", "ayuda", "ajuda", "помощь"];

/** What a message with no command means: an answer to the open question, a command put in words, or else a log. */
export function readPlainText(
  context: StudentContext,
  text: string,
  question: string | undefined,
  registry: Registry,
): Invocation | undefined {
  const answering = (data: string): Invocation | undefined => {
    const invocation = registry.fromCall(decodeCall(data));
    return invocation && withAnswer(invocation, text);
  };
  const answer = question ? answering(question) : undefined;
  if (answer?.handler.isRightAnswer?.(context, answer.args)) return answer;
  const language = findLanguage(context.student.language);
  const intent = intentOf(text, language);
  // Whoever writes `stop` or `stats` under a reminder is not answering it.
  const isAwaited = question !== undefined && !context.account.isQuestionUnprompted;
  if (isCancelling(text, language) && (isAwaited || !intent)) return answering(dropQuestion.target);

  const mayBeAnswer = isAwaited && !text.includes(" ") && !NEVER_AN_ANSWER.includes(text.toLowerCase());
  if (intent && !mayBeAnswer && topicsNamed(context, text).length === 0 && !isPlainlyLog(context, text, false))
    return registry.fromLine(intent.name, intent.text);

  const asked = question ? registry.fromCall(decodeCall(question)) : undefined;
  const { isFreeText, isQuiz, isLong } = (asked && missingOption(asked)?.[1].ask) ?? {};
  // Questions, and cells from a spreadsheet, need no command.
  if (!isLong && (mayBeQuestionBank(text) || /\t.*\n.*\t/.test(text)))
    return registry.fromLine(importCommand.name, text);
  if (!question && hasGaps(text)) return registry.fromLine("topics", `add ${text}`);
  const isLog =
    !question || (isFreeText && isPlainlyLog(context, text, true)) || (isQuiz && isLogOfOwnTopic(context, text));
  return isLog ? answering(plainText.target) : answer;
}
