import { pageOf } from "../../chat/paging.js";
import type { Button, Line, Reply } from "../../chat/reply.js";
import { BLANK, inRows, isolated, line, strong } from "../../chat/reply.js";
import { present } from "../../core/lists.js";
import { excerpt } from "../../core/text.js";
import type { Translator } from "../../language/translator.js";
import { partName } from "../../parsing/names.js";
import type { Topic } from "../../study/core/context.js";
import type { AddedCards } from "../../study/import/cards.js";
import type { ListFilter, Listing } from "../../study/syllabus/listing.js";
import type { Candidates } from "../../study/syllabus/look-up.js";
import type { Advice } from "../../study/today/advice.js";
import type { Added, JustAdded } from "../../study/topics/add.js";
import { addTopicsButton, andMoreLines, someNames, topicName, whatsDueButton } from "../common.js";
import { limitOffer, subjectOffer, withOffers } from "../offers.js";
import { pageButtons, pageHeading } from "../paging.js";
import { askForQuestions } from "../questions/prompt.js";
import { bothSides } from "../questions/sides.js";
import { noTopicsView, stateWords } from "../standing.js";
import { undoButtons } from "../undo.js";
import { openTopic, turnTopicPage } from "./buttons.js";

const TOPICS_PER_PAGE = 15;
const MOST_NAMES = 8;
const MOST_CANDIDATES = 8;

const cardItem = (card: Topic): Line => line`• ${isolated(bothSides(card.onlyQuestion, 60))}`;

export function topicListView(listing: Listing, wanted: number, t: Translator): Reply {
  const { topics, otherCount, cards, today, ...filter } = listing;
  const { isArchive, isCards } = filter;
  if (topics.length + otherCount + cards.count === 0) return noTopicsView(t);
  const page = pageOf(topics, wanted, TOPICS_PER_PAGE, (topic, previous) => {
    const place = partName(topic);
    const heading: Line[] = place && place !== (previous && partName(previous)) ? [BLANK, [strong(place)]] : [];
    return [
      ...heading,
      line`• ${isolated(topic.kind === "card" ? bothSides(topic.onlyQuestion, 50) : topic.name)} · ${stateWords(topic, today, t)}`,
    ];
  });
  const heading = t(isArchive ? "topics.list.archivedHeading" : isCards ? "card.count" : "topics.list.heading", {
    count: topics.length,
  });
  const isOneSubject = topics.every(({ subject }) => subject === topics[0]?.subject);
  const otherLabel = t.text(isArchive ? "topics.list.current" : "topics.list.archived", { count: otherCount });
  const turnTo = (label: string, to: Partial<ListFilter> & { page?: number }): Button =>
    turnTopicPage.button(label, { ...filter, page: 0, ...to });
  return {
    lines: present([
      (topics.length > 0 || cards.count === 0) && pageHeading(heading, page, t),
      ...page.lines,
      cards.count > 0 && t("card.inList", cards),
    ]),
    buttons: [
      pageButtons(page, (label, to) => turnTo(label, { page: to }), t),
      present([
        addTopicsButton(t),
        !isArchive &&
          !isCards &&
          topics.length > 0 &&
          askForQuestions.button(t.text("prompt.button"), { key: isOneSubject ? `s${topics[0]?.id}` : "" }),
        otherCount > 0 && turnTo(otherLabel, { isArchive: 1 - isArchive }),
        cards.count > 0 && turnTo(t.text("card.listButton", cards), { isCards: 1 }),
      ]),
    ],
  };
}

export function cardsFoundView(text: string, cards: readonly Topic[], t: Translator): Reply {
  const buttons = cards.slice(0, MOST_CANDIDATES).map(({ id: topicId, name }) => openTopic.button(name, { topicId }));
  return { lines: [t("card.found", { text: excerpt(text) }), ...cards.map(cardItem)], buttons: inRows(buttons, 2) };
}

export function cardsAddedView(imported: AddedCards, t: Translator): Reply {
  const { cards, newCards, changeId } = imported;
  const shown = cards.slice(0, MOST_NAMES).map(cardItem);
  return {
    lines: [
      [newCards > 0 ? t.text("card.added", { count: newCards }) : t.text(changeId ? "card.joined" : "card.had")],
      ...shown,
      ...andMoreLines(cards.length - MOST_NAMES, t),
    ],
    buttons: [[...undoButtons(changeId, t), whatsDueButton(t)]],
    acknowledgement: t.text("common.added"),
  };
}

export function topicsAddedView(result: Added, just: JustAdded, advice: Advice, t: Translator): Reply {
  const { changeId, added, existing } = result;
  const namesOf = (topics: Topic[]): Line =>
    someNames(
      topics.map((topic) => ({ name: topicName(topic, result) })),
      MOST_NAMES,
      t,
    );
  const lines = present([
    added.length > 0 && t("topics.add.done", { count: added.length, names: namesOf(added) }),
    existing.length > 0 && t("topics.add.already", { names: namesOf(existing) }),
  ]);
  if (changeId === undefined) return { lines };
  const buttons = [[...undoButtons(changeId, t), whatsDueButton(t)]];
  return withOffers(
    { lines, buttons, acknowledgement: t.text("common.added") },
    subjectOffer(just, t),
    limitOffer(advice, t),
  );
}

export function whichTopicView(
  candidates: Candidates,
  choose: (label: string, topic: Topic) => Button,
  t: Translator,
): Reply {
  const { topics, areExact, text } = candidates;
  const buttons = topics
    .slice(0, MOST_CANDIDATES)
    .map((topic) =>
      choose(topic.kind === "card" ? bothSides(topic.onlyQuestion, 28) : topicName(topic, candidates), topic),
    );
  return {
    lines: [t(areExact ? "topics.whichOfName" : "topics.didYouMean", { text: excerpt(text) })],
    buttons: inRows(buttons, 2),
  };
}
