import type { Location } from '../core/lint-report.ts';
import { isRecord } from '../core/objects.ts';
import { locate } from './location.ts';
import type { SourceFile } from './source-file.ts';

export type Key = string | number;

export interface Span {
  readonly start: number;
  readonly end: number;
}

/** Finds a path's key and value in the text, or those of its nearest ancestor that exists. */
export type SpanFinder = (path: readonly Key[]) => { readonly key: Span; readonly value: Span };

export interface SyntaxProblem {
  readonly at: Location;
  readonly message: string;
}

export interface DuplicateKey {
  readonly at: Location;
  readonly key: string;
}

/** A JSON or YAML value that knows its place. Places are worked out only when asked for, as most values need none. */
export class Data {
  constructor(
    readonly file: SourceFile,
    /** Undefined for a key that is absent. */
    readonly value: unknown,
    private readonly findSpans: SpanFinder,
    private readonly parent?: Data,
    private readonly step: Key = '',
  ) {}

  get path(): readonly Key[] {
    return this.parent ? [...this.parent.path, this.step] : [];
  }

  get(key: Key): Data {
    const { value } = this;
    const present = typeof value === 'object' && value !== null && Object.hasOwn(value, key);
    const member = present ? (value as Record<Key, unknown>)[key] : undefined;
    return new Data(this.file, member, this.findSpans, this, key);
  }

  /** The members of an object; none for any other value. */
  members(): Data[] {
    return isRecord(this.value) ? Object.keys(this.value).map((key) => this.get(key)) : [];
  }

  /** The items of an array; none for any other value. */
  items(): Data[] {
    return Array.isArray(this.value) ? this.value.map((_, index) => this.get(index)) : [];
  }

  /** The items of an array, or else the value itself if there is one. */
  oneOrMany(): Data[] {
    if (Array.isArray(this.value)) return this.items();
    return this.value === undefined || this.value === null ? [] : [this];
  }

  get exists(): boolean {
    return this.value !== undefined;
  }

  get key(): string {
    return String(this.step);
  }

  get string(): string | undefined {
    return typeof this.value === 'string' ? this.value : undefined;
  }

  /** As `hooks.Stop[0].matcher`. */
  get label(): string {
    return this.path.map((key, i) => (typeof key === 'number' ? `[${key}]` : i === 0 ? key : `.${key}`)).join('');
  }

  get span(): Span {
    return this.findSpans(this.path).value;
  }

  get keySpan(): Span {
    return this.findSpans(this.path).key;
  }

  get at(): Location {
    return this.locate(this.span);
  }

  get keyAt(): Location {
    return this.locate(this.keySpan);
  }

  /** A list or an object, or the one that lacks this key, is marked only as far as its first line goes. */
  private locate({ start, end }: Span): Location {
    const isScalar = this.exists && typeof this.value !== 'object';
    const lineEnd = isScalar ? -1 : this.file.text.slice(start, end).indexOf('\n');
    return locate(this.file, start, lineEnd < 0 ? end : start + lineEnd);
  }

  /** Where `part` is written inside this value, or else the whole value. */
  atPart(part: string): Location {
    const { start, end } = this.span;
    const index = this.file.text.slice(start, end).indexOf(part);
    return index < 0 ? this.at : locate(this.file, start + index, start + index + part.length);
  }
}
