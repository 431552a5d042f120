import type { TextReader } from "../document.js";
import { readWrittenQuestions } from "../questions/written.js";
import { hasKnownHeadings } from "./delimited.js";
import { withoutFrontMatter } from "./markdown.js";

/** Questions as people write them, which takes in Aiken. */
export const written: TextReader = {
  claims: (text, context) => context.listAs === undefined && !hasKnownHeadings(text, context),
  read: (text, context) => readWrittenQuestions(withoutFrontMatter(text), context),
};
