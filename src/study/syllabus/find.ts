import { getOrAdd } from "../../core/lists.js";
import { unlessRefused } from "../../core/refusal.js";
import { tidy, withoutAccents } from "../../core/text.js";
import { cardName } from "../../parsing/cards.js";
import {
  holdsName,
  isSameName,
  isSyllabusCode,
  mayMean,
  nameKey,
  pathText,
  placedByCode,
  readPath,
  type TopicPath,
  typedKey,
} from "../../parsing/names.js";
import { searchCards } from "../../store/cards.js";
import { cachedRead } from "../core/cached-read.js";
import type { StudentContext, Topic } from "../core/context.js";
import { dbOf } from "../core/database.js";
import { readCandidates, readPlaces, readTopics, topicById } from "../core/records.js";

const MOST_NEAR_MISSES = 4;
const MOST_SUGGESTIONS = 25;

function isWithin(topic: Topic, { subject, section }: TopicPath): boolean {
  const isSame = (typed: string, stored: string): boolean => !typed || isSameName(typed, stored);
  // `Bonding > Ionic` names a section where a subject would stand.
  return (
    (isSame(subject, topic.subject) && isSame(section, topic.section)) || (!section && isSame(subject, topic.section))
  );
}

/** Reading one message asks about the same name several times. */
const foundByText = cachedRead(
  ["topics"],
  () => new Map<string, readonly Topic[]>(),
  ({ student }: StudentContext) => student.id,
);

/** Every topic that `text` names exactly. The same name may stand in several subjects. */
export function topicsNamed(context: StudentContext, text: string): readonly Topic[] {
  return getOrAdd(foundByText(context), text, () => findNamed(context, text));
}

function findNamed(context: StudentContext, text: string): Topic[] {
  const wholeKey = typedKey(text);
  const ordinary = readTopics(context, "with archived").filter((topic) => topic.nameKey === wholeKey);
  const whole = ordinary.length > 0 ? ordinary : cardsNamed(context, text);
  if (whole.length === 0 && isSyllabusCode(wholeKey))
    return readCandidates(context, wholeKey).filter(({ slug }) => slug === wholeKey);
  if (whole.length > 0 || !text.includes(">")) return preferActive(whole);
  const path = unlessRefused(() => readPath(text));
  return path ? topicsAt(readCandidates(context, nameKey(path.name)), path) : [];
}

/** `Essen` and `essen` are two cards, so a front that is spelt exactly so comes first. */
function cardsNamed(context: StudentContext, text: string): Topic[] {
  const name = cardName(text);
  const key = nameKey(name);
  const alike = readCandidates(context, key).filter((card) => card.kind === "card" && card.nameKey === key);
  const exact = alike.filter(({ onlyQuestion }) => tidy(onlyQuestion?.prompt ?? "") === tidy(text));
  return exact.length > 0 ? exact : alike;
}

/** Cards with the text on either side, shortest first. */
export function cardsHolding(context: StudentContext, text: string, most: number): Topic[] {
  const plain = tidy(text);
  const ids = plain ? searchCards(dbOf(context), context.student.id, plain, nameKey(plain), most) : [];
  return ids.flatMap((id) => topicById(context, id) ?? []);
}

export function topicsAt(topics: readonly Topic[], path: TopicPath): Topic[] {
  const key = nameKey(path.name);
  const found = topics.filter((topic) => topic.nameKey === key && isWithin(topic, path));
  const sectionless = path.subject && !path.section ? found.filter(({ section }) => !section) : [];
  return preferActive(sectionless.length > 0 ? sectionless : found);
}

function preferActive(topics: Topic[]): Topic[] {
  const active = topics.filter(({ isArchived }) => !isArchived);
  return active.length > 0 ? active : topics;
}

/** Topics that `path` may have been meant for, closest first. */
export function nearMisses(context: StudentContext, path: TopicPath): Topic[] {
  const key = nameKey(path.name);
  const typed = withoutAccents(key);
  const resembles = (topic: Topic): boolean => {
    const own = withoutAccents(topic.nameKey);
    return mayMean(typed, own) || (typed.includes(own.slice(0, 3)) && holdsName(path.name, topic.name));
  };
  const distance = (topic: Topic): number => Math.abs(topic.nameKey.length - key.length);
  return readTopics(context)
    .filter((topic) => resembles(topic) && (!topic.subject || isWithin(topic, path)))
    .sort((a, b) => distance(a) - distance(b))
    .slice(0, MOST_NEAR_MISSES);
}

/** The topics of the subject or section that `text` names. */
export function topicsUnder(topics: readonly Topic[], text: string): Topic[] {
  const key = typedKey(text);
  const verdicts = new Map<string, boolean>();
  return topics.filter(({ subject, section }) => {
    const place = `${subject}>${section}`;
    return key !== "" && getOrAdd(verdicts, place, () => [subject, section, place].map(nameKey).includes(key));
  });
}

/** Gives new topics their subject and section in the spelling that the student already uses. */
export function createPlacer(context: StudentContext): (path: TopicPath) => TopicPath {
  return placerAmong(readPlaces(context));
}

export function placerAmong(topics: readonly Topic[]): (path: TopicPath) => TopicPath {
  const spellings = new Map<string, string>();
  const spell = (name: string): string => getOrAdd(spellings, nameKey(name), () => name);
  new Set(topics.flatMap(({ subject, section }) => [subject, section])).forEach(spell);
  return (path) => {
    const { subject, section, name } = placedByCode(path);
    return { subject: spell(subject), section: spell(section), name };
  };
}

/** A topic's name, with its subject where another topic shares the name. */
export function distinctName(context: StudentContext, topic: Topic): string {
  const isNamesake = (other: Topic): boolean => other.nameKey === topic.nameKey && other.id !== topic.id;
  return readTopics(context, "with archived").some(isNamesake) ? pathText(topic) : topic.name;
}

/** Due and recent topics first; with `typed`, only those that contain it or nearly match. */
export function likelyTopics(context: StudentContext, typed: string, most: number): Topic[] {
  const key = typedKey(typed);
  const rank = ({ progress, nameKey: topicKey }: Topic): number =>
    (topicKey.startsWith(key) ? 0 : 2) + (progress && progress.dueDay <= context.today ? 0 : 1);
  return readTopics(context)
    .filter((topic) => !key || nameKey(pathText(topic)).includes(key) || mayMean(key, topic.nameKey))
    .sort((a, b) => rank(a) - rank(b) || b.lastEntryId - a.lastEntryId)
    .slice(0, most);
}

export function suggestTopics(context: StudentContext, typed: string): string[] {
  const topics = likelyTopics(context, typed, MOST_SUGGESTIONS);
  return [...topics, ...cardsHolding(context, typed, MOST_SUGGESTIONS - topics.length)].map((topic) =>
    distinctName(context, topic),
  );
}

export function suggestArchivedTopics(context: StudentContext, typed: string): string[] {
  return [...readTopics(context, "with archived"), ...cardsHolding(context, typed, MOST_SUGGESTIONS)]
    .filter(({ isArchived, name }) => isArchived && name.toLowerCase().includes(typed.toLowerCase()))
    .slice(0, MOST_SUGGESTIONS)
    .map((topic) => distinctName(context, topic));
}
