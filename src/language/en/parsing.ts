export const parsing = {} as const;
