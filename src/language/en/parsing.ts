export const parsing = {
  "parsing.example.score": "/log acids 17/20",
  "parsing.example.percent": "/log acids 85%",
  "parsing.example.grade": "/log acids grade B",
  "parsing.example.quality": "/log acids q4",
  "parsing.example.marks": "/log acids 17/20, moles 45%",
  "parsing.example.pastDate": "/log acids 17/20 3 Dec",
  "parsing.example.comingDate": "/remind pause 14 May",
  "parsing.example.pause": "/remind pause 29 March to 9 April",
  "parsing.example.time": "/remind at 18:30",
  "parsing.example.zone": "/settings timezone Karachi",
  "parsing.example.path": "/topics add Chemistry > Bonding > Ionic bonds",

  "parsing.mark.unreadable": "I cannot read “{text}” as a mark. It can be a score, a percentage or a grade.",
  "parsing.mark.qualityTooHigh": "Quality runs from q0 to q5, so {quality} is too high.",
  "parsing.mark.unknownGrade": "The grades I know are {grades}, not {grade}.",
  "parsing.mark.badTotal": "A mark cannot be out of {outOf}.",
  "parsing.mark.belowZero": "{mark} is below zero.",
  "parsing.mark.overFull": "{mark} is more than full marks.",

  "parsing.date.markInFuture": "“{text}” is in the future, and a mark can be for today or earlier.",
  "parsing.date.inFuture": "“{text}” is in the future.",
  "parsing.date.nonexistent": "“{text}” is not a date that exists.",
  "parsing.date.unreadable": "“{text}” is not a date that I can read.",
  "parsing.date.tooEarly": "“{text}” is before {year}.",
  "parsing.date.eitherOrder": "“{text}” could be day-first or month-first. Write the month as a word.",
  "parsing.date.notTimestamp": "“{text}” is not a date such as 2026-12-03 or 2026-12-03T14:00:00Z.",
  "parsing.pause.noLastDay": "“{text}” has no last day.",
  "parsing.pause.reversed": "“{last}” comes before “{first}”. Give the first day, then the last.",
  "parsing.time.unreadable": "“{text}” is not a time of day.",
  "parsing.weekday.unreadable": "“{text}” is not a day of the week.",
  "parsing.zone.unknown": "I do not know the time zone of “{text}”. Name a big city near you.",

  "parsing.name.empty": "A name cannot be empty.",
  "parsing.name.tooLong": "“{text}” is {length} characters long, and a name can have {most}.",
  "parsing.note.tooLong": "“{text}” is {length} characters long, and a question or answer can have {most}.",
  "parsing.path.tooManyParts": "“{text}” has more parts than subject, section and topic.",
  "parsing.path.none": "There is no topic in that.",

  "limit.marksPerLog":
    "That is more than {most, plural, one {# mark} other {# marks}}, the most that one message can hold. Send them in parts.",
  "limit.fileSize": "That file is over {megabytes} MB, the most that I read. Send it in parts.",
  "limit.unpackedSize": "That file unpacks to over {megabytes} MB, the most that I read.",
  "limit.rows":
    "That file has over {most, plural, one {# row} other {# rows}}, the most that I read. Send it in parts.",
  "limit.topics":
    "That would be more than {most, plural, one {# topic} other {# topics}}, the most I keep for one student.",
} as const;
