import { nameKey, pathKey, slugOf } from "../../parsing/names.js";
import type { TopicDetails } from "../../store/topics.js";
import { addTopic, type Change, claimSlug, editTopic } from "../changes/change.js";
import type { Topic } from "../student/context.js";
import { allTopics } from "../student/records.js";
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
  const { topics: incoming, hasLooseNames = false } = bundle;
  const own = allTopics(change.context).map((topic) => ({
    topic,
    subject: nameKey(topic.subject),
    section: nameKey(topic.section),
  }));
  const bySlug = indexBy(own, ({ slug }) => [slug]);
  const byPath = indexBy(own, (topic) => [pathKey(topic)]);
  const byName = indexBy(own, (topic) => [topic.nameKey]);
  const byLooseName = indexBy(own, ({ slug, name }) => (hasLooseNames ? [looseKey(slug), looseKey(name)] : []));
  const isRenamed = ({ topic }: Placed): boolean => topic.slug !== slugOf(topic.name);

  // Every sure match is made before any that is only likely.
  const searches: ((wanted: IncomingTopic) => Placed[])[] = [
    (wanted) => byPath(pathKey(wanted)),
    (wanted) =>
      bySlug(wanted.slug ?? "").filter(({ topic }) => isJustAnId(wanted) || topic.nameKey === nameKey(wanted.name)),
    (wanted) => byName(nameKey(wanted.name)),
    (wanted) => byLooseName(looseKey(wanted.name)),
    (wanted) => bySlug(wanted.slug ?? slugOf(wanted.name)).filter(isRenamed),
  ];
  const matches = new Map<IncomingTopic, Topic>();
  const taken = new Set<Topic>();
  for (const search of searches) {
    for (const wanted of incoming) {
      if (matches.has(wanted)) continue;
      const [subject, section] = [nameKey(wanted.subject), nameKey(wanted.section)];
      const { topic } =
        search(wanted).find(
          (each) => agree(subject, each.subject) && agree(section, each.section) && !taken.has(each.topic),
        ) ?? {};
      if (!topic) continue;
      matches.set(wanted, topic);
      taken.add(topic);
    }
  }

  const place = createPlacer(change.context);
  return incoming.map((wanted) => {
    const { entries: _, ...details } = { ...wanted, ...place(wanted) };
    const topic = matches.get(wanted);
    if (topic)
      amend(change, topic, {
        ...patchFor(topic, details, manner),
        ...(hasLooseNames && betterNames(change, topic, details)),
      });
    return [wanted, topic ?? addTopic(change, { ...details, isKnown: areKnown || (details.isKnown ?? false) })];
  });
}

function isJustAnId({ name, slug }: Pick<IncomingTopic, "name" | "slug">): boolean {
  return name === slug;
}

function agree(given: string, stored: string): boolean {
  return !given || !stored || given === stored;
}

type Given = Omit<IncomingTopic, "entries">;

function patchFor(topic: Topic, given: Given, manner: Manner): Partial<TopicDetails> {
  const combined = combinedDetails(topic, { ...topic, ...given });
  if (manner === "joins") return combined;
  const { prompt = null, answer = null, notBeforeDay = null } = given;
  const takesNote =
    topic.prompt === null || (topic.prompt === prompt && (topic.answer === null || manner === "corrects"));
  return {
    ...combined,
    isArchived: topic.isArchived,
    prompt: takesNote ? prompt : topic.prompt,
    answer: takesNote ? (answer ?? topic.answer) : topic.answer,
    notBeforeDay: manner === "corrects" && !topic.progress ? notBeforeDay : topic.notBeforeDay,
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
