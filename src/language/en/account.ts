export const account = {
  "link.description": "Use one history on both Discord and Telegram",
  "link.example": "/link",
  "link.details.code": "It gives a code to send from your other account.",
  "link.details.linked": "Once linked, add here to get reminders here, or off to unlink.",
  "link.option.code": "The code from your other account; or here; or off",
  "link.platform": "{platform, select, discord {Discord} telegram {Telegram} other {Terminal}}",
  "link.twoPlatforms": "{first} and {second}",
  "link.howTo": "To use one history on both Discord and Telegram, send me this from your other account:",
  "link.code": "<cmd>/link {code}</cmd>",
  "link.terms":
    "It works once, for {minutes, plural, one {# minute} other {# minutes}}. Show it to nobody: whoever uses it sees all your marks.",
  "link.badCode":
    "That code is wrong, used, or over {minutes, plural, one {# minute} other {# minutes}} old. On your other account, send: <cmd>/link</cmd>",
  "link.samePlatform":
    "A student has one account on each platform, so a code is for use on the other one. This one is now spent.",
  "link.question": "Join this account to <b>{name}</b> on {platform}? Go on only if that is you.",
  "link.warning":
    "Both will see all the topics and marks of both, under that account's settings. The merge cannot be undone.",
  "link.confirm": "Yes, that is me",
  "link.declined": "Not linked, and that code is now spent.",
  "link.linked":
    "This account and your {others} one are one student, with one history and one set of points. Reminders go to {reminded}.",
  "link.remindHere": "Remind me here",
  "link.notLinked": "This account is not linked. To link it: <cmd>/link</cmd>",
  "link.unlink.button": "Unlink",
  "link.unlink.question":
    "Unlink? Everything stays with this account, and your {platform} one starts empty, off its boards.",
  "link.unlink.confirm": "Yes, unlink",
  "link.unlink.done": "Unlinked. Your history and reminders stay here.",

  "deleteData.description": "Delete everything I hold about you",
  "deleteData.example": "/deletedata",
  "deleteData.nothing": "I hold nothing about you.",
  "deleteData.question":
    "Delete your {topicCount, plural, one {# topic} other {# topics}} and {markCount, plural, one {# mark} other {# marks}}, with your papers, points, settings, reminders and places on boards? That cannot be undone.",
  "deleteData.exportFirst": "Export it first",
  "deleteData.keep": "Keep it all",
  "deleteData.confirm": "Delete everything",
  "deleteData.kept": "Nothing was deleted.",
  "deleteData.done": "Deleted. I hold nothing about you now. Good luck with your exams!",
  "privacy.description": "What I store about you, who sees it, and who runs me",
  "privacy.example": "/privacy",
  "privacy.stored":
    "<b>What I store:</b> your account's id, your settings, the topics, marks, papers, questions and exams that you give me, and your name on any board that you join. I use them only to plan your revision.",
  "privacy.seen":
    "<b>Who sees it:</b> you, and whoever runs this bot. A group whose board you join sees your name, points and streak, and whether your list is done, but never a mark.",
  "privacy.choices":
    "<b>Your choices:</b> <cmd>/export</cmd> gives you a copy, and <cmd>/deletedata</cmd> erases all of it at once. My backups expire within 30 days.",
  "privacy.contact":
    "<b>Who runs me:</b> {contact}. To be erased when you can no longer reach me, give them your id, {id}",
  "privacy.noContact":
    "Whoever runs me has given no address. To be erased when you can no longer reach me, give your id, {id}, to the person who told you about me.",
  "privacy.policy": "The full policy: {link}",
} as const;
