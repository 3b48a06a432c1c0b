import { Change } from '../rollout/changes';
import { titleOf } from '../rollout/cluster-objects';
import { ordinalOf } from '../rollout/kube';
import { ClusterPlan } from '../rollout/plan';
import { transition } from '../rollout/wording';

/** Longer values, such as an affinity, are left to `--json`. */
const MAX_LENGTH = 100;
const ROLE_TITLES = { mgmd: 'management nodes', ndbmtd: 'data nodes', mysqld: 'SQL nodes' };

/** A heading and its lines. */
type Section = readonly [string, readonly string[]];

function verdictOf(plan: ClusterPlan): string {
  if (plan.refusals.length > 0) return 'refused';
  const suffix = plan.warnings.length > 0 ? ', with warnings' : '';
  if (plan.action !== 'update') return { create: 'new cluster', delete: 'removed', none: 'no changes' }[plan.action] + suffix;
  if (plan.downtime.length > 0) return `allowed, with downtime${suffix && ' and warnings'}`;
  return suffix ? `allowed${suffix}` : 'safe, no downtime';
}

function describe({ subject, from, to }: Change): string {
  if (from === undefined && to === undefined) return subject;
  const [before, after] = [from, to].map((text) => (text && text.length > MAX_LENGTH ? `${text.slice(0, MAX_LENGTH)}...` : text));
  return before === after ? `${subject} changes` : `${subject} ${transition(before, after)}`;
}

/** Each role's pods in order. Node groups roll side by side. */
function restartLines({ name, restarts, restartedDeployments }: ClusterPlan): string[] {
  const lines = Object.entries(ROLE_TITLES).flatMap(([role, title]) => {
    const pods = restarts.filter((pod) => pod.startsWith(`${name}-${role}-`));
    const waves = [...new Set(pods.map(ordinalOf))].map((ordinal) => pods.filter((pod) => ordinalOf(pod) === ordinal).join(' + '));
    return pods.length > 0 ? [`${title}: ${waves.join(', then ')}`] : [];
  });
  return restartedDeployments.length > 0 ? [...lines, `serving no clients: ${restartedDeployments.join(', ')}`] : lines;
}

function sectionsOf(plan: ClusterPlan, changes: string[]): Section[] {
  const list = (pods: string[]): string[] => (pods.length > 0 ? [pods.join(', ')] : []);
  const effects: Section[] = [
    ['Restarts', restartLines(plan)],
    ['Starts', list(plan.starts)],
    ['Stops', list(plan.stops)],
    ['Downtime', plan.downtime],
    ['Copy of data', [
      ...plan.copiesData ? ['each data node empties its volume and refills it from its partner'] : [],
      ...plan.reorganizes ? ['every table is spread over the new node groups, once all other nodes have restarted'] : [],
    ]],
  ];
  const sections: Section[] = [
    ['Refused', plan.refusals.map(({ path, message }) => `${path}: ${message}`)],
    ['Changes', changes],
    ...plan.refusals.length > 0 ? [] : effects,
    ['Warnings', plan.warnings],
  ];
  return sections.filter(([, lines]) => lines.length > 0);
}

export function planAsText(plan: ClusterPlan): string {
  const body = sectionsOf(plan, plan.changes.map(describe)).flatMap(([title, lines]) => [`  ${title}:`, ...lines.map((it) => `    ${it}`)]);
  return [`${titleOf(plan)}: ${verdictOf(plan)}`, ...body].join('\n');
}

function asCode(text: string): string {
  const fence = '`'.repeat(Math.max(0, ...(text.match(/`+/g) ?? []).map((run) => run.length)) + 1);
  return fence.length > 1 ? `${fence} ${text} ${fence}` : `\`${text}\``;
}

export function planAsMarkdown(plan: ClusterPlan): string {
  const body = sectionsOf(plan, plan.changes.map(describe)).map(([title, lines]) => {
    const items = lines.map((line) => `- ${title === 'Changes' ? asCode(line) : line.replace(/[\\`*_[\]<]/g, '\\$&')}`);
    return `**${title}**\n\n${items.join('\n')}`;
  });
  return [`### ${asCode(titleOf(plan))}: ${verdictOf(plan)}`, ...body].join('\n\n');
}
