/** Why a file, or a part of one, cannot be read. A cause that begins in lower case follows the name of its place. */
export const files = {
  "file.causeAndWhatIRead":
    "{cause} I read CSV, TSV and XLSX files, Markdown, plain lists, Anki decks, cards from Quizlet or Obsidian, and JSON from Ebbing, the tracker or Fluent.",
  "file.isFormat": "That file is {name}.",
  "file.isPicture": "That is a picture or a video.",
  "file.isOldOffice": "That is an old or password-protected Office file.",
  "file.isProse": "That looks like prose or code, and not like a list of topics.",
  "file.notText": "That is not a text file, or it is damaged.",
  "file.unknownJson": "That JSON is not of a kind that I know.",
  "file.unknownEncoding": "“{text}” is no encoding that I know. Try one of: {names}.",
  "file.damagedGzip": "That compressed file is damaged or cut short.",
  "file.damagedZip": "That file is damaged or cut short. Save or export it again.",
  "file.tooManyCells": "That sheet is spread over too many cells. Copy the marks to a new one.",
  "file.onlyName": "“{text}” is a file's name, but no such file came with it.",
  "file.noTopics": "There are no topics in that.",
  "file.newerVersion": "That export is of version {version}, from a newer Ebbing. This one reads up to {latest}.",

  "file.placeAndCause": "{place}: {cause}",
  "file.place.line": "Line {number}",
  "file.place.row": "Row {number}",
  "file.place.sheetRow": "{sheet}, row {number}",
  "file.place.sheet": "Sheet “{sheet}”",

  "file.table.openQuote": "Row {number} has a quotation mark that is not closed. The file may be cut short.",
  "file.table.unsure": "I am not sure what that table's columns are.",
  "file.table.noTopics": "I cannot tell which column names the topics.",
  "file.table.noQuestions": "One column is taken for answers, but none for their questions.",
  "file.table.twinColumns": "Two columns are headed “{heading}”, and I can read only one.",
  "file.table.noSuchColumn": "There is no column “{text}”. The columns are: {headings}.",
  "file.table.severalStudents":
    "Going by the column “{heading}”, that file holds several students, and an import is for one. Keep only your own rows.",
  "file.table.mayBePeople": "Does the column “{heading}” hold people ({names})? An import is for one student's marks.",

  "file.skipped.title": "it is a title above the table.",
  "file.skipped.headings": "it repeats the headings.",
  "file.skipped.heading": "it only names a subject or section.",
  "file.skipped.outOf": "it says what the marks are out of.",
  "file.skipped.summary": "it is a total or an average.",
  "file.skipped.note": "it is a note.",
  "file.skipped.sheet": "it holds no table of topics.",
  "file.skipped.emptySide": "one of its sides is empty.",
  "file.skipped.longSide": "one of its sides has over {most, number} characters.",
  "file.skipped.noRoom": "there is no room for them. Their cards keep their intervals.",
  "file.place.card": "Card {number} “{front}”",
  "file.place.oldReviews": "The oldest {count, number} reviews",
  "file.anki.tooNew":
    "That is from a newer Anki than I know. Export it again with “Support older Anki versions” ticked.",
  "file.anki.damaged": "That Anki file is damaged or cut short. Export it again.",
  "file.skipped.media": "it needs a picture or a sound.",

  "file.row.tooManyCells": "it has more cells than the header. Put quotes round any value that holds a comma.",
  "file.row.noTopic": "it has no topic.",
  "file.row.noDate": "it has a mark but no date.",
  "file.row.notCard": "“{text}” is not a question and answer such as huis = house.",

  "file.mark.isDate":
    "the mark “{text}” is a date. A spreadsheet does that to a score such as 8/10, and either number may have come first. Type it again as '8/10, or as a percentage.",
  "file.mark.noTotal": "the mark {value} does not say what it is out of.",
  "file.mark.badTotal": "a mark cannot be out of “{text}”. It must be a number above zero, such as 20.",
  "file.mark.notStored": "“{text}” is not a mark such as 17/20, 85%, A or q4.",
  "file.mark.noScale": "The marks have no scale: the highest is {highest}, but out of what?",
  "file.mark.percentOrFraction":
    "The marks could be percentages or fractions of 1: the highest is {highest}, but out of what?",
  "file.mark.scaleOfEverySheet":
    "{question} One answer serves every sheet, so if they differ, head each column with its own, such as Mark /20.",

  "file.date.eitherOrder": "The date “{text}” could be {dmy} or {mdy}.",
  "file.date.unreadable": "“{text}” is not a date that I can read, such as 2026-12-03 or 3 Dec 2026.",
  "file.date.nonexistentInOrder":
    "{order, select, dmy {“{text}” is not a date that exists, read day first.} other {“{text}” is not a date that exists, read month first.}}",
  "file.date.shortYear": "“{text}” needs its year in full.",

  "json.invalid": "{source, select, request {The request is not valid JSON.} other {That file is not valid JSON.}}",
  "json.invalidAt":
    "{source, select, request {The request is not valid JSON: see line {line}, column {column}.} other {That file is not valid JSON: see line {line}, column {column}.}}",
  "json.expected.type":
    "{type, select, string {expected a text.} number {expected a number.} int {expected a whole number.} boolean {expected true or false.} array {expected a list.} object {expected an object.} other {expected another kind of value.}}",
  "json.expected.atMost":
    "{type, select, string {expected {limit, plural, one {# character} other {# characters}} at most.} array {expected {limit, plural, one {# item} other {# items}} at most.} other {expected {limit, number} at most.}}",
  "json.expected.atLeast":
    "{type, select, string {expected {limit, plural, one {# character} other {# characters}} at least.} array {expected {limit, plural, one {# item} other {# items}} at least.} other {expected {limit, number} at least.}}",
  "json.expected.oneOf": "expected one of: {values}.",
  "json.expected.id": "expected an id.",
  "json.expected.byId": "expected an object of them by id.",
  "json.expected.quality": "expected a quality from 0 to 5.",
  "json.expected.ease": "expected an ease of 4 at most.",
  "json.expected.accuracy": "expected an accuracy.",
  "json.expected.accuracyOrQuality": "expected an accuracy or a quality.",
  "json.expected.sessionDate": "expected a session_date, date or timestamp.",
  "json.expected.zone": "expected a time zone.",
  "json.expected.pause": "expected a pause of a year at most, that begins within a year.",
  "json.unknownValue": "that is not a value that I know.",
  "json.inFuture": "that is in the future.",
  "json.tooFarAhead": "that is too far ahead.",
  "json.noReviewData": "update_after_review needs review_data, with a topic_id and an accuracy.",
  "json.tooDeep": "That JSON is nested over {most, number} levels deep, which no file that I read is.",
  "json.tooManyEntries": "That JSON holds too many entries. I keep at most {most, number} marks for a student.",
} as const;
