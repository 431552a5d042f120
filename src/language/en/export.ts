export const exporting = {
  "export.description": "Take your data with you",
  "export.example": "/export csv",
  "export.details": "{format}: {note}",
  "export.option.format": "Which kind of file (default: json, which holds everything)",
  "export.nothing": "I hold nothing about you, so there’s nothing to export.",
  "export.asSpreadsheet": "As a spreadsheet",

  "export.note.json":
    "Everything I hold about you. Send it to any Ebbing bot to carry on there, with a fresh streak and points.",
  "export.note.csv": "Your marks, a row each, for Excel or any spreadsheet.",
  "export.note.tracker": "Your topics and their progress, for the forgetting-curve tracker.",
  "export.note.fluent": "Your topics and their progress, for Fluent.",
  "export.note.ics":
    "Your plan, one all-day event a day. Import it into a calendar of its own, and again when the plan changes.",

  "export.calendar.name": "Revision",
  "export.calendar.event": "Revise: {topics}",
  "export.calendar.entry":
    "{topic} ({reason, select, critical {critical} refresher {refresher} overdue {overdue} new {new} extra {extra} last_review {last review} retry {retry} below_target {below target} spot_check {spot check} other {due}})",
  "export.calendar.empty": "Your plan has no reviews in it, so there’s nothing to put in a calendar.",
  "export.note.anki": "Your cards and questions, without their history. In Anki, choose File and then Import.",
  "export.anki.empty": "You have no cards or questions to export.",
  "export.part": "Your data needs more than one file. This is part {partNumber}, and there’s more to come.",
  "export.lastPart": "This is part {partNumber}, the last. Keep every part, and import them in order.",
  "export.nextPart": "Send part {partNumber}",
  "export.changed": "Your topics have changed since the last part. To start again: <cmd>/export</cmd>",
} as const;
