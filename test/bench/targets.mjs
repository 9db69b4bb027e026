export const USUAL_SIZE = 1000;
export const LARGE_SIZE = 10_000;

// A target judges `{ recap, peer }`, two medians, and words the ratio in its own direction.

export const timesAsFast = (least) => ({
  label: `${least}× as fast`,
  isMet: ({ recap, peer }) => peer / recap >= least,
});

export const timesItsTime = (most) => ({
  label: `at most ${most}× its time`,
  isMet: ({ recap, peer }) => recap / peer <= most,
  isShareOfTime: true,
});

export const atMost = (most, unit) => ({ label: `at most ${most} ${unit}`, isMet: ({ recap }) => recap <= most });

/** From the usual size to the large one, a time may grow as much as the store does. */
export const MOST_GROWTH = LARGE_SIZE / USUAL_SIZE;
