import { createHash } from 'crypto';

/** A short hash of JSON values, fit for names and labels. */
export function digest(...values: unknown[]): string {
  return createHash('sha256').update(JSON.stringify(values)).digest('hex').slice(0, 10);
}
