import { present } from "../../core/lists.js";
import type { TopicPath } from "../../parsing/names.js";
import type { StudentContext } from "../../study/core/context.js";
import { topicById } from "../../study/core/records.js";
import { partWithKey, topicsInPart } from "../../study/syllabus/parts.js";
import { askForQuestions, pasteQuestions, promptView } from "../../views/questions/prompt.js";
import { noTopicsView } from "../../views/standing.js";
import type { Handler } from "../define.js";
import { onPress, withWork } from "../define.js";
import { beginImport } from "../import/import.js";

/** Five questions for each of these make about two messages. */
const MOST_TOPICS = 5;

/** One topic, or those of a part that have the fewest questions. */
function findWanted(context: StudentContext, key: string): TopicPath[] {
  const named = key.startsWith("t")
    ? present([topicById(context, Number(key.slice(1)))])
    : topicsInPart(context, partWithKey(context, key));
  return named
    .toSorted((a, b) => a.questionCount - b.questionCount)
    .slice(0, MOST_TOPICS)
    .map(({ subject, section, name }) => ({ subject, section, name }));
}

export const promptActions: readonly Handler[] = [
  onPress(askForQuestions, ({ context, t }, { key }) => {
    const topics = findWanted(context, key);
    return topics.length > 0 ? promptView(topics, key, t) : noTopicsView(t);
  }),
  ...withWork("heavy", [
    onPress(pasteQuestions, (call, { key }, pasted) =>
      beginImport(call, pasted, { intendedTopics: findWanted(call.context, key) }),
    ),
  ]),
];
