// The difficulty labels. A test of the service holds them equal to the rating's own.

/** @type {Record<string, [number, number]>} The lowest and highest score of each difficulty. */
export const BANDS = {
  trivial: [0, 9.9],
  easy: [10, 29.9],
  medium: [30, 54.9],
  hard: [55, 79.9],
  expert: [80, 100],
};
