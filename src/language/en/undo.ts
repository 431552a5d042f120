export const undo = {
  "undo.description": "Take back your last mark, or change to a topic or exam",
  "undo.example": "/undo",
  "undo.details": "Repeat it to go further back. It skips settings and breaks, so just set those again.",
  "undo.button": "Undo",
  "undo.done": "Undone: {what}.",
  "undo.acknowledgement": "Undone.",
  "undo.nothing": "Nothing to undo.",
  "undo.already": "That’s already undone.",
  "undo.overtaken": "I can’t undo that. Someone’s changed or used it since, or the course isn’t yours any more.",
  "undo.notLatest": "You’ve changed something since. <cmd>/undo</cmd> goes back one change at a time.",

  // These codes are stored with undo steps for 30 days, so one must keep its name and arguments.
  "undo.label.mark": "the mark {mark} for {topic}",
  "undo.label.rating": "the rating for {topic}",
  "undo.label.marks": "{count, plural, one {# mark} other {# marks}} ({topics})",
  "undo.label.markEdit":
    "{verb, select, delete {deleting a mark for {topic}} replace {replacing a mark for {topic}} other {changing a mark for {topic}}}",
  "undo.label.topics":
    "{verb, select, add {adding} rename {renaming} move {moving} note {the note on} later {putting off} known {the head start for} archive {archiving} restore {restoring} other {deleting}} {count, plural, =1 {{name}} other {# topics}}",
  "undo.label.merge": "merging {merged} into {kept}",
  "undo.label.examAdded": "adding the exam {name}",
  "undo.label.examScope": "changing what {name} covers",
  "undo.label.examRemoved": "removing the exam {name}",
  "undo.label.edit": "the edit of your message",
  "undo.label.addedUp": "adding up the marks for {topic}",
  "undo.label.paper": "the paper {name}{count, plural, =0 {} one { and # topic mark} other { and # topic marks}}",
  "undo.label.paperRemoved": "removing the paper {name}",
  "undo.label.question":
    "{verb, select, add {adding a question to {topic}} edit {changing a question of {topic}} other {removing a question from {topic}}}",
  "undo.label.cards": "adding {count, plural, =1 {the card {name}} other {# cards}}",
  "undo.label.import": "the import",
  "undo.label.course":
    "{verb, select, make {making the course {name}} end {ending the course {name}} follow {following {name}} leave {leaving {name}} link {changing the link to {name}} test {the class test on {name}} marks {the marks sent for {name}} other {the change to the course {name}}}",
} as const;
