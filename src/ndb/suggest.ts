/** The candidate that `word` is most likely a typo of, ignoring letter case. Undefined when none is close. */
export function closest(word: string, candidates: Iterable<string>): string | undefined {
  const typed = word.toLowerCase();
  let best: string | undefined;
  let limit = Math.min(4, Math.max(1, Math.floor(typed.length / 4)));
  for (const candidate of candidates) {
    if (Math.abs(candidate.length - typed.length) > limit) {
      continue;
    }
    const edits = distance(typed, candidate.toLowerCase());
    if (edits <= limit) {
      best = candidate;
      limit = edits - 1;
    }
  }
  return best;
}

/** How many insertions, deletions, replacements and swaps of neighbours turn `a` into `b`. */
function distance(a: string, b: string): number {
  const rows: number[][] = [Array.from({ length: b.length + 1 }, (_, j) => j)];
  for (let i = 1; i <= a.length; i++) {
    const row = [i];
    for (let j = 1; j <= b.length; j++) {
      row[j] = Math.min(rows[i - 1][j] + 1, row[j - 1] + 1, rows[i - 1][j - 1] + (a[i - 1] === b[j - 1] ? 0 : 1));
      if (i > 1 && j > 1 && a[i - 1] === b[j - 2] && a[i - 2] === b[j - 1]) {
        row[j] = Math.min(row[j], rows[i - 2][j - 2] + 1);
      }
    }
    rows.push(row);
  }
  return rows[a.length][b.length];
}
