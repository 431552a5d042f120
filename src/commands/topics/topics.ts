import type { Reply } from "../../chat/reply.js";
import { replacing } from "../../chat/reply.js";
import { message } from "../../core/message.js";
import { attempt, Refusal } from "../../core/refusal.js";
import { readTypedCards } from "../../formats/import/cards.js";
import { needsPreview } from "../../formats/import/typed-list.js";
import { readName, readPathList } from "../../parsing/names.js";
import { draftsOf } from "../../study/conversation/drafts.js";
import { addCards } from "../../study/import/cards.js";
import { cardsHolding } from "../../study/syllabus/find.js";
import { filterForPart, listTopics } from "../../study/syllabus/listing.js";
import { lookUpPart, lookUpTopic } from "../../study/syllabus/look-up.js";
import { adviceFor } from "../../study/today/advice.js";
import { addTopics, findAdded, placeAdded } from "../../study/topics/add.js";
import { mergeTopics } from "../../study/topics/edit.js";
import { outdatedView } from "../../views/common.js";
import { nameSubject } from "../../views/offers.js";
import { editButtons, mergeInto, pickTopic, turnTopicPage } from "../../views/topics/buttons.js";
import type { EditName } from "../../views/topics/edited.js";
import { editedView } from "../../views/topics/edited.js";
import {
  cardsAddedView,
  cardsFoundView,
  topicListView,
  topicsAddedView,
  whichTopicView,
} from "../../views/topics/list.js";
import type { CommandCall } from "../define.js";
import { type Command, defineCommand, type Feature, onPress } from "../define.js";
import { beginImport } from "../import/import.js";
import { TOPIC_OPTION } from "../options.js";
import { promptActions } from "../questions/prompt.js";
import { offerStarters, starterActions, starterCommand } from "../starters/starters.js";
import { EDITS } from "./edits.js";

const MOST_CARDS_FOUND = 15;

/** An edit that waits to be told which topic was meant. */
const pendingEdits = draftsOf<{ edit: EditName; values: string[] }>("edit");

function applyToNamed(call: CommandCall, edit: EditName, text: string, values: string[]): Reply {
  const { context, t } = call;
  const { takesMany, apply } = EDITS[edit];
  const ids = takesMany ? lookUpPart(context, text).map(({ id }) => id) : [];
  if (ids.length > 0) return apply(call, ids, values, true);
  const found = lookUpTopic(context, text, edit === "restore" ? "archived" : "active");
  if (found.kind === "found") return apply(call, [found.topic.id], values);
  const draftId = pendingEdits.keep(context, { edit, values });
  return whichTopicView(found, (label, { id }) => pickTopic.button(label, { draftId, topicId: id }), t);
}

function editCommand(name: EditName): Command {
  const { description, example, takesMany, suggest = TOPIC_OPTION.suggest, options } = EDITS[name];
  const topic = { ...TOPIC_OPTION, suggest, ...(takesMany && { description: message("topics.option.topicOrPart") }) };
  return defineCommand<string>({
    name,
    description,
    example,
    options: { topic, ...options },
    run: (call, { topic: text = "", ...values }) => applyToNamed(call, name, text, Object.values(values)),
  });
}

export const topics: Feature = {
  name: "topics",
  description: message("topics.description"),
  example: message("topics.list.example"),
  implied: "list",
  subcommands: [
    defineCommand({
      name: "list",
      description: message("topics.list.description"),
      example: message("topics.list.example"),
      options: { subject: { description: message("topics.list.option") } },
      run: ({ context, t }, { subject }) => {
        const filter = attempt(() => filterForPart(context, subject));
        if (!(filter instanceof Refusal)) return topicListView(listTopics(context, filter), 0, t);
        const cards = cardsHolding(context, subject, MOST_CARDS_FOUND);
        if (cards.length === 0) throw filter;
        return cardsFoundView(subject, cards, t);
      },
    }),
    defineCommand({
      name: "add",
      description: message("topics.add.description"),
      example: message("topics.add.example"),
      options: {
        names: {
          description: message("topics.add.option"),
          isRequired: true,
          ask: {
            question: message("topics.add.question"),
            example: message("topics.add.answer"),
            isLong: true,
            isFreeText: true,
          },
        },
      },
      work: (_, { names = "" }) => (needsPreview(names) ? "heavy" : "history"),
      run: (call, { names }) => {
        if (needsPreview(names)) return beginImport(call, names);
        const starters = offerStarters(call, names);
        if (starters) return starters;
        const { context, t } = call;
        const cards = readTypedCards(names);
        if (cards) return cardsAddedView(addCards(context, cards), t);
        const added = addTopics(context, readPathList(names));
        return topicsAddedView(added, findAdded(context, added.added.length), adviceFor(context), t);
      },
    }),
    starterCommand,
    ...(Object.keys(EDITS) as EditName[]).map(editCommand),
  ],
  actions: [
    ...starterActions,
    ...promptActions,
    onPress(nameSubject, ({ context, t }, added, name) => ({
      ...editedView("move", placeAdded(context, added, readName(name)), t),
      replaces: false,
    })),
    onPress(turnTopicPage, ({ context, t }, { page, ...filter }) =>
      replacing(topicListView(listTopics(context, filter), page, t)),
    ),
    // The topic's page stays, with its picture.
    ...Object.entries(editButtons).map(([name, kind]) =>
      onPress(kind, (call, { topicId }, answer) => ({
        ...EDITS[name as EditName].apply(call, [topicId], [answer]),
        replaces: false,
      })),
    ),
    onPress(mergeInto, ({ context, t }, { id, keptId }) => editedView("merge", mergeTopics(context, id, keptId), t)),
    onPress(pickTopic, async (call, { draftId, topicId }) => {
      const pending = pendingEdits.find(call.context, draftId)?.content;
      if (!pending) return outdatedView(call.t);
      // The edit comes first, as the first change that is stored uses up the request's event.
      const reply = await EDITS[pending.edit].apply(call, [topicId], pending.values);
      pendingEdits.take(call.context, draftId);
      return reply;
    }),
  ],
};
