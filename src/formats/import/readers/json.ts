import { message } from "../../../core/message.js";
import { COURSE_FORMAT, readCourseFile } from "../../ebbing-json/course.js";
import { readOwnExport } from "../../ebbing-json/read.js";
import { readFluent } from "../../fluent.js";
import { parseJson } from "../../json.js";
import { readRetentionData, readSessionHistory, readTopicStats } from "../../tracker.js";
import type { TextReader } from "../document.js";
import { readJsonQuestions } from "../questions/json-questions.js";
import { wrongKindRefusal } from "../unknown.js";

export const json: TextReader = {
  claims: (text) =>
    /^\s*(\{\s*(["'“}]|\w+\s*:|$)|\[\s*[{"[])|\n\s*"\w+": *[{["]/.test(text.slice(0, 1_000)) &&
    !/^\s*\[\[\p{L}/u.test(text),
  read: (text, context) => {
    // JSON Lines has a record on each line.
    const isLines = /^\{.*\}[ \t]*\n+\{/.test(text.slice(0, 64_000));
    const value = parseJson(isLines ? `[${text.trim().replace(/\n+/g, ",\n")}]` : text, "file");
    const { format, items, sessions, topics, settings, $schema } = Object(value);
    if (format === "ebbing") return readOwnExport(value, context);
    if (format === COURSE_FORMAT) return readCourseFile(value, context);
    if (items && !Array.isArray(items)) return readFluent(value, context);
    if (sessions) return readSessionHistory(value, context);
    if (!topics || Array.isArray(topics)) {
      const bank = readJsonQuestions(value, context);
      if (bank) return bank;
      if (items) return readFluent(value, context);
      throw wrongKindRefusal(message("file.unknownJson"));
    }
    const hasStats = Object.values(topics).some(
      (topic) => "last_practiced" in Object(topic) || "accuracy" in Object(topic),
    );
    const isStats =
      /topic-stats/.test(String($schema)) || (hasStats && !settings && !/retention-data/.test(String($schema)));
    return isStats ? readTopicStats(value, context) : readRetentionData(value, context);
  },
};
