/** Raise this with any change to the prompt, or to how a reply is read. Only scores of one version can be compared. */
export const PROMPT_VERSION = 1;
