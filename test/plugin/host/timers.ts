// What the views use of `node:timers`, which Obsidian has and Chromium alone lacks.
export const setImmediate = (callback) => setTimeout(callback);
