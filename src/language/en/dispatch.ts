export const dispatch = {
  "dispatch.notYours": "That button is someone else's. Send the command yourself to get your own.",
  "dispatch.anonymous": "You are posting anonymously, so I cannot tell whose marks are whose. Message me privately.",
  "dispatch.tooFast":
    "That is over {limit} commands a minute, so I skipped it, and will skip any more until the minute is up.",
  "dispatch.userNotAllowed":
    "Sorry, this bot serves one class only. If that should include you, ask whoever runs it to allow you, {id}",
  "dispatch.groupNotAllowed":
    "Sorry, this bot serves one class only. If that should include you, ask whoever runs it to allow this group, {id}",
  "dispatch.repeated": "I had that one already, so nothing was recorded twice.",
  "dispatch.replyLost":
    "That is done, and stored once, but my reply to it was lost. There is no need to send it again.",
  "dispatch.storageBusy": "My storage is busy, and that was not saved. Please try again shortly. (Error {errorId})",
  "dispatch.storageFull": "My storage is full, and that was not saved. Please try again shortly. (Error {errorId})",
  "dispatch.failed":
    "Something went wrong on my side, and that was not saved. Please try again shortly. (Error {errorId})",
  "dispatch.refusalAndExample": "{reason} For example: <cmd>{example}</cmd>",
  "dispatch.refused": "That did not work, and nothing changed.",
  "dispatch.questionAndExample": "{question} For example: {example}",
  "dispatch.noCommand": "I have no command “{text}”. To see the ones I have: <cmd>/help</cmd>",
  "dispatch.notOneOf": "“{text}” is not one of: {choices}.",
  "dispatch.groupUnlisted": "You may use me here, but the rest of this group may not until ALLOWED_GROUPS lists {id}",
  "dispatch.late": "I was offline when you sent this, so I took it as sent on {date}.",
  "dispatch.tooMuchWork": "That was more than I can work through. If it was a file, send it in parts, or as CSV.",
  "dispatch.tooManyWaiting": "I am working through many files just now. Try again in a minute.",
  "dispatch.media":
    "I can only read text and files. Type the topic and your mark, such as acids 17/20, or put them in a photo's caption.",
} as const;
