import { nameKey, slugOf } from "../../parsing/names.js";
import type { TopicDetails } from "../../store/topics.js";
import { addTopic, type Change, claimSlug, editTopic } from "../change.js";
import { combinedDetails, pathKey } from "../edit-topics.js";
import { createPlacer } from "../find-topics.js";
import { allTopics, type Topic } from "../visit.js";
import type { Bundle, IncomingTopic } from "./bundle.js";

const looseKey = (name: string): string => nameKey(name).replace(/[-_]/g, "");

function indexBy(topics: Topic[], keysOf: (topic: Topic) => string[]): (key: string) => Topic[] {
  const index = new Map<string, Topic[]>();
  for (const topic of topics) {
    for (const key of new Set(keysOf(topic))) if (!index.get(key)?.push(topic)) index.set(key, [topic]);
  }
  return (key) => index.get(key) ?? [];
}

/** The student's topic for each of the bundle's, added where there is none. No two get the same one. */
export function matchTopics(
  change: Change,
  { topics: incoming, hasLooseNames }: Bundle,
  areKnown: boolean,
): [IncomingTopic, Topic][] {
  const own = allTopics(change.visit);
  const bySlug = indexBy(own, ({ slug }) => [slug]);
  const byPath = indexBy(own, (topic) => [pathKey(topic)]);
  const byName = indexBy(own, (topic) => [topic.nameKey]);
  const byLooseName = indexBy(own, ({ slug, name }) => (hasLooseNames ? [looseKey(slug), looseKey(name)] : []));
  const agree = (given: string, stored: string): boolean => !given || !stored || nameKey(given) === nameKey(stored);
  const fitting = (wanted: IncomingTopic, topics: Topic[]): Topic[] =>
    topics.filter(({ subject, section }) => agree(wanted.subject, subject) && agree(wanted.section, section));

  // Every sure match is made before any that is only likely.
  const searches: ((wanted: IncomingTopic) => Topic[])[] = [
    (wanted) => byPath(pathKey(wanted)),
    (wanted) =>
      fitting(wanted, bySlug(wanted.slug ?? "")).filter(
        ({ name }) => isJustAnId(wanted) || nameKey(name) === nameKey(wanted.name),
      ),
    (wanted) => fitting(wanted, byName(nameKey(wanted.name))),
    (wanted) => fitting(wanted, byLooseName(looseKey(wanted.name))),
  ];
  const matches = new Map<IncomingTopic, Topic>();
  const taken = new Set<Topic>();
  for (const search of searches) {
    for (const wanted of incoming) {
      const topic = matches.has(wanted) ? undefined : search(wanted).find((candidate) => !taken.has(candidate));
      if (!topic) continue;
      matches.set(wanted, topic);
      taken.add(topic);
    }
  }

  const place = createPlacer(change.visit);
  return incoming.map((wanted) => {
    const { entries: _, ...details } = { ...wanted, ...place(wanted) };
    const topic = matches.get(wanted);
    if (topic) fillIn(change, topic, details, hasLooseNames);
    return [wanted, topic ?? addTopic(change, { ...details, isKnown: areKnown || (details.isKnown ?? false) })];
  });
}

function isJustAnId({ name, slug }: Pick<IncomingTopic, "name" | "slug">): boolean {
  return name === slug;
}

/** A file adds what a topic lacks and overwrites nothing, so files give one result in any order. */
function fillIn(change: Change, topic: Topic, given: Omit<IncomingTopic, "entries">, hasLooseNames = false): void {
  const patch: Partial<TopicDetails> = combinedDetails(topic, { ...topic, ...given });
  patch.isArchived = topic.isArchived;
  if (hasLooseNames && isJustAnId(topic) && !isJustAnId(given)) patch.name = given.name;
  if (
    hasLooseNames &&
    given.slug &&
    given.slug !== topic.slug &&
    topic.slug === slugOf(topic.name) &&
    !isJustAnId(topic)
  ) {
    patch.slug = claimSlug(change, given.slug);
  }
  if (Object.entries(patch).some(([key, value]) => topic[key as keyof Topic] !== value))
    editTopic(change, topic, patch);
}
