import picocolors from 'picocolors';

const { env, stdout } = process;

/** Plain in a pipe, even under CI. */
export const colours = picocolors.createColors(Boolean(stdout.isTTY) && !env.NO_COLOR && env.TERM !== 'dumb');
