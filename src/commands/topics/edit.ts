import type { Button, Reply } from "../../chat/reply.js";
import { draftsOf } from "../../study/drafts.js";
import { topicsNamed, topicsUnder } from "../../study/find-topics.js";
import { allTopics, type Visit } from "../../study/visit.js";
import { type Command, defineAction, defineCommand, type Handler, OUTDATED, whole } from "../define.js";
import { topicOption, topicOrQuestion } from "../topic-option.js";
import { EDITS, type Edit, mergedView, mergeInto } from "./edits.js";

/** An edit that waits to be told which topic was meant. */
const pendingEdits = draftsOf<{ edit: string; values: string[] }>("edit");
const pick = defineAction("which", { draftId: whole, topicId: whole });

function applyToNamed(visit: Visit, edit: Edit, text: string, values: string[]): Reply {
  const many = edit.takesMany && topicsNamed(visit, text).length === 0 ? topicsUnder(allTopics(visit), text) : [];
  if (many.length > 0)
    return edit.apply(
      visit,
      many.map(({ id }) => id),
      values,
    );
  let draftId: number | undefined;
  const found = topicOrQuestion(visit, text, (label, { id }) => {
    draftId ??= pendingEdits.keep(visit, { edit: edit.name, values });
    return pick.button(label, { draftId, topicId: id });
  });
  return "lines" in found ? found : edit.apply(visit, [found.id], values);
}

export const editCommands: readonly Command[] = EDITS.map((edit) => {
  const { name, description, example, takesMany, suggest, options = {} } = edit;
  const topic = topicOption(takesMany ? "A topic, section or subject" : undefined);
  return defineCommand<string>({
    name,
    description,
    example,
    options: { topic: suggest ? { ...topic, suggest } : topic, ...options },
    run: ({ visit }, { topic: text = "", ...values }) => applyToNamed(visit, edit, text, Object.values(values)),
  });
});

/** Each edit as a button on a topic's own page. */
const direct = EDITS.map((edit) => {
  const [first] = Object.values(edit.options ?? {});
  return { edit, action: defineAction(`t-${edit.name}`, { topicId: whole }, { ask: first?.ask }) };
});

export function editButtons(topicId: number, labels: Record<string, string>): Button[] {
  return direct.flatMap(({ edit: { name }, action }) => (labels[name] ? action.button(labels[name], { topicId }) : []));
}

export const editActions: readonly Handler[] = [
  ...direct.map(({ edit, action }) =>
    action.handle(({ visit }, { topicId }, answer) => ({ ...edit.apply(visit, [topicId], [answer]), replaces: false })),
  ),
  mergeInto.handle(({ visit }, { id, keptId }) => mergedView(visit, id, keptId)),
  pick.handle(({ visit }, { draftId, topicId }) => {
    const pending = pendingEdits.take(visit, draftId)?.content;
    return EDITS.find(({ name }) => name === pending?.edit)?.apply(visit, [topicId], pending?.values ?? []) ?? OUTDATED;
  }),
];
