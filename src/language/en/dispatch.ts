export const dispatch = {
  "dispatch.notYours": "That button is someone else's. Send the command yourself to get your own.",
  "dispatch.anonymous": "You are posting anonymously, so I cannot tell whose marks are whose. Message me privately.",
  "dispatch.tooFast": "That is over {limit} commands a minute, so I skipped it. Try again shortly.",
  "dispatch.userNotAllowed":
    "Sorry, this bot serves one class only. If that should include you, ask whoever runs it to allow you, {id}",
  "dispatch.groupNotAllowed":
    "Sorry, this bot serves one class only. If that should include you, ask whoever runs it to allow this group, {id}",
  "dispatch.repeated": "I had that one already, so nothing was recorded twice.",
  "dispatch.storageBusy": "My storage is busy, and that was not saved. Please try again shortly. (Error {errorId})",
  "dispatch.storageFull": "My storage is full, and that was not saved. Please try again shortly. (Error {errorId})",
  "dispatch.failed":
    "Something went wrong on my side, and that was not saved. Please try again shortly. (Error {errorId})",
  "dispatch.refusalAndExample": "{reason} For example: <cmd>{example}</cmd>",
  "dispatch.refused": "That did not work, and nothing changed.",
  "dispatch.questionAndExample": "{question} For example: {example}",
  "dispatch.noCommand": "I have no command “{text}”. To see the ones I have: <cmd>/help</cmd>",
  "dispatch.notOneOf": "“{text}” is not one of: {choices}.",
} as const;
