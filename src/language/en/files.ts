/** What is wrong with a whole file. */
export const files = {
  "file.causeAndWhatIRead":
    "{cause} I read CSV, TSV and XLSX files, plain lists, and JSON from Ebbing, the tracker or Fluent.",
  "file.isPdf": "That is a PDF.",
  "file.isPicture": "That is a picture or a video.",
  "file.isOldOffice": "That is an old or password-protected Office file.",
  "file.isRichText": "That is a rich-text document.",
  "file.isDatabase": "That is a database.",
  "file.isMarkup": "That is a web page or an XML file.",
  "file.isArchive": "That is an archive or a document, and not an XLSX workbook.",
  "file.notText": "That is not a text file, or it is damaged.",
  "file.unknownJson": "That JSON is not of a kind that I know.",
  "file.unknownEncoding":
    "I cannot tell how that file's letters are encoded. Save it again as “CSV UTF-8”, or as XLSX.",
  "file.damagedGzip": "That compressed file is damaged or cut short.",
} as const;
