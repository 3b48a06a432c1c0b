import { numberOf, Settings } from './settings';
import { parseThreadConfig, Threads } from './thread-config';

const NONE: Threads = { main: 0, rep: 0, ldm: 0, query: 0, recover: 0, tc: 0, send: 0, recv: 1 };

/** The threads that a data node starts. Beyond about 16 CPUs, NDB's split between the kinds is estimated. */
export function threadsOf(settings: Settings): Threads {
  if (numberOf('ndbd', settings, 'AutomaticThreadConfig')) {
    return automaticThreads(Math.max(1, numberOf('ndbd', settings, 'NumCPUs')));
  }
  const config = parseThreadConfig(settings.ThreadConfig ?? '');
  return typeof config === 'string' ? executionThreads(numberOf('ndbd', settings, 'MaxNoOfExecutionThreads')) : config.threads;
}

function automaticThreads(cpus: number): Threads {
  // NDB leaves a tenth of the CPUs to the system, and hands out the rest in pairs.
  const used = cpus - Math.floor(cpus / 10);
  const reached = (...steps: number[]): number => steps.filter((step) => used >= step).length;
  const ldm = used < 18 ? reached(4, 6, 10, 14) : Math.round(used * (used < 40 ? 0.27 : 0.32));
  const recv = used < 16 ? 1 : Math.round(used / (used < 40 ? 8 : 11));
  return {
    main: reached(2),
    rep: reached(12),
    ldm,
    query: ldm,
    recover: Math.max(0, cpus - Math.max(1, 3 * ldm)),
    tc: used < 18 ? reached(8, 12) : Math.round(used * 0.15),
    send: used < 16 ? reached(8) : recv,
    recv,
  };
}

function executionThreads(total: number): Threads {
  if (total <= 8) {
    return { ...NONE, main: 1, rep: 1, ldm: total < 4 ? 1 : total < 7 ? 2 : 4 };
  }
  const ldm = [32, 24, 20, 16, 12, 10, 8, 6, 4].find((count) => 2 * count <= total)!;
  const rest = total - ldm - 2;
  const tc = Math.round(rest * 0.53);
  const recv = Math.max(1, Math.round(rest * 0.24));
  return { ...NONE, main: 1, rep: 1, ldm, tc, recv, send: rest - tc - recv };
}
