import { cardName, formatCardKey, isKnownByFront } from "../../parsing/cards.js";
import type { TopicPath } from "../../parsing/names.js";
import { nameKey, pathKey, slugOf } from "../../parsing/names.js";
import type { Sides } from "../../parsing/questions.js";
import { pairQuestions } from "../../planning/question-pairs.js";
import type { TopicDetails } from "../../store/topics.js";
import type { StudentContext, Topic } from "../core/context.js";
import type { Change } from "../core/journal.js";
import { betweenStages, endStageIfDue } from "../core/journal.js";
import { readTopics, readTopicsAndCards } from "../core/records.js";
import { addTopic, claimSlug, editTopic } from "../core/writes.js";
import type { Manner } from "../questions/bank.js";
import { readQuestions } from "../questions/bank.js";
import { createPlacer } from "../syllabus/find.js";
import { combinedDetails } from "../topics/edit.js";
import type { Bundle, IncomingTopic } from "./bundle.js";

const looseKey = (name: string): string => nameKey(name).replace(/[-_]/g, "");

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
  const { context } = change;
  const { hasLooseNames = false } = bundle;
  const [incoming, matches, place] = betweenStages(change, () => {
    const wanted = manner === "corrects" ? withoutOwnQuestions(context, bundle.topics) : bundle.topics;
    return [wanted, findMatches(context, wanted, bundle), createPlacer(context)] as const;
  });
  // A front such as 9708.1.1 is no syllabus code.
  const placeCard = (card: IncomingTopic): TopicPath => ({ ...place({ ...card, name: "" }), name: card.name });
  return incoming.map((wanted) => {
    const { entries, questions, ...details } = {
      ...wanted,
      ...(wanted.kind === "card" ? placeCard(wanted) : place(wanted)),
    };
    endStageIfDue(change);
    const topic = matches.get(wanted);
    if (!topic) return [wanted, addTopic(change, { ...details, isKnown: areKnown || (details.isKnown ?? false) })];
    amend(change, topic, {
      ...patchFor(topic, details, manner),
      ...(hasLooseNames && betterNames(change, topic, details)),
      ...(manner === "corrects" && wanted.kind === "card" && cardCorrection(topic, details)),
    });
    return [wanted, topic];
  });
}

function findMatches(
  context: StudentContext,
  incoming: IncomingTopic[],
  { hasLooseNames = false, isLaterPart }: Bundle,
): Map<IncomingTopic, Topic> {
  const own = readTopicsAndCards(context, "with archived").map((topic) => ({
    topic,
    subject: nameKey(topic.subject),
    section: nameKey(topic.section),
  }));
  const matches = new Map<IncomingTopic, Topic>();
  const taken = new Set<Topic>();
  const match = (wanted: IncomingTopic, topic: Topic): unknown => matches.set(wanted, topic) && taken.add(topic);
  const isPlaced = (wanted: IncomingTopic, { subject, section }: Placed): boolean =>
    isLaterPart
      ? nameKey(wanted.subject) === subject && nameKey(wanted.section) === section
      : agree(nameKey(wanted.subject), subject) && agree(nameKey(wanted.section), section);

  const isSameCard = ({ questions }: IncomingTopic, { topic }: Placed): boolean =>
    !isLaterPart || questions?.[0]?.answer === topic.onlyQuestion?.answer;
  const cards = incoming.filter(({ kind }) => kind === "card");
  const byCardKey = indexBy(own, (topic) => [formatCardKey(topic) ?? []].flat());
  for (const wanted of cards) {
    // A key of Anki's holds wherever the card has moved.
    const found = byCardKey(formatCardKey(wanted) ?? "").find(
      (each) =>
        !taken.has(each.topic) && (!isKnownByFront(wanted) || (isPlaced(wanted, each) && isSameCard(wanted, each))),
    );
    if (found) match(wanted, found.topic);
  }

  // The same card may come by another road, as Anki's text export after its package, or with a choice corrected.
  const unmatched = cards.flatMap((wanted) =>
    matches.has(wanted) || isLaterPart ? [] : (wanted.questions ?? []).map((question) => ({ ...question, wanted })),
  );
  const fronts = new Set(unmatched.map(({ prompt }) => prompt));
  const alike = own
    .filter(({ topic }) => topic.kind === "card" && !taken.has(topic) && fronts.has(topic.onlyQuestion?.prompt ?? ""))
    .flatMap((placed) => readQuestions(context, placed.topic).map((question) => ({ ...question, placed })));
  const pairs = pairQuestions(
    alike,
    unmatched,
    ({ placed, answer }, { wanted, answer: given }) =>
      isPlaced(wanted, placed) && (answer === given || isKnownByFront(wanted) || isKnownByFront(placed.topic)),
  );
  for (const [{ wanted }, { placed }] of pairs) match(wanted, placed.topic);

  const topics = incoming.filter(({ kind }) => kind !== "card");
  for (const search of topics.length > 0
    ? searchesAmong(own, hasLooseNames).slice(0, isLaterPart ? 1 : undefined)
    : []) {
    for (const wanted of topics.filter((each) => !matches.has(each))) {
      const found = search(wanted).find(
        (each) => !taken.has(each.topic) && isPlaced(wanted, each) && mayStandFor(each.topic, wanted),
      );
      if (found) match(wanted, found.topic);
    }
  }
  return matches;
}

