import type { Reply } from "../../chat/reply.js";
import { message } from "../../core/message.js";
import { attempt, Refusal } from "../../core/refusal.js";
import type { Topic } from "../../study/core/context.js";
import { topicById } from "../../study/core/records.js";
import { beginNamedRound } from "../../study/round/begin.js";
import { suggestTopics, topicsNamed } from "../../study/syllabus/find.js";
import { lookUpTopic } from "../../study/syllabus/look-up.js";
import { readActivePart, suggestParts } from "../../study/syllabus/parts.js";
import { quizTopic } from "../../views/round/buttons.js";
import { noQuizView } from "../../views/round/step.js";
import { whichTopicView } from "../../views/topics/list.js";
import { onBank, tryBank } from "../courses/bank.js";
import type { CommandCall, Feature } from "../define.js";
import { defineCommand, onPress } from "../define.js";
import { drawNewRound, drawRound } from "./draw.js";

const MOST_SUGGESTIONS = 25;

function drawNamedRound(call: CommandCall, topic: Topic | undefined): Reply {
  const round = topic && beginNamedRound(call.context, topic);
  return round ? drawRound(call, round) : noQuizView(call.t);
}

function begin(call: CommandCall, name: string): Reply {
  const { context, t } = call;
  const tried = name && onBank(call, name, (bank) => tryBank(call, bank));
  if (tried) return tried;
  const part = attempt(() => readActivePart(context, name));
  if (!(part instanceof Refusal) && topicsNamed(context, name).length === 0) return drawNewRound(call, part, "quiz");
  const found = lookUpTopic(context, name);
  if (found.kind !== "found")
    return whichTopicView(found, (label, { id }) => quizTopic.button(label, { topicId: id }), t);
  return found.topic.questionCount > 0 ? drawNamedRound(call, found.topic) : noQuizView(t, `t${found.topic.id}`);
}

export const quiz: Feature = {
  ...defineCommand({
    name: "quiz",
    description: message("quiz.description"),
    example: message("quiz.example"),
    work: "light",
    details: [message("quiz.details")],
    options: {
      name: {
        description: message("quiz.option"),
        suggest: (context, typed) =>
          [...new Set([...suggestParts(context, typed), ...suggestTopics(context, typed)])].slice(0, MOST_SUGGESTIONS),
      },
    },
    run: (call, { name }) => begin(call, name),
  }),
  actions: [onPress(quizTopic, (call, { topicId }) => drawNamedRound(call, topicById(call.context, topicId)))],
};
