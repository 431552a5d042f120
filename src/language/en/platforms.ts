export const platforms = {
  // Codes for advice like this are stored with an account that cannot be reached.
  "discord.unreachable":
    "I couldn’t send your reminder on Discord. In a server we share, open Privacy Settings and allow direct messages.",
  "telegram.unreachable":
    "I couldn’t send your reminder on Telegram. Open our private chat, unblock me if need be, and press Start.",

  "discord.answeredPrivately": "I’ve answered privately.",
  "discord.done": "Done.",
  "telegram.answeredPrivately": "I’ve answered in our private chat.",
  "telegram.answerWaits": "My answer is private: tap to see it.",
  "telegram.openPrivateChat": "Open private chat",
  "terminal.reminder": "🔔 Reminder",
  "terminal.groupPost": "📣 To the group",
  "terminal.saved": "Saved: {path}",
  "terminal.notSaved": "Could not save {path}: {cause}",
  "platform.downloadFailed": "I couldn’t download that file. Please send it again.",
  "discord.noSharedServer":
    "I couldn’t send your reminder on Discord, because we no longer share a server. Join one that I’m in, or add me to one of yours.",
  "discord.permission":
    "{permission, select, ViewChannel {View Channel} SendMessages {Send Messages} SendMessagesInThreads {Send Messages in Threads} other {Embed Links}}",
  "discord.yourAnswer": "Your answer",
  "discord.typeAnswer": "Type your answer",
  "telegram.answerComing": "My answer is on its way to our private chat.",
  "telegram.fileTooBig":
    "Telegram won’t give me a file over {megabytes} MB. Export an Anki deck without its media, or one subdeck at a time. Send any other file in parts, or as .gz.",
  "telegram.answersArePrivate": "I answer each of you in private. If your answer hasn’t come, tap to see it.",
  "telegram.overheard":
    "⚠️ The group can see the mark you typed, so you may want to delete it. An up-to-date Telegram app hides my commands, or you can message me in private.",
} as const;
