import type { Reply } from "../chat/reply.js";
import { replacing } from "../chat/reply.js";
import type { Request } from "../chat/request.js";
import { message } from "../core/message.js";
import { COURSE_WORD, courseAtCode } from "../study/courses/links.js";
import { addExamMonth } from "../study/exams/edit.js";
import { beginRound } from "../study/round/begin.js";
import { currentSettings } from "../study/settings/settings.js";
import { setDailyMinutes, setMarkScale, setUsualMark } from "../study/settings/setup.js";
import { EVERYTHING } from "../study/syllabus/parts.js";
import { hasOnlyCards } from "../study/today/cards.js";
import {
  allSetView,
  answerSetup,
  askListView,
  askMinutesView,
  askUsualMarkView,
  pasteTopics,
  pasteWords,
  START_CHOICES,
  skipSetup,
  teachingView,
  welcomeView,
} from "../views/start.js";
import { follow } from "./courses/following.js";
import { takeDeferredReply } from "./deferred-reply.js";
import type { CommandCall, Feature } from "./define.js";
import { defineCommand, onPress, withWork } from "./define.js";
import { beginImport } from "./import/import.js";
import { drawRound } from "./round/draw.js";
import { listOwnLevels, offerStarters } from "./starters/starters.js";

const wordOf = ({ input }: Request): string => (input.kind === "line" ? input.text : "");

/** Setting up ends in a short round, whose own end asks about reminders. */
function finishSetup(call: CommandCall): Reply {
  const { context, t } = call;
  const round = beginRound(context, EVERYTHING, "short");
  return round
    ? replacing(drawRound(call, round, { lines: [t("start.firstRound")], buttons: [] }))
    : allSetView(context.student.reminderMinute !== null, t);
}

export const start: Feature = {
  ...defineCommand({
    name: "start",
    description: message("start.description"),
    example: message("start.example"),
    work: ({ request }) => (wordOf(request).startsWith(COURSE_WORD) ? "heavy" : "light"),
    options: { purpose: { description: message("start.option"), choices: START_CHOICES } },
    // Any other word comes from a link.
    fromText: (text) => ({ purpose: START_CHOICES.find((choice) => choice === text.trim().toLowerCase()) }),
    run: (call, { purpose }) => {
      const { context, t, request } = call;
      if (purpose === "teaching") return teachingView(listOwnLevels(call), call.request, t);
      if (purpose === "exams" || purpose === "words") return askListView(purpose, t);
      const word = wordOf(request);
      const course = word.startsWith(COURSE_WORD) && courseAtCode(context, word);
      if (course) return follow(call, course, true);
      return takeDeferredReply(context, word) ?? welcomeView(listOwnLevels(call), t);
    },
  }),
  actions: [
    onPress(skipSetup, ({ context, t }) => allSetView(context.student.reminderMinute !== null, t)),
    ...withWork("heavy", [
      onPress(
        pasteTopics,
        (call, _, text) => offerStarters(call, text, "start") ?? beginImport(call, text, { setUpFor: "exams" }),
      ),
      onPress(pasteWords, (call, _, text) =>
        beginImport(call, text, { setUpFor: "words", ...(!text.includes("\t") && { listAs: "cards" }) }),
      ),
    ]),
    ...withWork("history", [
      onPress(answerSetup, (call, { step, firstId, value }) => {
        const { context, t } = call;
        switch (step) {
          case "subjects":
            return askMinutesView([], t);
          case "month":
            if (value > context.today) addExamMonth(context, t.text("start.examName"), value, firstId);
            return askMinutesView([], t);
          case "minutes":
            if (value > 0) setDailyMinutes(context, value);
            return hasOnlyCards(context) ? finishSetup(call) : askUsualMarkView(currentSettings(context), t);
          case "scale":
            setMarkScale(context, value);
            return askUsualMarkView(currentSettings(context), t);
          case "usual":
            if (value > 0) setUsualMark(context, value);
            return finishSetup(call);
        }
      }),
    ]),
  ],
};
