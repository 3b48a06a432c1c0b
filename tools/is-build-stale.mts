// Exits with 0 if the compiled entry point is missing or older than a source file, and otherwise with 1.
import { globSync, statSync } from 'node:fs';

const getModificationTime = (path: string): number => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;
const compiledAt = getModificationTime('lib/bundle.js');
process.exitCode = globSync('src/**/*.ts').some((path) => getModificationTime(path) > compiledAt) ? 0 : 1;