/** Every sure match is made before any that is only likely. */
function searchesAmong(own: Placed[], hasLooseNames: boolean): Search[] {
  const bySlug = indexBy(own, ({ slug }) => [slug]);
  const byPath = indexBy(own, (topic) => [pathKey(topic)]);
  const byName = indexBy(own, (topic) => [topic.nameKey]);
  const byLooseName = indexBy(own, ({ slug, name }) => (hasLooseNames ? [looseKey(slug), looseKey(name)] : []));
  const isRenamed = ({ topic }: Placed): boolean => topic.slug !== slugOf(topic.name);
  return [
    (wanted) => byPath(pathKey(wanted)),
    (wanted) =>
      bySlug(wanted.slug ?? "").filter(({ topic }) => isJustAnId(wanted) || topic.nameKey === nameKey(wanted.name)),
    (wanted) => byName(nameKey(wanted.name)),
    (wanted) => byLooseName(looseKey(wanted.name)),
    (wanted) => bySlug(wanted.slug ?? slugOf(wanted.name)).filter(isRenamed),
  ];
}

/** A card is found by name only for the marks or ids of a file that knows no cards, and takes no second question. */
function mayStandFor(topic: Topic, { kind, entries, slug, questions = [] }: IncomingTopic): boolean {
  if (topic.kind === "topic") return true;
  const isItsOwn = questions.length <= 1 && questions.every(({ prompt }) => cardName(prompt) === topic.name);
  return kind === undefined && (entries.length > 0 || slug === topic.slug) && isItsOwn;
}

/** A topic's questions go to Anki as cards, and may come back so. */
function withoutOwnQuestions(context: StudentContext, topics: IncomingTopic[]): IncomingTopic[] {
  if (!topics.some(({ kind }) => kind === "card")) return topics;
  const keyOf = ({ prompt, answer }: Sides): string => `${prompt}\0${answer}`;
  const own = new Set(
    readTopics(context, "with archived").flatMap((topic) => readQuestions(context, topic).map(keyOf)),
  );
  return topics.filter(
    ({ kind, entries, questions = [] }) =>
      kind !== "card" || entries.length > 0 || !questions.some((one) => own.has(keyOf(one))),
  );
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
  return manner === "joins"
    ? combined
    : { ...combined, isArchived: topic.isArchived, note: topic.note ?? given.note ?? null };
}

/** A card that the student has archived stays so, and one that the file places nowhere stays where it is. */
function cardCorrection(card: Topic, { subject, section, isArchived }: Given): Partial<TopicDetails> {
  return { isArchived: card.isArchived || isArchived === true, ...(subject && { subject, section }) };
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
