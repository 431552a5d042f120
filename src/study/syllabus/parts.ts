import { refusal, textRefusal } from "../../core/refusal.js";
import { clip, excerpt } from "../../core/text.js";
import { mayMean, nameKey, partName, typedKey } from "../../parsing/names.js";
import type { Section } from "../../planning/topic.js";
import type { StudentContext, Topic } from "../core/context.js";
import { readPlaces, readTopics, topicById } from "../core/records.js";

/** A subject, a section of one subject, or the sections of one name in every subject. */
export interface Part {
  subject?: string;
  section?: string;
  /** Short enough for a button, which a name may not be: the kind of part, and one of its topics. */
  key: string;
}

export const EVERYTHING: Part = { key: "" };

const SHORTEST_ABBREVIATION = 3;

const toSubject = ({ id, subject }: Topic): Part => ({ subject, key: `s${id}` });
const toSection = ({ id, subject, section }: Topic): Part => ({ subject, section, key: `c${id}` });
const sectionsNamedLike = ({ id, section }: Topic): Part => ({ section, key: `n${id}` });

export function isIn(part: Part, { subject, section }: Section): boolean {
  return (part.subject ?? subject) === subject && (part.section ?? section) === section;
}

export function topicsInPart(context: StudentContext, part: Part): Topic[] {
  return readTopics(context).filter((topic) => isIn(part, topic));
}

/** Everything, once the key's topic has gone. */
export function partWithKey(context: StudentContext, key: string): Part {
  const topic = topicById(context, Number(key.slice(1)));
  const partOf = { s: toSubject, c: toSection, n: sectionsNamedLike }[key.charAt(0)];
  return topic && partOf ? partOf(topic) : EVERYTHING;
}

function distinct(parts: Part[]): Part[] {
  return [...new Map(parts.map((part) => [partName(part), part])).values()];
}

export function subjectNames(placed: readonly { subject: string }[]): string[] {
  return [...new Set(placed.map(({ subject }) => subject))].filter(Boolean);
}

export function subjectsAmong(topics: readonly Topic[]): Part[] {
  return distinct(topics.filter(({ subject }) => subject).map(toSubject));
}

export function sectionsAmong(topics: readonly Topic[]): Part[] {
  return distinct(topics.filter(({ section }) => section).map(toSection));
}

/** `Biology`, `Cells`, `Biology > Cells` or `biology cells`. */
export function partNamed(topics: readonly Topic[], text: string): Part | undefined {
  const keyOf = (name: string): string => typedKey(name.replaceAll(">", " "));
  const wanted = keyOf(text);
  return candidates(topics).find((part) => keyOf(partName(part)) === wanted);
}

function candidates(topics: readonly Topic[]): Part[] {
  return [...subjectsAmong(topics), ...sectionNamesAmong(topics), ...sectionsAmong(topics)];
}

const sectionNamesAmong = (topics: readonly Topic[]): Part[] =>
  distinct(topics.filter(({ section }) => section).map(sectionsNamedLike));

/** Those that `Bio` or `Chemsitry` may stand for. */
export function partsLike(parts: readonly Part[], text: string): Part[] {
  const typed = typedKey(text);
  return parts.filter((part) => {
    const key = nameKey(partName(part));
    return (typed.length >= SHORTEST_ABBREVIATION && key.startsWith(typed)) || mayMean(typed, key);
  });
}

/** A reply names the part that it shows, so a near miss can be taken as meant. No text means everything. */
export function readPart(topics: readonly Topic[], text: string): Part {
  if (!text.trim()) return EVERYTHING;
  const named = partNamed(topics, text);
  if (named) return named;
  const subjects = partsLike(subjectsAmong(topics), text);
  const sections = sectionNamesAmong(topics);
  const near = subjects.length > 0 ? subjects : partsLike(sections, text);
  if (near[0] && near.length === 1) return near[0];
  const typed = excerpt(text);
  if (near.length > 1) throw refusal("part.ambiguous", { text: typed, names: namesOf(near) });
  const own = [...subjectsAmong(topics), ...sections];
  if (own.length === 0) throw textRefusal("part.none", text);
  throw refusal("part.unknown", { text: typed, names: namesOf(own) });
}

/** A deck of cards is a part too. */
export function readActivePart(context: StudentContext, text: string): Part {
  return text.trim() ? readPart(readPlaces(context, "active"), text) : EVERYTHING;
}

function namesOf(parts: Part[]): string {
  return clip(parts.map(partName).join(", "), 300);
}

export function suggestParts(context: StudentContext, typed: string): string[] {
  const topics = readTopics(context);
  return [...subjectsAmong(topics), ...sectionsAmong(topics)]
    .map(partName)
    .filter((name) => nameKey(name).includes(typedKey(typed)))
    .slice(0, 25);
}
