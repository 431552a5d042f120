import { message } from "../../core/message.js";
import { textRefusal } from "../../core/refusal.js";
import { readGradeTable } from "../../parsing/grade-table.js";
import { GRADE_TABLE_NAMES } from "../../scheduling/grades.js";
import { chooseGrades, currentSettings } from "../../study/settings/settings.js";
import { gradesSavedView, gradeTablesView } from "../../views/settings.js";
import { type Command, defineCommand } from "../define.js";
import { OFF, splitSubject, subjectOption } from "./subject.js";

export const gradesCommand: Command = defineCommand({
  name: "grades",
  description: message("settings.grades.description"),
  example: message("settings.grades.example"),
  options: {
    value: { description: message("settings.grades.option.value"), suggest: () => [...GRADE_TABLE_NAMES] },
    subject: subjectOption(message("settings.grades.option.subject")),
  },
  run: ({ context, t }, args) => {
    const typed = `${args.value} ${args.subject}`.trim();
    if (!typed) return gradeTablesView(t);
    const { value, subject = "" } = splitSubject(context, typed, (text) => readGradeTable(text) !== undefined);
    const choice = readGradeTable(value);
    if (!choice && !OFF.test(value))
      throw textRefusal("settings.grades.unreadable", typed, message("settings.grades.ownExample"));
    chooseGrades(context, subject, choice);
    return gradesSavedView(currentSettings(context), subject, t);
  },
});
