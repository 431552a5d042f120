import type { TopicPath } from "../../parsing/names.js";
import { nameKey, pathKey, slugOf } from "../../parsing/names.js";
import { firstQuestionOf, impliedCardKey, isWordKey } from "../../parsing/questions.js";
import type { TopicDetails } from "../../store/topics.js";
import { addTopic, type Change, claimSlug, editTopic } from "../changes/change.js";
import { addQuestions, questionsOf } from "../questions/bank.js";
import type { Topic } from "../student/context.js";
import { allTopics, ordinaryTopics } from "../student/records.js";
import { combinedDetails } from "../topics/edit.js";
import { createPlacer } from "../topics/find.js";
import type { Bundle, IncomingTopic } from "./bundle.js";

const looseKey = (name: string): string => nameKey(name).replace(/[-_]/g, "");

/** How a bundle bears on a topic that the student has already. */
export type Manner =
  /** Adds what the topic lacks, and overwrites nothing. */
  | "fills in"
  /** A teacher's list: also brings a corrected answer, or a moved teaching date. */
  | "corrects"
  /** The student's own other account: where the two differ, both are kept. */
  | "joins";

/** Keys are worked out once, as thousands of topics may share a name. */
interface Placed {
  topic: Topic;
  subject: string;
  section: string;
}

type Search = (wanted: IncomingTopic) => Placed[];

function indexBy(placed: Placed[], keysOf: (topic: Topic) => string[]): (key: string) => Placed[] {
  const index = new Map<string, Placed[]>();
  for (const each of placed) {
    for (const key of new Set(keysOf(each.topic))) if (!index.get(key)?.push(each)) index.set(key, [each]);
  }
  return (key) => index.get(key) ?? [];
}

/** The student's topic for each of the bundle's, added where there is none. No two get the same one. */
export function matchTopics(
  change: Change,
  bundle: Bundle,
  manner: Manner,
  areKnown: boolean,
): [IncomingTopic, Topic][] {
  const { hasLooseNames = false, correctsCards = false } = bundle;
  const incoming = (correctsCards ? withoutOwnQuestions(change, bundle.topics) : bundle.topics).map((topic) =>
    topic.cardKey === undefined && !topic.questions ? { ...topic, cardKey: impliedCardKey(topic) } : topic,
  );
  const own = allTopics(change.context).map((topic) => ({
    topic,
    subject: nameKey(topic.subject),
    section: nameKey(topic.section),
  }));
  const bySlug = indexBy(own, ({ slug }) => [slug]);
  const byPath = indexBy(own, (topic) => [pathKey(topic)]);
  const byName = indexBy(own, (topic) => [topic.nameKey]);
  const byLooseName = indexBy(own, ({ slug, name }) => (hasLooseNames ? [looseKey(slug), looseKey(name)] : []));
  const byCardKey = indexBy(own, ({ cardKey }) => (cardKey ? [cardKey] : []));
  const byFront = indexBy(own, ({ cardKey, prompt }) => (cardKey && prompt ? [prompt] : []));
  const isRenamed = ({ topic }: Placed): boolean => topic.slug !== slugOf(topic.name);

  // Every sure match is made before any that is only likely.
  const topicSearches: Search[] = [
    (wanted) => byPath(pathKey(wanted)),
    (wanted) =>
      bySlug(wanted.slug ?? "").filter(({ topic }) => isJustAnId(wanted) || topic.nameKey === nameKey(wanted.name)),
    (wanted) => byName(nameKey(wanted.name)),
    (wanted) => byLooseName(looseKey(wanted.name)),
    (wanted) => bySlug(wanted.slug ?? slugOf(wanted.name)).filter(isRenamed),
  ];
  const searches: Search[] = [
    ({ cardKey }) => byCardKey(cardKey ?? ""),
    // The same card may come by another road, as Anki's text export after its package.
    ({ cardKey, prompt, answer }) =>
      byFront((cardKey && prompt) || "").filter(
        ({ topic }) => topic.answer === answer || isWordKey(cardKey ?? "") || isWordKey(topic.cardKey ?? ""),
      ),
    // A card is found by name only for its marks, or for the files of a system that knows no cards.
    ...topicSearches.map(
      (search): Search =>
        (wanted) =>
          wanted.cardKey
            ? []
            : search(wanted).filter(
                ({ topic }) => !topic.cardKey || wanted.entries.length > 0 || wanted.slug === topic.slug,
              ),
    ),
  ];
  const matches = new Map<IncomingTopic, Topic>();
  const taken = new Set<Topic>();
  for (const search of searches) {
    for (const wanted of incoming) {
      if (matches.has(wanted)) continue;
      const [subject, section] = [nameKey(wanted.subject), nameKey(wanted.section)];
      // A key of Anki's holds wherever the card has moved.
      const isPlaced = (each: Placed): boolean =>
        (wanted.cardKey && wanted.cardKey === each.topic.cardKey && !isWordKey(wanted.cardKey)) ||
        (agree(subject, each.subject) && agree(section, each.section));
      const { topic } = search(wanted).find((each) => isPlaced(each) && !taken.has(each.topic)) ?? {};
      if (!topic) continue;
      matches.set(wanted, topic);
      taken.add(topic);
    }
  }

  const place = createPlacer(change.context);
  // A front such as 9708.1.1 is no syllabus code.
  const placeCard = (card: IncomingTopic): TopicPath => ({ ...place({ ...card, name: "" }), name: card.name });
  return incoming.map((wanted) => {
    const {
      entries: _,
      questions: __,
      ...details
    } = { ...wanted, ...(wanted.cardKey ? placeCard(wanted) : place(wanted)) };
    const topic = matches.get(wanted);
    if (!topic)
      return [wanted, addTopic(change, { ...details, bankSize: 0, isKnown: areKnown || (details.isKnown ?? false) })];
    const isCorrected = topic.cardKey !== null && Boolean(wanted.cardKey) && (correctsCards || manner === "corrects");
    amend(change, topic, {
      ...patchFor(topic, details, manner),
      ...(hasLooseNames && betterNames(change, topic, details)),
      ...(isCorrected && cardCorrection(topic, details)),
    });
    // A card takes no second question, and filling in adds no second answer.
    const takesQuestion =
      topic.prompt === wanted.prompt ? topic.answer === null || manner !== "fills in" : topic.cardKey === null;
    if (takesQuestion) addQuestions(change, topic, firstQuestionOf(wanted), manner === "corrects");
    return [wanted, topic];
  });
}

