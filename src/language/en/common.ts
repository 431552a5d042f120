export const common = {
  "common.verbatim": "{text}",
  "common.cancel": "Cancel",
  "common.yes": "Yes",
  "common.no": "No",
  "common.saved": "Saved.",
  "common.added": "Added.",
  "common.outdated": "That button is out of date.",
  "common.questionClosed": "That question is closed.",
  "common.andMore": "…and {count} more.",
  "common.namesAndMore": "{names} and {count} more",
  "common.unnamedPerson": "Someone",
  "common.topicCount": "{count, plural, one {# topic} other {# topics}}",
  "common.page": "{heading} · page {page} of {count}",
  "common.previous": "‹ Previous",
  "common.next": "Next ›",
  "common.percent": "{fraction, number, ::percent}",
  "common.pictureKey": "In the picture: {key}",
  "common.whatsDue": "What's due",
  "common.seePlan": "See the plan",
  "common.addTopics": "Add topics",
  "common.freshness":
    "Freshness falls from each review until the next. It ranks what to revise, and is not the mark you would get.",
  "common.status":
    "{status, select, critical {critical} weakening {weakening} stable {stable} strong {strong} other {not started}}",

  "date.usual": "{date, date, ::EEE} {date, date, ::d} {date, date, ::MMM}",
  "date.withYear": "{date, date, ::EEE} {date, date, ::d} {date, date, ::MMM} {date, date, ::y}",
  "date.short": "{date, date, ::d} {date, date, ::MMM}",
  "date.full": "{date, date, ::EEEE} {date, date, ::d} {date, date, ::MMMM} {date, date, ::y}",
  "date.weekday": "{date, date, ::EEE}",
  "date.time": "{time, time, ::HHmm}",
  "date.andDistance": "{date}, {distance}",
  "date.everyDay": "every day",
  "date.noDay": "none",

  "mark.rating": "{quality, plural, =1 {Forgot} =3 {Hard} =4 {Good} =5 {Easy} other {quality #}}",
  "mark.score": "{score} ({percent})",
  "mark.grade": "grade {grade}",
  "mark.gradeAndPercent": "grade {grade} ({percent})",

  "offer.reminder": "Shall I message you on the days when something is due?",
  "offer.reminder.at": "Remind me at {time}",
  "offer.reminder.another": "Another time",
  "offer.reminder.decline": "No thanks",
  "offer.limit":
    "{current, plural, one {# topic} other {# topics}} a day leaves little time for repeats. {limit} would keep up.",
  "offer.limit.accept": "Make it {limit} a day",
  "offer.limit.weekend": "Your weekend limit leaves too little time to go over everything.",
  "offer.limit.changeWeekend": "Change the weekend limit",
  "offer.limit.evenThen":
    "Time is tight before the exam, even at {limit} a day. Leave out what you know best, and what carries the fewest marks.",
  "offer.limit.tooLittleTime":
    "Time is tight before the exam. Leave out what you know best, and what carries the fewest marks.",
  "offer.limit.tooManyTopics":
    "{limit} a day keeps up with about {carried, plural, one {# topic} other {# topics}}. Leave out {excess, plural, one {# topic} other {# topics}} for now, such as those not taught yet: <cmd>/topics later Physics -> 2 months</cmd>",
  "offer.flagKnown": "Flag what I know",

  "zone.question": "Which big city is nearest to you?",
  "zone.example": "Karachi",
  "zone.which":
    "{count, plural, =1 {Is this your time and zone?} other {That could be more than one time zone. Which has your time?}}",

  "standing.lastMark": "{mark}, {when}",
  "standing.lastSeen": "seen {when}",
  "standing.resting": "resting until {date}",
  "standing.due": "due {when}",
  "standing.archived": "archived",
  "standing.notBefore": "not before {date}",
  "standing.only": "Only <b>{name}</b>",
  "standing.noTopics": "You have no topics yet. Start with a mark you already have: <cmd>/log acids 17/20</cmd>",

  "points.some": "⭐ {points} of {most, plural, one {# point} other {# points}} today",
  "points.all": "⭐ {points, plural, one {# point} other {# points}} today",
  "points.streak": "{streak}-day streak",

  "part.option": "Only this subject or section",
  "part.ambiguous": "“{text}” could be any of these: {names}.",
  "part.unknown": "You have no subject or section “{text}”. Yours are {names}.",
  "part.none":
    "You have no subject or section “{text}”. Give your topics one first: <cmd>/topics move acids -> Chemistry</cmd>",
  "outlook.later": "{latest, select, missed {not quite. I’ll bring it back.} other {I’ll bring it back.}}",
  "outlook.backBy": "{latest, select, missed {not quite. Back by {date}.} other {back by {date}.}}",
  "common.details": "Details",
} as const;
