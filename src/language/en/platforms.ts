export const platforms = {
  // These two codes are stored with an account that cannot be reached.
  "discord.unreachable":
    "I could not send your reminder on Discord. In a server we share, open Privacy Settings and allow direct messages.",
  "telegram.unreachable":
    "I could not send your reminder on Telegram. Open our private chat, unblock me if need be, and press Start.",

  "discord.answeredPrivately": "I have answered privately.",
  "discord.done": "Done.",
  "telegram.answeredPrivately": "I have answered in our private chat.",
  "telegram.answerWaits": "My answer is private: tap to see it.",
  "telegram.openPrivateChat": "Open private chat",
  "terminal.reminder": "🔔 Reminder",
  "terminal.groupPost": "📣 To the group",
  "terminal.saved": "Saved: {path}",
  "terminal.notSaved": "Could not save {path}: {cause}",
  "platform.downloadFailed": "I could not download that file. Please send it again.",
} as const;
