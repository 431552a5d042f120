import type { Button, Reply } from "../../chat/reply.js";
import type { Field } from "../../chat/request.js";
import { draftsOf } from "../../study/conversation/drafts.js";
import type { StudentContext } from "../../study/student/context.js";
import { allTopics } from "../../study/student/records.js";
import { topicsNamed, topicsUnder } from "../../study/topics/find.js";
import { type Command, defineAction, defineCommand, type Handler, OUTDATED, whole } from "../define.js";
import { topicOption, topicOrQuestion } from "../topic-option.js";
import { EDITS, type Edit, mergedView, mergeInto } from "./edits.js";

/** An edit that waits to be told which topic was meant. */
const pendingEdits = draftsOf<{ edit: string; values: string[] }>("edit");
const pick = defineAction("which", { draftId: whole, topicId: whole });

function applyToNamed(context: StudentContext, edit: Edit, text: string, values: string[]): Reply {
  const many = edit.takesMany && topicsNamed(context, text).length === 0 ? topicsUnder(allTopics(context), text) : [];
  if (many.length > 0)
    return edit.apply(
      context,
      many.map(({ id }) => id),
      values,
    );
  let draftId: number | undefined;
  const found = topicOrQuestion(context, text, (label, { id }) => {
    draftId ??= pendingEdits.keep(context, { edit: edit.name, values });
    return pick.button(label, { draftId, topicId: id });
  });
  return "lines" in found ? found : edit.apply(context, [found.id], values);
}

export const editCommands: readonly Command[] = EDITS.map((edit) => {
  const { name, description, example, takesMany, suggest, options = {} } = edit;
  const topic = topicOption(takesMany ? "A topic, section or subject" : undefined);
  return defineCommand<string>({
    name,
    description,
    example,
    options: { topic: suggest ? { ...topic, suggest } : topic, ...options },
    run: ({ context }, { topic: text = "", ...values }) => applyToNamed(context, edit, text, Object.values(values)),
  });
});

/** Each edit as a button on a topic's own page. */
const direct = EDITS.map((edit) => {
  const [first] = Object.values(edit.options ?? {});
  return { edit, action: defineAction(`t-${edit.name}`, { topicId: whole }, { ask: first?.ask as Field }) };
});

export function editButtons(topicId: number, labels: Record<string, string>): Button[] {
  return direct.flatMap(({ edit: { name }, action }) => (labels[name] ? action.button(labels[name], { topicId }) : []));
}

export const editActions: readonly Handler[] = [
  ...direct.map(({ edit, action }) =>
    action.handle(({ context }, { topicId }, answer) => ({
      ...edit.apply(context, [topicId], [answer]),
      replaces: false,
    })),
  ),
  mergeInto.handle(({ context }, { id, keptId }) => mergedView(context, id, keptId)),
  pick.handle(({ context }, { draftId, topicId }) => {
    const pending = pendingEdits.take(context, draftId)?.content;
    return (
      EDITS.find(({ name }) => name === pending?.edit)?.apply(context, [topicId], pending?.values ?? []) ?? OUTDATED
    );
  }),
];
