import { Shell } from '../test/package/shell';

export type Command = [Shell, string, ...string[]];

export function median(values: number[]): number {
  const sorted = [...values].sort((a, b) => a - b);
  const middle = (sorted.length - 1) / 2;
  return (sorted[Math.floor(middle)] + sorted[Math.ceil(middle)]) / 2;
}

/** Runs the contenders in turn, so that a slow spell of the machine falls on all alike. The first round only warms caches. */
export function inTurn<T>(rounds: number, contenders: (() => T)[]): T[][] {
  const results = Array.from({ length: rounds + 1 }, () => contenders.map((contender) => contender())).slice(1);
  return contenders.map((_, index) => results.map((round) => round[index]));
}

/** The median milliseconds that each command takes, from its start to its end. */
export function timeCommands(rounds: number, commands: Command[]): number[] {
  return inTurn(rounds, commands.map(([shell, ...command]) => () => {
    const start = performance.now();
    shell.run(...command);
    return performance.now() - start;
  })).map(median);
}

export function printTable(header: string[], rows: (string | number)[][]) {
  const cells = (row: (string | number)[]) => `| ${row.map((cell) => (typeof cell === 'number' ? cell.toFixed(0) : cell)).join(' | ')} |`;
  console.log([cells(header), `|${'---|'.repeat(header.length)}`, ...rows.map(cells), ''].join('\n'));
}
