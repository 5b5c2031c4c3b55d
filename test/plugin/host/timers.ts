// What the views use of `node:timers/promises`, which Obsidian has and Chromium alone lacks.
export const setImmediate = () => new Promise((resolve) => setTimeout(resolve));
