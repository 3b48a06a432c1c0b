/** How many threads of each kind a data node runs. */
export interface Threads {
  readonly main: number;
  readonly rep: number;
  readonly ldm: number;
  readonly query: number;
  readonly recover: number;
  readonly tc: number;
  readonly send: number;
  readonly recv: number;
}

/** What a ThreadConfig value asks for. */
export interface ThreadConfig {
  readonly threads: Threads;
  readonly bindsCpus: boolean;
}

/** The least count, the greatest, and the count when ThreadConfig does not name the kind. */
const COUNTS: Readonly<Record<string, readonly [min: number, max: number, unnamed: number]>> = {
  main: [0, 1, 1],
  rep: [0, 1, 1],
  ldm: [0, 332, 1],
  query: [0, 332, 0],
  recover: [0, 332, 0],
  tc: [0, 160, 0],
  send: [0, 80, 0],
  recv: [1, 80, 1],
  io: [1, 1, 1],
  watchdog: [1, 1, 1],
  idxbld: [0, 1, 0],
};

const BINDINGS = ['cpubind', 'cpubind_exclusive', 'cpuset', 'cpuset_exclusive'];

/** The options that take a number: the greatest value, and the kinds of thread that have the option. */
const NUMBERS: Readonly<Record<string, readonly [max: number, kinds: RegExp]>> = {
  count: [332, /./],
  nosend: [1, /^(main|rep|ldm|tc)$/],
  realtime: [1, /^(?!idxbld)/],
  spintime: [9000, /^(main|rep|ldm|query|tc|send|recv)$/],
  thread_prio: [10, /^(?!idxbld)/],
};

interface Entry {
  readonly kind: string;
  readonly count: number;
  readonly binding?: { readonly isSet: boolean; readonly cpus: ReadonlySet<number> };
}

/** Reads `0,2-5`. */
export function parseCpuList(text: string): Set<number> | undefined {
  const cpus = new Set<number>();
  for (const part of text.split(',')) {
    const match = /^(0|[1-9]\d*)(?:-([1-9]\d*))?$/.exec(part.trim());
    const [first, last] = [Number(match?.[1]), Number(match?.[2] ?? match?.[1])];
    if (!(first <= last && last <= 65535)) {
      return undefined;
    }
    for (let cpu = first; cpu <= last; cpu++) {
      cpus.add(cpu);
    }
  }
  return cpus;
}

/** Reads `ldm={count=4,cpubind=1-4},tc={count=2},main`. A string result says what is wrong and what to do. */
export function parseThreadConfig(text: string): ThreadConfig | string {
  const entries: Entry[] = [];
  for (const part of text.split(/,(?![^{]*\})/)) {
    const entry = parseEntry(part.trim());
    if (typeof entry === 'string') {
      return entry;
    }
    entries.push(entry);
  }

  const counts: Record<string, number> = {};
  for (const [kind, [min, max, unnamed]] of Object.entries(COUNTS)) {
    const named = entries.filter((entry) => entry.kind === kind);
    counts[kind] = named.length > 0 ? named.reduce((sum, entry) => sum + entry.count, 0) : unnamed;
    if (counts[kind] < min || counts[kind] > max) {
      return `Use from ${min} to ${max} ${kind} threads.`;
    }
  }
  const { main, rep, ldm, query, recover, tc, send, recv } = counts;
  const threads = { main, rep, ldm, query, recover, tc, send, recv };
  return layoutFault(threads) ?? bindingFault(entries) ?? { threads, bindsCpus: entries.some((entry) => entry.binding) };
}

function parseEntry(text: string): Entry | string {
  const match = /^(\w+)(?:=\{([^{}]+)\})?$/.exec(text);
  if (!match) {
    return 'Use the form "ldm={count=4},tc={count=2},main".';
  }
  const kind = match[1].toLowerCase();
  if (!Object.keys(COUNTS).includes(kind)) {
    return `Use these kinds of thread: ${Object.keys(COUNTS).join(', ')}.`;
  }

  const numbers = new Map<string, number>();
  let binding: Entry['binding'];
  for (const option of match[2]?.split(/, *(?=[a-z])/i) ?? []) {
    const [, name = option, value = ''] = /^(\w+)=(\S+)$/.exec(option.toLowerCase()) ?? [];
    if (BINDINGS.includes(name)) {
      const cpus = parseCpuList(value);
      if (!cpus || binding) {
        return `Give ${kind} one list of CPUs, such as cpubind=0,2-5.`;
      }
      binding = { isSet: name.startsWith('cpuset'), cpus };
    } else if (!Object.keys(NUMBERS).includes(name) || !NUMBERS[name][1].test(kind)) {
      return `Remove "${option}", which ${kind} threads do not take.`;
    } else if (!/^(0|[1-9]\d*)$/.test(value) || Number(value) > NUMBERS[name][0] || numbers.has(name)) {
      return `Give ${kind} one ${name}, from 0 to ${NUMBERS[name][0]}.`;
    } else {
      numbers.set(name, Number(value));
    }
  }

  const count = numbers.get('count') ?? 1;
  if (numbers.get('realtime') && numbers.has('thread_prio')) {
    return `Give ${kind} either realtime or thread_prio.`;
  }
  if (binding && !binding.isSet && binding.cpus.size < count) {
    return `Bind the ${count} ${kind} threads to at least ${count} CPUs.`;
  }
  return { kind, count, binding };
}

function layoutFault({ main, rep, ldm, query, tc, recv }: Threads): string | undefined {
  if (rep > main) {
    return 'A rep thread needs a main thread: add rep={count=0}.';
  }
  if (ldm === 0 && (rep + query + tc > 0 || recv > 1)) {
    return 'With no ldm thread, use one recv thread and no rep, query or tc threads.';
  }
  return ldm > 0 && query % ldm !== 0 ? 'Make the count of query threads a multiple of the count of ldm threads.' : undefined;
}

function bindingFault(entries: readonly Entry[]): string | undefined {
  // Index builds borrow the CPUs of other threads.
  const bindings = entries.flatMap((entry) => (entry.binding && !(entry.kind === 'idxbld' && entry.binding.isSet) ? [entry.binding] : []));
  const clash = bindings.some((set) => set.isSet && bindings.some((other) => {
    const shared = [...other.cpus].filter((cpu) => set.cpus.has(cpu)).length;
    return shared > 0 && !(other.isSet && shared === set.cpus.size && shared === other.cpus.size);
  }));
  return clash ? 'Keep the CPUs of each cpuset out of every cpubind and every different cpuset.' : undefined;
}
