import { createHash } from 'node:crypto';

/** 64 bits of SHA-256: enough to tell texts apart, and short enough to read in a diff. Users' files store these. */
export const hashOf = (text: string): string => createHash('sha256').update(text).digest('hex').slice(0, 16);
