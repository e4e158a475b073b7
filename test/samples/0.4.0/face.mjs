export const FACE = 6;
