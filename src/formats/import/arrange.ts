import { identifyByFront, isKnownByFront } from "../../parsing/cards.js";
import type { TopicPath } from "../../parsing/names.js";
import { isSameName, partName } from "../../parsing/names.js";
import { readQuestion } from "../../parsing/questions.js";
import type { Bundle, IncomingTopic } from "../../study/import/bundle.js";
import type { FileAnswers } from "../../study/import/pending.js";
import { incomingCard } from "./cards.js";
import type { FileReading } from "./reading.js";

// These are the student's own changes to what was read, which they make from its preview.

/** Something in a file that can be left out. */
export interface FilePart {
  name: string;
  /** A question's or a card's. */
  answer?: string;
}

/** More would take too many pages to go through. */
const MOST_PARTS = 300;

const isPlainCard = (topic: IncomingTopic): boolean =>
  isKnownByFront(topic) && topic.questions?.[0]?.wrongChoices.length === 0 && !/^$|⟪/.test(topic.questions[0].answer);

export const canReverse = ({ topics }: Bundle): boolean =>
  topics.length > 0 && topics.every((topic) => isPlainCard(topic) && !topic.ordinal);

/** A card and its reverse have one source, so they never come on the same day. */
function withReverses(topics: IncomingTopic[]): IncomingTopic[] {
  const reverses = topics.flatMap((card) => {
    const [question] = card.questions ?? [];
    return question
      ? incomingCard(card, readQuestion(question.answer, question.prompt), identifyByFront(question, 1))
      : [];
  });
  return [...topics, ...reverses];
}

/** An assistant may leave out or reword a heading, and the questions still belong to the topic that they were asked for. */
function placeUnder(topics: IncomingTopic[], intended: readonly TopicPath[]): IncomingTopic[] {
  const [only, another] = intended;
  if (only && !another) return [{ ...only, entries: [], questions: topics.flatMap(({ questions = [] }) => questions) }];
  return topics.map((topic) =>
    topic.kind === "card" ? topic : { ...topic, ...intended.find(({ name }) => isSameName(name, topic.name)) },
  );
}

/** A syllabus is pruned by section, and anything else by its questions, or failing those its topics. */
function findPartsOf(
  { topics }: Bundle,
  { starter }: FileAnswers,
): { parts: FilePart[]; keep: (isKept: (place: number) => boolean) => IncomingTopic[] } {
  const sections = [...new Set(topics.map(partName))];
  const questions = topics.flatMap((topic) => topic.questions ?? []);
  if (sections.length > 1 && (starter || questions.length === 0 || questions.length > MOST_PARTS)) {
    const isOneSubject = topics.every(({ subject, section }) => subject === topics[0]?.subject && section);
    const places = new Map(sections.map((name, place) => [name, place]));
    return {
      parts: sections.map((name) => ({ name: isOneSubject ? name.slice(name.indexOf(" > ") + 3) : name })),
      keep: (isKept) => topics.filter((topic) => isKept(places.get(partName(topic)) ?? 0)),
    };
  }
  if (questions.length === 0)
    return {
      parts: topics.map(({ name }) => ({ name })),
      keep: (isKept) => topics.filter((_, place) => isKept(place)),
    };
  return {
    parts: questions.map(({ prompt, answer }) => ({ name: prompt, answer })),
    keep: (isKept) => {
      const kept = new Set(questions.filter((_, place) => isKept(place)));
      return topics.flatMap((topic) => {
        const own = topic.questions?.filter((question) => kept.has(question));
        return topic.questions?.length && !own?.length ? [] : { ...topic, questions: own };
      });
    },
  };
}

/** `parts` is empty for a file that cannot be pruned, as one with marks or settings in it cannot. */
export function arrange(given: Bundle, answers: FileAnswers): { bundle: Bundle; parts: FilePart[] } {
  const { intendedTopics, leftOut = [], isBothWays, starter, subject = "" } = answers;
  // A starter brings nobody's marks or settings with it.
  const read = starter
    ? { topics: given.topics.map((topic) => ({ ...topic, subject: topic.subject || subject, entries: [] })) }
    : given;
  const hasQuestions = read.topics.some(({ questions }) => questions?.length);
  const placed = intendedTopics && hasQuestions ? { ...read, topics: placeUnder(read.topics, intendedTopics) } : read;
  const canPrune = !placed.settings && placed.topics.every(({ entries }) => entries.length === 0);
  const { parts = [], keep = undefined } = canPrune ? findPartsOf(placed, answers) : {};
  const topics = keep && leftOut.length > 0 ? keep((place) => !leftOut.includes(place)) : placed.topics;
  return {
    bundle: { ...placed, topics: isBothWays && canReverse(placed) ? withReverses(topics) : topics },
    parts: parts.length > 1 && parts.length <= MOST_PARTS ? parts : [],
  };
}

export interface ArrangedReading extends FileReading {
  parts: FilePart[];
  answers: FileAnswers;
  /** Its dates could be read either way, and were taken day first. */
  hasAssumedDates?: boolean;
}