/** A topic's questions go to Anki as cards, and may come back so. */
function withoutOwnQuestions({ context }: Change, topics: IncomingTopic[]): IncomingTopic[] {
  if (!topics.some(({ cardKey }) => cardKey)) return topics;
  const sidesOf = ({ prompt, answer }: Partial<Pick<Topic, "prompt" | "answer">>): string => `${prompt}\0${answer}`;
  const own = new Set(ordinaryTopics(context).flatMap((topic) => questionsOf(context, topic).map(sidesOf)));
  return topics.filter((topic) => !topic.cardKey || topic.entries.length > 0 || !own.has(sidesOf(topic)));
}

function isJustAnId({ name, slug }: Pick<IncomingTopic, "name" | "slug">): boolean {
  return name === slug;
}

function agree(given: string, stored: string): boolean {
  return !given || !stored || given === stored;
}

type Given = Omit<IncomingTopic, "entries" | "questions">;

function patchFor(topic: Topic, given: Given, manner: Manner): Partial<TopicDetails> {
  const combined = combinedDetails(topic, { ...topic, ...given });
  if (manner === "joins") return combined;
  const notBeforeDay = manner === "corrects" && !topic.progress ? (given.notBeforeDay ?? null) : topic.notBeforeDay;
  return { ...combined, isArchived: topic.isArchived, notBeforeDay };
}

/** A card that the student has archived stays so, and one that the file places nowhere stays where it is. */
function cardCorrection(
  card: Topic,
  { name, subject, section, prompt, answer, wrongChoices = null, isArchived }: Given,
): Partial<TopicDetails> {
  return {
    name,
    prompt,
    answer,
    wrongChoices,
    isArchived: card.isArchived || isArchived === true,
    ...(subject && { subject, section }),
  };
}

/** One of the tracker's files has a topic's id and another its name, and they may come in either order. */
function betterNames(change: Change, topic: Topic, given: Given): Partial<TopicDetails> {
  if (isJustAnId(topic)) return isJustAnId(given) ? {} : { name: given.name };
  const hasMadeUpId = topic.slug === slugOf(topic.name);
  return given.slug && given.slug !== topic.slug && hasMadeUpId ? { slug: claimSlug(change, given.slug) } : {};
}

function amend(change: Change, topic: Topic, patch: Partial<TopicDetails>): void {
  if (Object.entries(patch).some(([key, value]) => topic[key as keyof Topic] !== value))
    editTopic(change, topic, patch);
}
