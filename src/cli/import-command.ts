import { importConfigIni } from '../import/config-ini';
import { looksLikeIni } from '../import/config-ini-syntax';
import { Imported, InvalidSource } from '../import/draft';
import { importResource } from '../import/resource';
import { printTypeScript } from '../import/typescript';
import { listResources } from '../rollout/kube';
import { parseDocuments, readFiles } from '../rollout/manifests';
import { describeSource, readText } from '../text-file';
import { Options } from './arguments';

function importPath(path: string, myCnf: string | undefined): Imported {
  const files = readFiles(path);
  const source = describeSource(path);
  if (files.length === 1 && looksLikeIni(files[0].text)) {
    return importConfigIni(files[0], myCnf === undefined ? undefined : readText(myCnf));
  }
  if (myCnf !== undefined) throw new Error(`--my-cnf goes with a config.ini, and ${source} is none. A resource has its own myCnf.`);
  return importResource(listResources(files.flatMap(parseDocuments)), source);
}

export function importCluster(path: string, options: Options): number {
  try {
    const { props, notes, warnings } = importPath(path, options['my-cnf']);
    [...notes, ...warnings].forEach((note) => console.error(note));
    console.log(options.json ? JSON.stringify(props, undefined, 2) : printTypeScript(props));
    return 0;
  } catch (error) {
    if (!(error instanceof InvalidSource)) throw error;
    console.error(error.message);
    return 1;
  }
}
