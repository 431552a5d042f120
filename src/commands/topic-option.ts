import { distinctName, likelyTopics } from "../study/find-topics.js";
import type { Visit } from "../study/visit.js";

const MOST_SUGGESTIONS = 25;

export function suggestTopics(visit: Visit, typed: string): string[] {
  return likelyTopics(visit, typed, MOST_SUGGESTIONS).map((topic) => distinctName(visit, topic));
}
