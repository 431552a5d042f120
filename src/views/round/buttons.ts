import { z } from "zod";
import type { Button } from "../../chat/reply.js";
import { message } from "../../core/message.js";
import type { Translator } from "../../language/translator.js";
import type { ListRoundKind } from "../../study/round/begin.js";
import type { StepAt } from "../../study/round/round.js";
import type { ButtonKind, NumberButton, Question } from "../buttons.js";
import { defineButton, whole } from "../buttons.js";
import { ANSWER_QUESTION } from "../questions/sides.js";

type At<K extends string = never> = NumberButton<keyof StepAt | K>;

const at = { roundId: whole, index: whole };

export const MARK_QUESTION: Question = { question: message("log.whatMark"), example: message("log.markExample") };

export const startRound: ButtonKind<{ kind: ListRoundKind; partKey: string }> = defineButton("round", {
  kind: z.enum(["day", "short", "cards", "further", "quiz"]),
  partKey: z.string(),
});
export const quizTopic: NumberButton<"topicId"> = defineButton("quiz", { topicId: whole });
export const rate: At<"quality"> = defineButton("r-rate", { ...at, quality: whole });
export const enterOwnMark: At = defineButton("r-mark", at, { ask: MARK_QUESTION });
export const pickChoice: At<"choice"> = defineButton("r-pick", { ...at, choice: whole });
export const typeAnswer: At = defineButton("r-type", at, { ask: ANSWER_QUESTION });
export const showAnswer: At = defineButton("r-show", at);
export const turnSide: At<"page" | "isBack"> = defineButton("r-page", { ...at, page: whole, isBack: whole });
export const editCard: At = defineButton("r-edit", at, {
  ask: {
    question: message("question.ask.edit"),
    example: message("question.ask.editExample"),
    isLong: true,
    isQuiz: true,
  },
});
export const suspendCard: At = defineButton("r-stop", at);
export const markOwn: At<"isRight"> = defineButton("r-own", { ...at, isRight: whole });
export const rateInstead: At = defineButton("r-self", at);
export const leaveOpenStep: ButtonKind<StepAt & { how: "skip" | "later" | "untaught" }> = defineButton("r-leave", {
  ...at,
  how: z.enum(["skip", "later", "untaught"]),
});
export const finish: NumberButton<"roundId"> = defineButton("r-end", { roundId: whole });
export const undoStep: At<"changeId"> = defineButton("r-undo", { ...at, changeId: whole });
export const restCard: At<"topicId"> = defineButton("r-rest", { ...at, topicId: whole });
export const takeSmallerDay: NumberButton<"formerLimit"> = defineButton("smaller", { formerLimit: whole });

export const shortRoundButton = (partKey: string, t: Translator): Button =>
  startRound.button(t.text("round.short"), { kind: "short", partKey });
