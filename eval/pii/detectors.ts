import { hasIbanChecksum, IBAN_LENGTHS, isTurkishId } from './checksums.ts';

export interface Detector {
  readonly kind: string;
  /** Global. Each repeat is bounded or anchored, so that no file can make a scan slow. */
  readonly pattern: RegExp;
  /** Whether a look-alike can run over the start of a real value, so that the search must go on inside it. */
  readonly overruns?: boolean;
  /** The value that the match starts with, or undefined for a look-alike. */
  confirm(match: string): string | undefined;
}

const when =
  (holds: (match: string) => boolean): Detector['confirm'] =>
  (match) =>
    holds(match) ? match : undefined;

/** Not part of a word, a longer number, or a decimal fraction. A `_` may join a value to a name. */
const alone = (...forms: RegExp[]): RegExp =>
  new RegExp(`(?<![A-Za-z\\d]|\\d\\.)(?:${forms.map(({ source }) => source).join('|')})(?![A-Za-z\\d]|\\.\\d)`, 'g');

const KEY_FORMS = [
  /sk-[\w-]{20,400}/,
  /[sr]k_(?:live|test)_[A-Za-z\d]{16,200}/,
  /gh[pousr]_[A-Za-z\d]{30,255}|github_pat_\w{30,255}|glpat-[\w-]{20,200}/,
  /(?:AKIA|ASIA)[A-Z\d]{16}/,
  /AIza[\w-]{35}/,
  /xox[abeprs]-[A-Za-z\d-]{10,200}/,
  /(?:hf|npm|gsk)_[A-Za-z\d]{30,200}/,
  /eyJ[\w-]{10,500}\.eyJ[\w-]{10,4000}\.[\w-]{10,1000}/,
];

/** A placeholder repeats one character, says what it is, or is made of words. */
const looksRandom = (key: string): boolean =>
  new Set(key.slice(-16)).size > 5 &&
  !/EXAMPLE$|your[-_]|[-_]here$/i.test(key) &&
  !/^(?:[a-z]+|[A-Z]+|\d{1,4})(?:[-_]+(?:[a-z]+|[A-Z]+|\d{1,4})){2,}$/.test(key);

/** Names such as `icon@2x.png` and `git@github.com`. */
const NOT_A_MAILBOX = /\.(?:png|jpe?g|gif|svg|webp|[cm]?js|ts|json|css)$|^(?:git|no-?reply)@/i;
/** RFC 2606 keeps these for examples. */
const EXAMPLE_DOMAIN = /[@.]example\.(?:com|org|net)$|\.(?:example|test|invalid|localhost)$/i;
/** An address whose domain alone was replaced still names its owner. */
const FULL_NAME = /^(?!first|given|your|test|user)\p{L}{2,}[._](?!doe\d*@|user\d*@)\p{L}{2,}\d*@/iu;

const isPersonal = (address: string): boolean =>
  !NOT_A_MAILBOX.test(address) && (!EXAMPLE_DOMAIN.test(address) || FULL_NAME.test(address));

/** Where two finds overlap, the earlier detector's stands. */
export const DETECTORS: readonly Detector[] = [
  { kind: 'api-key', pattern: alone(...KEY_FORMS), confirm: when(looksRandom) },
  {
    kind: 'api-key',
    pattern:
      /(?<=(?:api[_-]?key|secret(?:[_-]?access)?(?:[_-]?key)?|token)["']? {0,3}[:=] {0,3}["']?|Bearer )[\w+/=-]{20,400}/gi,
    confirm: when((key) => looksRandom(key) && /\d.*\d/.test(key) && /[a-z]/i.test(key)),
  },
  {
    kind: 'private-key',
    pattern: /-----BEGIN [A-Z ]{0,20}PRIVATE KEY(?: BLOCK)?-----(?=\s{1,40}(?:[A-Za-z\d+/]{20}|[\w-]{1,20}: ))/g,
    confirm: (match) => match,
  },
  {
    kind: 'iban',
    pattern: /(?<![A-Z\d])[A-Z]{2} ?\d\d(?:[ -]?[A-Z\d]){11,30}/gi,
    overruns: true,
    confirm: confirmIban,
  },
  {
    kind: 'email',
    // Not the user of a URL.
    pattern:
      /(?<![\p{L}\d_%+])(?<!:\/\/[\w.-]{0,63})[\p{L}\d_][\p{L}\d_.%+-]{0,63}@(?:[\p{L}\d-]{1,63}\.){1,8}\p{L}{2,24}(?![\p{L}\d])/gu,
    confirm: when(isPersonal),
  },
  {
    kind: 'turkish-id',
    pattern: alone(
      /(?<!\+)[1-9]\d{10}/,
      /(?<!\d[ -]|\+)[1-9]\d\d[ -]\d{3}[ -](?:\d{3}[ -]\d\d|\d\d[ -]\d{3})(?![ -]\d)/,
    ),
    confirm: when((id) => isTurkishId(id.replace(/\D/g, ''))),
  },
  {
    kind: 'mobile-number',
    pattern: alone(
      // Turkish. Ten bare digits are as likely to be any other number, so those need a prefix or their grouping.
      /(?:\+|00)?90[ .-]?\(?0?5\d\d\)?[ .-]?\d{3}[ .-]?\d\d[ .-]?\d\d/,
      /\(?0[ .-]?\(?5\d\d\)?[ .-]?\d{3}[ .-]?\d\d[ .-]?\d\d/,
      /\(?5\d\d\)?[ -]\d{3}[ -]?\d\d[ -]?\d\d/,
      // Elsewhere, the digits do not tell a mobile from a landline.
      /\+(?!90)[1-9](?:[ .-]?\(?\d\)?){9,14}/,
      // North American and British numbers, as they are grouped at home.
      /(?<!\d-)(?:1[ -])?(?:\([2-9]\d\d\) ?|[2-9]\d\d-)[2-9]\d\d-\d{4}(?!-\d)/,
      /07\d{3} \d{3} ?\d{3}/,
    ),
    confirm: (match) => match,
  },
  {
    kind: 'mobile-number',
    // After a name such as `phone`, digits need no grouping.
    pattern:
      /(?=\d)(?<=(?<![a-z])(?:(?:tele|cell)?phone|mobile|tel(?:efonu?)?|gsm|cep)(?:[ _-]?(?:number|no))?["']? {0,3}[:=]? {0,3}["']?)\d{10,11}(?![A-Z\d]|\.\d)/gi,
    confirm: when((digits) => new Set(digits).size > 2),
  },
];

/** The pattern runs on into the next words, so the country's length says where the number ends. */
function confirmIban(match: string): string | undefined {
  const length = IBAN_LENGTHS.get(match.slice(0, 2).toUpperCase());
  const [iban] = (length && new RegExp(`^(?:[ -]?\\w){${length}}(?!\\w)`).exec(match)) || [];
  return iban && hasIbanChecksum(iban.replace(/[ -]/g, '')) ? iban : undefined;
}
