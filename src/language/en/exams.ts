export const exams = {
  "exam.date": "<b>{name}</b>: {date}, {distance}.",
} as const;
