export const platforms = {
  // Codes for advice like this are stored with an account that cannot be reached.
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
  "discord.noSharedServer":
    "I could not send your reminder on Discord, because we no longer share a server. Join one that I am in, or add me to one of yours.",
  "discord.permission":
    "{permission, select, ViewChannel {View Channel} SendMessages {Send Messages} SendMessagesInThreads {Send Messages in Threads} other {Embed Links}}",
  "discord.yourAnswer": "Your answer",
  "discord.typeAnswer": "Type your answer",
  "telegram.answerComing": "My answer is on its way to our private chat.",
  "telegram.fileTooBig":
    "Telegram gives me no file over {megabytes} MB. Compress it as a .gz file, or send it in parts.",
  "telegram.answersArePrivate": "I answer each of you in private. If your answer has not come, tap to see it.",
  "telegram.overheard":
    "⚠️ The group can read the mark that you typed there, so you may want to delete it. Pick the command from the menu, which hides it, or send it to me in private.",
} as const;
