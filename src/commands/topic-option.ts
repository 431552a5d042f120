import { type Button, inRows, type Reply } from "../chat/reply.js";
import { Refusal } from "../core/refusal.js";
import { quote } from "../core/text.js";
import { pathText, readPath } from "../parsing/names.js";
import type { StudentContext, Topic } from "../study/student/context.js";
import { allTopics } from "../study/student/records.js";
import { distinctName, likelyTopics, nearMisses, topicsNamed, topicsUnder } from "../study/topics/find.js";
import type { Option } from "./define.js";

const MOST_SUGGESTIONS = 25;
const MOST_CANDIDATES = 8;

export function suggestTopics(context: StudentContext, typed: string): string[] {
  return likelyTopics(context, typed, MOST_SUGGESTIONS).map((topic) => distinctName(context, topic));
}

export function topicOption(description = "The topic"): Option {
  return { description, isRequired: true, suggest: suggestTopics, ask: { question: "Which topic?", example: "acids" } };
}

/** The topic that `text` names, or a question whose buttons `choose` makes from those it may mean. */
export function topicOrQuestion(
  context: StudentContext,
  text: string,
  choose: (label: string, topic: Topic) => Button,
): Topic | Reply {
  const named = topicsNamed(context, text);
  const [only, another] = named;
  if (only && !another) return only;
  if (!only && topicsUnder(allTopics(context), text).length > 0) {
    throw new Refusal(
      `${quote(text)} is a subject or section, and this takes one topic. To rename a subject:`,
      "/topics move Chemistry -> Chem",
    );
  }
  const candidates = only ? named : nearMisses(context, readPath(text));
  if (candidates.length === 0)
    throw new Refusal(`You have no topic ${quote(text)}. To see the ones you have:`, "/topics list");
  const buttons = candidates
    .slice(0, MOST_CANDIDATES)
    .map((topic) => choose(only ? pathText(topic) : distinctName(context, topic), topic));
  return {
    lines: [[only ? `Which ${quote(text)}?` : `You have no topic ${quote(text)}. Did you mean:`]],
    buttons: inRows(buttons, 2),
  };
}
