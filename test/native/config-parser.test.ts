import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import fc from 'fast-check';
import { whyOwned } from '../../src/ndb/parameter-policy';
import { PARAMETERS, TABLE_VERSION } from '../../src/ndb/parameter-table';
import { checkParameters, numberOf, Section, Settings } from '../../src/ndb/parameters';
import { parseVersion } from '../../src/ndb/version';
import { Problems } from '../../src/problems';
import { configIniOf, synth } from '../support/synth';
import { hasPrograms } from './loopback';
import { configOf } from './parameter-arbitraries';

const native = hasPrograms('ndb_config') ? describe : describe.skip;

type Configs = Partial<Record<Section, Record<string, unknown>>>;

const SECTIONS = Object.keys(PARAMETERS) as Section[];
const SELECTORS: Record<Section, string[]> = {
  ndbd: ['--nodes', '--type=ndbd'],
  mgmd: ['--nodes', '--type=ndb_mgmd'],
  api: ['--nodes', '--type=mysqld'],
  tcp: ['--connections'],
};

function settingsOf(section: Section, config: Record<string, unknown> | undefined): Settings {
  return checkParameters(section, config, section, parseVersion(TABLE_VERSION)!, new Problems());
}

/** The config.ini for these parameters, or the message that refuses them. */
function synthesize({ ndbd, mgmd, api, tcp }: Configs): { ini: string } | { refusal: string } {
  try {
    const ini = configIniOf(synth({
      // No volume would hold the largest values.
      dataNode: { config: ndbd, storage: { ephemeral: true } },
      managementNode: { config: mgmd },
      apiConfig: api,
      tcpConfig: tcp,
    }));
    // The parser looks host names up in DNS.
    let host = 0;
    return { ini: ini.replace(/^HostName=.*$/gm, () => `HostName=127.0.1.${++host}`) };
  } catch (error) {
    return { refusal: (error as Error).message };
  }
}

/** Drops what the construct refuses, one round of errors at a time, and returns the rest with its config.ini. */
function acceptedPart(configs: Configs): { configs: Configs; ini: string } {
  const valid: Configs = Object.fromEntries(SECTIONS.map((section) => [section, Object.fromEntries(
    Object.entries(configs[section] ?? {}).filter(([key, value]) => Object.keys(settingsOf(section, { [key]: value })).length > 0),
  )]));
  const result = synthesize(valid);
  if ('ini' in result) {
    return { configs: valid, ini: result.ini };
  }
  const blamed = [...result.refusal.matchAll(/dataNode\.config\.(\w+):/g)].map(([, name]) => name.toLowerCase());
  const rest = Object.entries(valid.ndbd!).filter(([key]) => !blamed.includes(key.toLowerCase()));
  if (rest.length === Object.keys(valid.ndbd!).length) {
    throw new Error(`An error names no parameter that was given: ${result.refusal}`);
  }
  return acceptedPart({ ...valid, ndbd: Object.fromEntries(rest) });
}

function asNdbPrints(section: Section, settings: Settings, name: string): string {
  // NDB parses these two, but leaves them out of the configuration that it serves.
  if (name === 'wan' || name === 'PortNumberStats') {
    return '';
  }
  const { type, allowed } = PARAMETERS[section][name];
  return String(type === 'text' ? allowed?.indexOf(settings[name]) ?? settings[name] : numberOf(section, settings, name));
}

native('NDB\'s own parser accepts, and reads as we do, every config.ini that we write', () => {
  let folder: string;
  beforeAll(() => {
    folder = mkdtempSync(join(tmpdir(), 'ndb-'));
    jest.spyOn(console, 'warn').mockImplementation(() => undefined);
  });
  afterAll(() => rmSync(folder, { recursive: true }));

  function query(ini: string, section: Section, names: string[]): string[] {
    const file = join(folder, 'config.ini');
    writeFileSync(file, ini);
    const args = [`--config-file=${file}`, ...SELECTORS[section], `--query=${names.join(',')}`, '--fields=|', '--rows=\\n'];
    const { status, stdout, stderr } = spawnSync('ndb_config', args, { encoding: 'utf8' });
    if (status !== 0) {
      throw new Error(`ndb_config refused:\n${stderr}${stdout}\n${ini}`);
    }
    return stdout.replace(/\n+$/, '').split('\n').pop()!.split('|');
  }

  /** Returns the names that were compared. */
  function expectReadBack(attempt: Configs): string[] {
    const { configs, ini } = acceptedPart(attempt);
    // With wan, NDB chooses the socket sizes itself.
    const overridden = /^wan=true$/m.test(ini) ? ['TCP_MAXSEG_SIZE', 'TCP_RCV_BUF_SIZE', 'TCP_SND_BUF_SIZE'] : [];
    return SECTIONS.flatMap((section) => {
      const settings = settingsOf(section, configs[section]);
      const names = Object.keys(settings).filter((name) => !overridden.includes(name));
      const read = names.length > 0 ? query(ini, section, names) : [];
      expect(names.map((name, index) => [name, read[index]])).toEqual(names.map((name) => [name, asNdbPrints(section, settings, name)]));
      return names.map((name) => `${section}.${name}`);
    });
  }

  test('with any parameters in any section', async () => {
    const compared = new Set<string>();
    const configs = fc.record(Object.fromEntries(SECTIONS.map((section) => [section, configOf(section, /./, 80)])));
    await fc.assert(fc.property(configs, (attempt) => {
      expectReadBack(attempt).forEach((name) => compared.add(name));
    }), { seed: 1, numRuns: 150 });

    const settable = SECTIONS.flatMap((section) => Object.keys(PARAMETERS[section])
      .filter((name) => !whyOwned(section, name)).map((name) => `${section}.${name}`));
    // Its only safe value is too rare a draw.
    expectReadBack({ ndbd: { StartPartitionedTimeout: 0 } }).forEach((name) => compared.add(name));
    expect(settable.filter((name) => !compared.has(name))).toEqual([]);
  });

  test.each([
    ['threads', /^ThreadConfig|ExecutionThreads|ToCPU|Automatic|NumCPUs|LogParts/, 300],
    ['transaction resources', /^Reserved|MaxNoOfConcurrent|MaxNoOfLocal|Fired|MaxDML|TransactionMemory|Indexes/, 300],
  ])('with the parameters for %s, which it checks against each other', async (_, pattern, numRuns) => {
    await fc.assert(fc.property(configOf('ndbd', pattern, 6), (ndbd) => {
      expectReadBack({ ndbd });
    }), { seed: 1, numRuns });
  });

  test('with any ThreadConfig', async () => {
    await fc.assert(fc.property(configOf('ndbd', /^ThreadConfig/, 1), (ndbd) => {
      expectReadBack({ ndbd });
    }), { seed: 1, numRuns: 1500 });
  });
});
