export const dispatch = {
  "dispatch.notYours": "That button’s someone else’s. Send the command to get your own.",
  "dispatch.anonymous": "You’re posting anonymously, so I can’t tell who you are. Message me privately.",
  "dispatch.tooFast": "That’s over {limit} commands in a minute, so I skipped it. Give me a minute, then try again.",
  "dispatch.userNotAllowed":
    "Sorry, I’m only for one class. If that should include you, give whoever runs me your id: {id}",
  "dispatch.groupNotAllowed":
    "Sorry, I’m only for one class. If that should include you, give whoever runs me this group’s id: {id}",
  "dispatch.repeated": "Got that one already. It’s only saved once.",
  "dispatch.replyLost": "That’s saved, though my reply got lost. No need to send it again.",
  "dispatch.storageBusy": "Sorry, my storage is busy and that wasn’t saved. Try again in a moment. (Error {errorId})",
  "dispatch.storageFull": "Sorry, my storage is full and that wasn’t saved. Try again later. (Error {errorId})",
  "dispatch.failed": "Something went wrong on my side, and that wasn’t saved. Try again in a moment. (Error {errorId})",
  "dispatch.refusalAndExample": "{reason} For example: <cmd>{example}</cmd>",
  "dispatch.refused": "That didn’t work, and nothing changed.",
  "dispatch.questionAndExample": "{question} For example: {example}",
  "dispatch.noCommand": "I don’t know “{text}”. Here’s what I can do: <cmd>/help</cmd>",
  "dispatch.notOneOf": "“{text}” isn’t one of: {choices}.",
  "dispatch.groupUnlisted": "You can use me here, but the others can’t until ALLOWED_GROUPS lists {id}",
  "dispatch.late": "I was offline when you sent this, so I’ve dated it {date}.",
  "dispatch.tooMuchWork": "That’s too much for me in one go. If it’s a file, send it in parts, or as CSV.",
  "dispatch.tooManyWaiting": "I’m busy with lots of files. Try again in a minute.",
  "dispatch.media":
    "I can’t read that one. Type the topic and your mark, like acids 17/20. To put a voice note on a card, tap 📎 under it.",
} as const;
