export const groups = {
  "group.description": "Join or run your class's study group",
  "group.notInGroup": "That works in a Discord server or a Telegram group. Add me to your class's, and send it there.",
  "group.adminsOnly": "Only this group's admins can do that. Nothing has changed.",
  "group.unnamedExam": "Class exam",
  "group.untitled": "{platform, select, discord {a Discord server} telegram {a Telegram group} other {the terminal}}",

  "board.description": "See who in your group keeps turning up",
  "board.example": "/leaderboard",
  "board.details.points":
    "A day earns 10 points for any review and 10 for each of its first three topics. Finishing your list makes it 40.",
  "board.details.marks": "Marks make no difference, and are never shown.",
  "board.details.others": "Add month, all, streak or retention for another board.",
  "board.option.board": "Which board (default: week)",
  "board.title":
    "{board, select, week {This week} month {This month} all {All time} streak {Streaks} other {Freshness}}",
  "board.empty": "<b>Nobody is on this board yet.</b>",
  "board.empty.howToStart": "Press Join, then log a mark: <cmd>/log acids 17/20</cmd>",
  "board.empty.whatItShows": "The board shows your name, points and streak, and never your marks.",
  "board.nobodyYet": "Nobody yet.",
  "board.rank": "{rank}.",
  "board.points": "{count, plural, one {# point} other {# points}}",
  "board.days": "{count, plural, one {# day} other {# days}}",
  "board.freshnessTerms":
    "Average freshness a week from now, for members with {count, plural, one {# started topic} other {# started topics}} who chose <cmd>/group share</cmd>",
  "board.howToJoin": "Not on the board? Press Join. It never shows your marks.",
  "board.howToEarn":
    "Finishing your day's list earns {points, plural, one {# point} other {# points}}, whatever your marks. With nothing due, any review does.",
  "board.sharedWith": "This board is shared with <b>{title}</b>, whose members see the names on it too.",
  "board.joined": "<b>{name}</b> has joined.",
  "board.joinedAlready": "<b>{name}</b> is on the board already.",
  "board.weekly.heading": "🏆 <b>Last week</b>, {first} to {last}",
  "board.weekly.andMore": "…and {count} more who turned up.",
  "board.weekly.newWeek": "A new week has begun, with everyone on zero.",

  "group.show.description": "See where you stand in this group",
  "group.show.example": "/group show",
  "group.show.sharing": "You are on this group's board, and sharing your freshness figure.",
  "group.show.notSharing": "You are on this group's board, but not sharing your freshness figure.",
  "group.show.notMember": "You are not on this group's board.",
  "group.show.postOn": "Its weeks follow {zone} time. The weekly post is on.",
  "group.show.postOff": "Its weeks follow {zone} time. The weekly post is off.",
  "group.show.more": "More: <cmd>/help group</cmd>",

  "group.join.description": "Go on this group's leaderboard",
  "group.join.example": "/group join",
  "group.join.button": "Join",
  "group.join.done": "You are on the board, as <b>{name}</b>. It shows your points and streak, and never your marks.",
  "group.join.already":
    "You are on the board already, as <b>{name}</b>. It shows your points and streak, and never your marks.",
  "group.join.seeBoard": "See the board",

  "group.leave.description": "Come off its leaderboard",
  "group.leave.example": "/group leave",
  "group.leave.button": "Leave",
  "group.leave.done": "You are off the board. Your marks, points and reminders stay as they were.",
  "group.leave.notMember": "You were not on this board.",

  "group.share.description": "Choose whether the group sees your average freshness",
  "group.share.example": "/group share on",
  "group.share.option.choice": "on or off",
  "group.share.button": "Sharing",
  "group.share.reveals":
    "Sharing puts your name and average freshness on the Freshness board, and counts your marks, unnamed, in the group's weak topics. It never shows a mark.",
  "group.share.accept": "Share",
  "group.share.decline": "Don't share",
  "group.share.on": "You are sharing.",
  "group.share.off": "You are not sharing. The group sees only your points and streak.",
  "group.share.joinFirst": "Join this group's board first: <cmd>/group join</cmd>",

  "group.adopt.description": "Follow the group's course",
  "group.adopt.example": "/group adopt",

  "group.weak.description": "See which of the course's topics the group finds hard",
  "group.weak.example": "/group weak",
  "group.weak.heading": "<b>How the group's latest marks went</b>",
  "group.weak.nothing": "<b>Nothing to show yet.</b>",
  "group.weak.standing": "{standing, select, weak {needs work} shaky {getting there} other {going well}}",
  "group.weak.terms":
    "A topic shows once {count, number} members who chose <cmd>/group share</cmd> have marks in it, and moves only when {changes, number} have changed.",

  "group.syllabus.description": "Admins: set the topics and exam date of the group's course",
  "group.syllabus.example": "/group syllabus 14 May -> Chemistry > Acids; Moles",
  "group.syllabus.option.exam": "Its date, or name and date: Chemistry 14 May. Or remove and a topic, or off",
  "group.syllabus.option.topics": "To add some: Chemistry > Acids; Moles",
  "group.syllabus.unknownWord":
    "I do not know “{text}”. To add it as a topic, put add before it. For more: <cmd>/help course</cmd>",
  "group.syllabus.needsTopics":
    "A syllabus needs topics, as a file or a list: <cmd>/group syllabus 14 May -> Chemistry > Acids; Moles</cmd>",
  "group.syllabus.clear.question": "Remove the group's syllabus? Members keep what they adopted.",
  "group.syllabus.clear.confirm": "Remove it",

  "group.timezone.description": "Admins: set where the group's weeks and months turn over",
  "group.timezone.example": "/group timezone Karachi",
  "group.timezone.option.city": "The nearest big city, such as Karachi",
  "group.timezone.noCity": "Name the nearest big city.",
  "group.timezone.done": "This group's weeks follow {zone} time, where it is {time}.",

  "group.post.description": "Admins: post last week's results here each Monday, or stop",
  "group.post.example": "/group post here",
  "group.post.option.where": "here, or off",
  "group.post.on": "Each Monday at {time} ({zone} time), I will post last week's results here.",
  "group.post.off": "The weekly post is off.",

  "group.link.description": "Admins: make a Discord server and a Telegram group one class",
  "group.link.example": "/group link",
  "group.link.option.code": "The code from the other group, or off to part them",
  "group.link.already": "This group is one class with <b>{title}</b>.",
  "group.link.part": "Part them",
  "group.link.anonymous": "The code is private, so I need to know where to send it.",
  "group.link.sendToMe": "Send it to me",
  "group.link.howTo": "To make one class with <b>{title}</b>, an admin sends this in your group on the other platform:",
  "group.link.code": "<cmd>/group link {code}</cmd>",
  "group.link.terms":
    "It works once, for {minutes, plural, one {# minute} other {# minutes}}. Each side will see the other's names, and I will tell them so.",
  "group.link.done": "This group and <b>{title}</b> are now one class, with one board.",
  "group.link.whatTheySee":
    "If you are on it, its members will see your name, points and streak, and your freshness figure if you share it. To come off: <cmd>/group leave</cmd>",
  "group.link.notLinked": "This group is not linked.",
  "group.link.parted": "Parted from <b>{title}</b>. Each has its own board again.",
  "group.link.badCode":
    "That code is wrong, used, or over {minutes, plural, one {# minute} other {# minutes}} old. Get a new one in the other group: <cmd>/group link</cmd>",
  "group.link.samePlatform": "A link joins one Discord server and one Telegram group. That code is now spent.",
  "group.link.partFirst": "One of the two is linked already. Part it first: <cmd>/group link off</cmd>",

  "group.remove.description": "Admins: take someone off the board",
  "group.remove.example": "/group remove Sam",
  "group.remove.option.name": "Their name on the board, or part of it",
  "group.remove.done": "<b>{name}</b> is off the board. Their own marks are untouched.",
  "group.remove.already": "They are off the board already.",
  "group.remove.which": "Who shall I take off the board?",
  "group.remove.whichOfMany": "Who shall I take off the board? For someone else, give more of their name.",
  "group.remove.noSuchName": "Nobody who joined here is called “{text}”.",
  "group.remove.nobody": "Nobody has joined here.",

  "group.reset.description": "Admins: start the points boards again from zero",
  "group.reset.example": "/group reset",
  "group.reset.question":
    "Start this group's points from zero? That cannot be undone. Members keep their streaks and marks.",
  "group.reset.confirm": "Reset the board",
  "group.reset.done": "The board is back to zero. Points count again from tomorrow.",
  "group.acknowledgement": "Done.",
  "group.post.notPermitted":
    "I cannot post here, so nothing has changed. In this channel's settings, allow me {permissions}, and then ask again.",
  "group.show.postBlocked":
    "⚠️ I was not allowed to send the latest one. An admin can mend that with <cmd>/group post here</cmd>",
} as const;
