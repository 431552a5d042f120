import { isDeepStrictEqual } from "node:util";
import { findLocalDefaults } from "../../scheduling/local-marks.js";
import type { StudentContext } from "../core/context.js";
import { updateStudent } from "../core/context.js";
import { allPapers } from "../core/records.js";
import { changeSettings } from "./settings.js";

/** True once, for a student who has English only because nobody has asked. Ignoring the offer chooses English. */
export function takeLanguageOffer(context: StudentContext): boolean {
  const { id, language } = context.student;
  if (id === 0 || language !== null) return false;
  updateStudent(context, { language: "en" });
  return true;
}

/** A student who has no marks yet, and has left the last language's defaults alone, takes the new one's. */
export function chooseLanguage(context: StudentContext, language: string): void {
  const { latestMarkDay, language: former, bareScale, gradeChoices, passMark } = context.student;
  const isUntouched =
    latestMarkDay === null &&
    allPapers(context).length === 0 &&
    isDeepStrictEqual({ bareScale, gradeChoices, passMark }, findLocalDefaults(former));
  changeSettings(context, { language, ...(isUntouched && findLocalDefaults(language)) });
}
