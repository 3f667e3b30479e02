/**
 * The chance that Student's t with a whole number of degrees of freedom lies further from 0 than `t`, on either side.
 * Abramowitz and Stegun, 26.7.3 and 26.7.4. simple-statistics gives the statistic, but not its distribution.
 */
export function twoSidedP(t: number, freedom: number): number {
  const angle = Math.atan(Math.abs(t) / Math.sqrt(freedom));
  const odd = freedom % 2 === 1;
  let sum = 0;
  for (let power = odd ? 1 : 0, term = odd ? Math.cos(angle) : 1; power <= freedom - 2; power += 2) {
    sum += term;
    term *= (Math.cos(angle) ** 2 * (power + 1)) / (power + 2);
  }
  const inside = odd ? (2 / Math.PI) * (angle + Math.sin(angle) * sum) : Math.sin(angle) * sum;
  return Math.max(0, 1 - inside);
}
