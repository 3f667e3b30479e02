/** Replaces part of a file. The offsets index `SourceFile.text`. */
export interface Edit {
  readonly start: number;
  readonly end: number;
  readonly text: string;
}
