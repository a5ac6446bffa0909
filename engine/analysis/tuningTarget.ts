/** In percent of wrong pixels. It stands apart so that the editor's first picture does not load the tuner to read it. */
export const DEFAULT_TUNING_TARGET = 0.1;
