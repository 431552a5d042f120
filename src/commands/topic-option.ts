import { type Button, inRows, type Reply } from "../chat/reply.js";
import { pathText, readPath } from "../parsing/names.js";
import { Refusal } from "../parsing/refusal.js";
import { quote } from "../parsing/text.js";
import { distinctName, likelyTopics, nearMisses, topicsNamed, topicsUnder } from "../study/find-topics.js";
import { allTopics, type Topic, type Visit } from "../study/visit.js";
import type { Option } from "./define.js";

const MOST_SUGGESTIONS = 25;
const MOST_CANDIDATES = 8;

export function suggestTopics(visit: Visit, typed: string): string[] {
  return likelyTopics(visit, typed, MOST_SUGGESTIONS).map((topic) => distinctName(visit, topic));
}

export function topicOption(description = "The topic"): Option {
  return { description, isRequired: true, suggest: suggestTopics, ask: { question: "Which topic?", example: "acids" } };
}

/** The topic that `text` names, or a question whose buttons `choose` makes from those it may mean. */
export function topicOrQuestion(
  visit: Visit,
  text: string,
  choose: (label: string, topic: Topic) => Button,
): Topic | Reply {
  const named = topicsNamed(visit, text);
  const [only, another] = named;
  if (only && !another) return only;
  if (!only && topicsUnder(allTopics(visit), text).length > 0) {
    throw new Refusal(
      `${quote(text)} is a subject or section, and this takes one topic. To rename a subject:`,
      "/topics move Chemistry -> Chem",
    );
  }
  const candidates = only ? named : nearMisses(visit, readPath(text));
  if (candidates.length === 0)
    throw new Refusal(`You have no topic ${quote(text)}. To see the ones you have:`, "/topics list");
  const buttons = candidates
    .slice(0, MOST_CANDIDATES)
    .map((topic) => choose(only ? pathText(topic) : distinctName(visit, topic), topic));
  return {
    lines: [[only ? `Which ${quote(text)}?` : `You have no topic ${quote(text)}. Did you mean:`]],
    buttons: inRows(buttons, 2),
  };
}
