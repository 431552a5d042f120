import type { Course } from "../../store/courses.js";
import type { StudentContext } from "../core/context.js";
import { averageByTopic, readMarkbook } from "./markbook.js";

export interface TopicStanding {
  name: string;
  /** The group is given a word, and never the figure. */
  standing: "weak" | "shaky" | "sound";
}

export const FEWEST_TAKERS: number = 5;
const [SHAKY_FROM, SOUND_FROM] = [50, 70];

/** How the class did in its finished tests and quizzes, weakest topic first. */
export function weakTopics(context: StudentContext, course: Course): TopicStanding[] {
  const counted = readMarkbook(context, course).tests.filter(
    (test) => test.isFinished && test.takerCount >= FEWEST_TAKERS,
  );
  return averageByTopic(counted).map(({ name, percent }) => ({
    name,
    standing: percent >= SOUND_FROM ? "sound" : percent >= SHAKY_FROM ? "shaky" : "weak",
  }));
}
