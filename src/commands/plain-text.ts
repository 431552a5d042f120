import type { Reply } from "../chat/reply.js";
import { say } from "../chat/reply.js";
import { tidy } from "../core/text.js";
import { translatorFor } from "../language/languages.js";
import { findLanguage, LANGUAGES } from "../parsing/glossary.js";
import { intentOf } from "../parsing/intents.js";
import type { Language } from "../parsing/languages/language.js";
import { guessLanguage, isInLanguage } from "../parsing/log-senses.js";
import type { Talk } from "../parsing/talk.js";
import { cardsLeft } from "../planning/cards.js";
import type { StudentContext } from "../study/core/context.js";
import { coursesInReach } from "../study/courses/reach.js";
import { logItems } from "../study/marks/log.js";
import { plainPieces } from "../study/marks/log-items.js";
import { readLogMessage, readOwnTalk } from "../study/marks/log-message.js";
import { topicsNamed } from "../study/syllabus/find.js";
import { dayOverview } from "../study/today/overview.js";
import type { Situation } from "../views/help.js";
import { notUnderstoodView } from "../views/help.js";
import { languageOffer } from "../views/language.js";
import { dropQuestion, logResultView } from "../views/marks/questions.js";
import { deleteTopic } from "../views/topics/buttons.js";
import type { CommandCall } from "./define.js";
import { offerExam } from "./exam.js";
import { offerStarters } from "./starters/starters.js";

/** Nobody says more than this in one wish. */
const LONGEST_WISH = 120;

/** Answers a message that is no command, and answers no open question. */
export function answerPlainText(call: CommandCall, text: string): Reply {
  const { context, t } = call;
  const isEdit = context.message?.isEdit ?? false;
  const mayBeWish = text.length <= LONGEST_WISH && !isEdit && !text.includes("\n") && !plainPieces(context, text);
  const talk = mayBeWish ? readOwnTalk(context, tidy(text)) : undefined;
  const offer = talk && (offerOtherLanguage(call, talk) ?? offerExam(call, talk) ?? offerDeletion(call, talk));
  if (offer) return offer;
  const items = readLogMessage(context, text, false);
  if (items.length > 0) return logResultView(logItems(context, items), t);
  if (isEdit) return say(t("log.edit.noMark"));
  return offerStarters(call, text) ?? notUnderstoodView(readSituation(context), t);
}

/** A sentence in another of our languages is not read, as its small words could be taken for a name. */
function offerOtherLanguage({ context }: CommandCall, { sentence, unknown }: Talk): Reply | undefined {
  const own = findLanguage(context.student.language);
  const spoken = unknown.map(({ text }) => text).join(" ");
  const isCommandIn = (language: Language): boolean => intentOf(sentence.text, language) !== undefined;
  const isOwn = own && isInLanguage(sentence.text, sentence.words, own, true);
  const other =
    LANGUAGES.find(isCommandIn) ?? (isOwn || !guessLanguage(spoken) ? undefined : guessLanguage(sentence.text));
  if (!other || other === own || intentOf(sentence.text, own)) return undefined;
  const offer = languageOffer(translatorFor(other.locale));
  return { lines: [offer.line], buttons: [offer.buttons] };
}

function offerDeletion({ context, t }: CommandCall, { topics: [topic], says }: Talk): Reply | undefined {
  const [found, another] = topic && says("deletion") ? topicsNamed(context, topic.text) : [];
  if (!found || another) return undefined;
  return {
    lines: [t("topics.delete.ask", { name: found.name })],
    buttons: [
      [deleteTopic.button(t.text("common.yes"), { topicId: found.id }), dropQuestion.button(t.text("common.no"), {})],
    ],
  };
}

function readSituation(context: StudentContext): Situation {
  const { topicCount, cardCount, required, cards } = dayOverview(context);
  const isTeacher = coursesInReach(context, "teacher", undefined).length > 0;
  return { hasTopics: topicCount + cardCount > 0, hasWork: required.length + cardsLeft(cards) > 0, isTeacher };
}
