import { studentRows } from "../../store/students.js";
import type { StudentContext } from "../core/context.js";
import { dbOf } from "../core/database.js";

/** True once, for a student who has English only because nobody has asked. Ignoring the offer chooses English. */
export function takeLanguageOffer(context: StudentContext): boolean {
  const { id, language } = context.student;
  if (id === 0 || language !== null) return false;
  studentRows.update(dbOf(context), { id }, { language: "en" });
  return true;
}
