/** The two check digits of a Turkish identity number (T.C. Kimlik No). */
export function isTurkishId(digits: string): boolean {
  const sum = (...places: number[]) => places.reduce((total, place) => total + Number(digits[place]), 0);
  const [odd, even] = [sum(0, 2, 4, 6, 8), sum(1, 3, 5, 7)];
  // Adding 9 times a number is taking it away, modulo 10.
  return (odd * 7 + even * 9) % 10 === sum(9) && (odd + even + sum(9)) % 10 === sum(10);
}

/** By length, the countries of the IBAN registry (ISO 13616). */
const IBAN_COUNTRIES = {
  15: 'NO',
  16: 'BE',
  18: 'DK FI FK FO GL NL SD',
  19: 'MK SI',
  20: 'AT BA EE KZ LT LU MN XK',
  21: 'CH HR LI LV',
  22: 'BG BH CR DE GB GE IE ME RS VA',
  23: 'AE GI IL IQ OM SO TL',
  24: 'AD CZ ES MD PK RO SA SE SK TN VG',
  25: 'LY PT ST',
  26: 'IS TR',
  27: 'BI DJ FR GR IT MC MR SM',
  28: 'AL AZ BY CY DO GT HN HU LB NI PL SV',
  29: 'BR EG PS QA UA',
  30: 'JO KW MU YE',
  31: 'MT SC',
  32: 'LC',
  33: 'RU',
};

export const IBAN_LENGTHS = new Map(
  Object.entries(IBAN_COUNTRIES).flatMap(([length, codes]) => codes.split(' ').map((code) => [code, Number(length)])),
);

/** ISO 7064 MOD 97-10, on letters and digits alone. */
export function hasIbanChecksum(iban: string): boolean {
  let remainder = 0;
  for (const character of iban.slice(4) + iban.slice(0, 4)) {
    const value = parseInt(character, 36);
    remainder = (remainder * (value > 9 ? 100 : 10) + value) % 97;
  }
  return remainder === 1;
}
