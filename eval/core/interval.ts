const Z_95 = 1.959964;

/** Wilson's 95% interval for `count` out of `total`, which holds up for few trials and for rates of 0 and 1. */
export function wilsonInterval(count: number, total: number): [low: number, high: number] {
  const square = Z_95 ** 2;
  const middle = (count + square / 2) / (total + square);
  const half = (Z_95 * Math.sqrt((count * (total - count)) / total + square / 4)) / (total + square);
  return [Number(Math.max(0, middle - half).toFixed(4)), Number((middle + half).toFixed(4))];
}
