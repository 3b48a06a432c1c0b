import { readFileSync } from 'fs';
import { join } from 'path';

/** This file must lie as deep as lib/bundle.js, which takes it in. */
export const PACKAGE_ROOT = join(__dirname, '..');

export const PACKAGE_VERSION: string = JSON.parse(readFileSync(join(PACKAGE_ROOT, 'package.json'), 'utf8')).version;
