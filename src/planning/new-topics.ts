import type { Day } from "../scheduling/day.js";
import { firstStudyDayFrom, limitOn } from "./calendar.js";
import type { Runs } from "./exam.js";
import { claimDay } from "./rest.js";
import { inSubjectTurns } from "./subject-turns.js";
import { isAvailable, isStarted, type PlannedTopic, returnDay } from "./topic.js";
import { comebackDays, type Outlook } from "./workload.js";

/** A new topic comes back after 1, 7 and 22 days. */
const LOOKAHEAD_DAYS = 22;
const MOST_DAYS_BETWEEN_STARTS = 2;

/** In the order that each section first appears. A topic with no section is one of its own. */
function bySection<T extends PlannedTopic>(topics: readonly T[]): T[][] {
  const sections: T[][] = [];
  const subjects = new Map<string, Map<string, T[]>>();
  for (const topic of topics) {
    const ofSubject = subjects.get(topic.subject) ?? new Map<string, T[]>();
    if (ofSubject.get(topic.section)?.push(topic)) continue;
    const section = [topic];
    sections.push(section);
    if (topic.section) subjects.set(topic.subject, ofSubject.set(topic.section, section));
  }
  return sections;
}

/** For when time is short: section by section, with what the student knows already left until last. */
export function inStartingOrder<T extends PlannedTopic>(unstarted: readonly T[]): T[] {
  const ordered = bySection(unstarted).flat();
  return [...ordered.filter(({ isKnown }) => !isKnown), ...ordered.filter(({ isKnown }) => isKnown)];
}

/** Stable, with those of a section that the day already has first. */
export function relatedFirst<T>(
  items: readonly T[],
  topicOf: (item: T) => PlannedTopic | undefined,
  day: readonly PlannedTopic[],
): T[] {
  const isRelated = (item: T): boolean => {
    const { subject, section } = topicOf(item) ?? {};
    return Boolean(section) && day.some((other) => other.section === section && other.subject === subject);
  };
  return [...items.filter(isRelated), ...items.filter((item) => !isRelated(item))];
}

/** The topics to start today. `day` is what the day holds already. */
export function takeUnstarted<T extends PlannedTopic>(
  season: Runs<T>,
  day: readonly T[],
  places: number,
  settings: Outlook,
): T[] {
  if (places <= 0) return [];
  const { runs, current } = season;
  const inTurns = (topics: T[]): T[] => inSubjectTurns(topics, "start", season, settings.today);
  const isWaiting = (topic: T): boolean =>
    !isStarted(topic) && isAvailable(topic, settings.today) && !day.includes(topic);
  const examined = runs.flatMap(({ topics }) => topics.filter(isWaiting));
  const candidates =
    examined.length > 0
      ? wholeSections(inTurns(examined), day, places, limitOn(settings, settings.today))
      : inTurns(current.filter(isWaiting));
  return whileThereIsRoom(candidates.slice(0, places), current, settings);
}

/**
 * Topics that are often missed never thin out, so there would never be room for the rest of the syllabus.
 * This is the topic to start all the same, once none has been started for a while.
 */
export function overdueStart<T extends PlannedTopic>(season: Runs<T>, today: Day): T | undefined {
  const isRecent = ({ progress }: T): boolean =>
    progress !== null && today - progress.firstDay < MOST_DAYS_BETWEEN_STARTS;
  return season.current.some(isRecent) ? undefined : waitingToStart(season, today)[0];
}

/** The subject whose turn it is comes first. Topics with no exam wait until every exam's have started. */
export function waitingToStart<T extends PlannedTopic>(season: Runs<T>, today: Day): T[] {
  const { runs, current } = season;
  const isWaiting = (topic: T): boolean => !isStarted(topic) && isAvailable(topic, today);
  const examined = runs.flatMap(({ topics }) => topics.filter(isWaiting));
  return inSubjectTurns(examined.length > 0 ? examined : current.filter(isWaiting), "start", season, today);
}

/** A section that one day could hold is not split to fill the end of another. */
function wholeSections<T extends PlannedTopic>(
  unstarted: T[],
  day: readonly T[],
  places: number,
  dailyLimit: number,
): T[] {
  const taken: T[] = [];
  for (const section of relatedFirst(bySection(unstarted), ([first]) => first, day)) {
    const left = places - taken.length;
    if (left <= 0 || (section.length > left && section.length <= dailyLimit)) break;
    taken.push(...section);
  }
  return taken;
}

/** Starting a topic books its next reviews, so it waits until those days have room. */
function whileThereIsRoom<T extends PlannedTopic>(candidates: T[], topics: readonly T[], settings: Outlook): T[] {
  if (candidates.length === 0) return [];
  const { today, calendar } = settings;
  const horizon = today + LOOKAHEAD_DAYS;
  const booked = new Map<Day, number>();
  const book = (day: Day): unknown => booked.set(day, (booked.get(day) ?? 0) + 1);
  for (const topic of topics) {
    if (!isStarted(topic)) continue;
    const claim = Math.max(returnDay(topic), claimDay(topic.progress));
    if (claim > horizon) continue;
    const next = claim <= today ? today : firstStudyDayFrom(calendar, claim);
    book(next);
    comebackDays(topic, next, horizon, settings).forEach(book);
  }

  const taken: T[] = [];
  for (const topic of candidates) {
    const days = comebackDays(topic, today, horizon, settings);
    if (days.some((day) => (booked.get(day) ?? 0) >= limitOn(settings, day))) break;
    days.forEach(book);
    taken.push(topic);
  }
  return taken;
}
