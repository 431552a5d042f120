import { pageOf } from "../../chat/paging.js";
import type { Button, Line, Reply } from "../../chat/reply.js";
import { BLANK, inRows, isolated, line, strong } from "../../chat/reply.js";
import { excerpt } from "../../core/text.js";
import type { Translator } from "../../language/translator.js";
import { partName } from "../../parsing/names.js";
import type { Topic } from "../../study/student/context.js";
import type { Advice } from "../../study/today/advice.js";
import type { Added } from "../../study/topics/add.js";
import type { Listing } from "../../study/topics/listing.js";
import type { Candidates } from "../../study/topics/look-up.js";
import { addTopicsButton, someNames, topicName, whatsDueButton } from "../common.js";
import { limitOffer, withOffers } from "../offers.js";
import { pageButtons, pageHeading } from "../paging.js";
import { noTopicsView, stateWords } from "../standing.js";
import { undoButtons } from "../undo.js";
import { turnTopicPage } from "./buttons.js";

const TOPICS_PER_PAGE = 15;
const MOST_NAMES = 8;
const MOST_CANDIDATES = 8;

export function topicListView(
  { topics, otherCount, subjectOf, isArchive, partKey, today }: Listing,
  wanted: number,
  t: Translator,
): Reply {
  if (topics.length + otherCount === 0) return noTopicsView(t);
  const page = pageOf(topics, wanted, TOPICS_PER_PAGE, (topic, previous) => {
    const place = partName(topic);
    const heading: Line[] = place && place !== (previous && partName(previous)) ? [BLANK, [strong(place)]] : [];
    return [...heading, line`• ${isolated(topic.name)} · ${stateWords(topic, today, t)}`];
  });
  const heading = t(isArchive ? "topics.list.archivedHeading" : "topics.list.heading", { count: topics.length });
  const otherLabel = t.text(isArchive ? "topics.list.current" : "topics.list.archived", { count: otherCount });
  const others =
    otherCount > 0 ? [turnTopicPage.button(otherLabel, { page: 0, subjectOf, isArchive: 1 - isArchive, partKey })] : [];
  return {
    lines: [pageHeading(heading, page, t), ...page.lines],
    buttons: [
      pageButtons(page, (label, to) => turnTopicPage.button(label, { page: to, subjectOf, isArchive, partKey }), t),
      [addTopicsButton(t), ...others],
    ],
  };
}

export function topicsAddedView({ changeId, added, existing }: Added, advice: Advice, t: Translator): Reply {
  const lines = [
    ...(added.length > 0
      ? [t("topics.add.done", { count: added.length, names: someNames(added, MOST_NAMES, t) })]
      : []),
    ...(existing.length > 0 ? [t("topics.add.already", { names: someNames(existing, MOST_NAMES, t) })] : []),
  ];
  if (changeId === undefined) return { lines };
  const buttons = [[...undoButtons(changeId, t), whatsDueButton(t)]];
  return withOffers({ lines, buttons, acknowledgement: t.text("common.added") }, limitOffer(advice, t));
}

export function whichTopicView(
  candidates: Candidates,
  choose: (label: string, topic: Topic) => Button,
  t: Translator,
): Reply {
  const { topics, areExact, text } = candidates;
  const buttons = topics.slice(0, MOST_CANDIDATES).map((topic) => choose(topicName(topic, candidates), topic));
  return {
    lines: [t(areExact ? "topics.whichOfName" : "topics.didYouMean", { text: excerpt(text) })],
    buttons: inRows(buttons, 2),
  };
}
