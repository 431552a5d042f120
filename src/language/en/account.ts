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
    "It works once, for {minutes, plural, one {# minute} other {# minutes}}. Keep it to yourself: whoever uses it sees all your marks.",
  "link.badCode":
    "That code is wrong, used, or over {minutes, plural, one {# minute} other {# minutes}} old. On your other account, send: <cmd>/link</cmd>",
  "link.samePlatform": "That code was for your account on the other platform. It’s used up now, so get a new one.",
  "link.question": "Link this account to <b>{name}</b> on {platform}? Only go on if that’s you.",
  "link.warning":
    "Both accounts will share all their topics and marks, with that one’s settings. You can’t undo the merge.",
  "link.confirm": "Yes, that is me",
  "link.declined": "Not linked. That code won’t work again.",
  "link.linked":
    "This account is linked to your {others} one, with the same marks and points. Reminders go to {reminded}.",
  "link.remindHere": "Remind me here",
  "link.notLinked": "This account isn’t linked. To link it: <cmd>/link</cmd>",
  "link.unlink.button": "Unlink",
  "link.unlink.question":
    "Unlink? Everything stays with this account, and your {platform} one starts empty, off its boards.",
  "link.unlink.confirm": "Yes, unlink",
  "link.unlink.done": "Unlinked. Your history and reminders stay here.",

  "deleteData.description": "Delete everything I hold about you",
  "deleteData.example": "/deletedata",
  "deleteData.nothing": "I hold nothing about you.",
  "deleteData.question":
    "Delete your {topicCount, plural, one {# topic} other {# topics}} and {markCount, plural, one {# mark} other {# marks}}, with your papers, points, settings, reminders and places on boards? You can’t undo this.",
  "deleteData.exportFirst": "Export it first",
  "deleteData.keep": "Keep it all",
  "deleteData.confirm": "Delete everything",
  "deleteData.kept": "Nothing was deleted.",
  "deleteData.done": "Deleted. I hold nothing about you now. Good luck with your exams!",
  "privacy.description": "What I store about you, who sees it, and who runs me",
  "privacy.example": "/privacy",
  "privacy.stored":
    "<b>What I store:</b> your account’s id, your settings, the topics, marks, papers, questions and exams that you give me, and your name on any board that you join. I use them only to plan your revision.",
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
